// STL, binary or text. Its normals only repeat what the corners say, and are often wrong, so they are skipped.
#include <endian.h>
#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

constexpr std::size_t stl_header_bytes = 84, stl_facet_bytes = 50;
constexpr std::string_view stl_colours_ignored = "the colours of an STL file are ignored";

std::uint32_t stl_word(const char* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return le32toh(word);
}

std::size_t stated_facets(std::string_view bytes) { return stl_word(&bytes[stl_header_bytes - 4]); }

// Programs that stream their facets often leave the count too low.
std::size_t facet_count(MeshText& file) {
  const std::string_view bytes = file.bytes();
  if (bytes.size() < stl_header_bytes) file.fail("the file ends within its header");
  const std::size_t stated = stated_facets(bytes), body = bytes.size() - stl_header_bytes,
                    held = body / stl_facet_bytes;
  if (stated > held) file.fail(fmt::format("the file ends after {} of {} facets", held, stated));
  if (body % stl_facet_bytes != 0) {
    file.warn(
        fmt::format("the {} bytes after the header's {} facets are ignored", body - stated * stl_facet_bytes, stated));
    return stated;
  }
  if (held > stated)
    file.warn(fmt::format("the header counts {} facets, but all the file's {} are read", stated, held));
  return held;
}

}  // namespace

bool is_binary_stl(std::string_view bytes) {
  if (bytes.size() >= stl_header_bytes && bytes.size() == stl_header_bytes + stated_facets(bytes) * stl_facet_bytes)
    return true;
  // A binary header may begin with "solid" too, but a count of facets below 2^24 holds a zero byte. Of text, only
  // UTF-16 does.
  return bytes.substr(0, stl_header_bytes + stl_facet_bytes).find('\0') != std::string_view::npos &&
         !bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF");
}

void read_binary_stl(MeshText& file, MeshAssembler& mesh) {
  const std::string_view bytes = file.bytes();
  const std::size_t count = facet_count(file);
  // Magics announces colours in the header, and VisCAM by the last bit of each facet.
  bool has_colours = bytes.substr(0, stl_header_bytes).find("COLOR=") != std::string_view::npos;
  for (std::size_t facet = 0; facet < count; ++facet) {
    const char* const start = &bytes[stl_header_bytes + facet * stl_facet_bytes];
    const char* field = start + 8;
    const auto next = [&field] { return std::bit_cast<float>(stl_word(field += 4)); };
    FaceCorner corners[3];
    for (FaceCorner& corner : corners) {
      corner.vertex = mesh.add_vertex({next(), next(), next()});
      if (!mesh.is_usable(corner.vertex)) file.fail(fmt::format("a coordinate of facet {} is not finite", facet + 1));
    }
    mesh.add_face(corners);
    has_colours = has_colours || (start[stl_facet_bytes - 1] & 0x80) != 0;
  }
  if (has_colours && mesh.wants_colours()) file.warn(stl_colours_ignored);
}

// Words may be spread over the lines in any way, but the rest of a line is the name of a solid.
void read_text_stl(MeshText& text, MeshAssembler& mesh) {
  std::vector<FaceCorner> corners;
  bool closed = false;
  while (text.next_record()) {
    while (!text.at_end()) {
      const std::string word = text.keyword();
      closed = word == "endsolid" || word == "end";
      if (word == "vertex") {
        corners.push_back({.vertex = mesh.add_vertex(text.triple())});
        if (!mesh.is_usable(corners.back().vertex)) text.fail("a coordinate of this vertex is not finite");
      } else if (word == "endloop") {
        mesh.add_face(corners);
        corners.clear();
      } else if (!corners.empty()) {
        text.fail("expected vertex or endloop");
      } else if (word == "normal") {
        for (int i = 0; i < 3; ++i) text.word();
      } else if (closed || word == "solid" || word == "color") {
        if (word == "color" && mesh.wants_colours()) text.warn(stl_colours_ignored);
        break;
      } else if (word != "facet" && word != "outer" && word != "loop" && word != "endfacet") {
        text.fail("expected solid, facet, outer loop, vertex or the end of one");
      }
    }
  }
  if (!closed) text.fail("the file ends without endsolid");
}

}  // namespace wfrt
