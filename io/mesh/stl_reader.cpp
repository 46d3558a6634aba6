// STL, binary or text. Its normals only repeat what the corners say, and are often wrong, so they are skipped.
#include <endian.h>
#include <fmt/core.h>
#include <strings.h>

#include <bit>
#include <cstring>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

constexpr std::size_t stl_header_bytes = 84, stl_facet_bytes = 50;

std::uint32_t stl_word(const char* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return le32toh(word);
}

void read_binary_stl(const MeshText& text, MeshAssembler& mesh) {
  const std::string_view bytes = text.bytes();
  if (bytes.size() < stl_header_bytes) throw SceneError(text.file(), "the file ends within its header");
  const std::size_t count = stl_word(&bytes[80]), held = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
  if (count > held) throw SceneError(text.file(), fmt::format("the file ends after {} of {} facets", held, count));
  for (std::size_t facet = 0; facet < count; ++facet) {
    const char* field = &bytes[stl_header_bytes + facet * stl_facet_bytes + 8];
    const auto next = [&field] { return std::bit_cast<float>(stl_word(field += 4)); };
    FaceCorner corners[3];
    for (FaceCorner& corner : corners) {
      corner.vertex = mesh.add_vertex({next(), next(), next()});
      if (!mesh.is_usable(corner.vertex))
        throw SceneError(text.file(), fmt::format("a coordinate of facet {} is not finite", facet + 1));
    }
    mesh.add_face(corners);
  }
}

void read_text_stl(MeshText& text, MeshAssembler& mesh) {
  std::vector<FaceCorner> corners;
  bool closed = false;
  while (text.next_record()) {
    const std::string_view word = text.word();
    const auto is = [word](std::string_view keyword) {
      return word.size() == keyword.size() && strncasecmp(word.data(), keyword.data(), word.size()) == 0;
    };
    closed = is("endsolid") || is("end");
    if (is("vertex")) {
      corners.push_back({.vertex = mesh.add_vertex(text.triple())});
      if (!mesh.is_usable(corners.back().vertex)) text.fail("a coordinate of this vertex is not finite");
    } else if (is("endloop")) {
      if (corners.size() < 3) text.fail("a face needs at least 3 vertices");
      mesh.add_face(corners);
      corners.clear();
    } else if (!corners.empty()) {
      text.fail("expected vertex or endloop");
    } else if (!(closed || is("solid") || is("facet") || is("outer") || is("endfacet") || is("color"))) {
      text.fail("expected solid, facet, outer loop, vertex or the end of one");
    }
  }
  if (!closed) text.fail("the file ends without endsolid");
}

}  // namespace

void read_stl(MeshText& text, MeshAssembler& mesh) {
  // A binary header may begin with "solid" too, but text holds no zero byte, and a count of facets below 2^24 does.
  const std::string_view bytes = text.bytes();
  const bool binary = bytes.substr(0, stl_header_bytes + stl_facet_bytes).find('\0') != std::string_view::npos;
  binary ? read_binary_stl(text, mesh) : read_text_stl(text, mesh);
}

}  // namespace wfrt
