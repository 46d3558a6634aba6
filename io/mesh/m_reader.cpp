// Hugues Hoppe's .m format:
//   Vertex 12  -0.04 0.034 1.5e-3 {normal=(0 1 0) uv=(.5 0)}
//   Face 7  12 40 41 {mat="red brick" rgb=(1 0 0)}
//   Corner 12 7 {normal=(1 0 0)}
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

// The keys that have no bearing on a picture.
bool is_bookkeeping(std::string_view key) {
  const auto keys = {"wid", "matid", "groups", "Opos", "Onormal", "cusp", "tag"};
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

class HoppeReader {
 public:
  HoppeReader(MeshText& text, MeshAssembler& mesh) : text_(text), mesh_(mesh) {}

  void read() {
    while (text_.next_record()) {
      const std::string_view kind = text_.word();
      if (kind == "Edge") continue;  // it only marks creases, which the corners' normals already show
      if (kind == "Vertex") {
        read_vertex();
      } else if (kind == "Face") {
        read_face();
      } else if (kind == "Corner") {
        read_corner();
      } else {
        text_.fail("expected Vertex, Face, Corner or Edge");
      }
      text_.end_record();
    }
    for (const Face& face : faces_) {
      text_.seek(face.offset);
      mesh_.add_face(std::span(corners_).subspan(face.corners.first, face.corners.count));
    }
  }

 private:
  using Ids = std::unordered_map<std::int64_t, Index>;

  struct Face {
    Range corners;
    std::size_t offset;  // in the text
  };

  void define(Ids& ids, const char* kind) {
    const std::int64_t id = text_.integer("an id");
    if (!ids.try_emplace(id, ids.size()).second) text_.fail(fmt::format("{} {} is defined twice", kind, id));
  }

  Index look_up(const Ids& ids, const char* kind) {
    const std::int64_t id = text_.integer("an id");
    const auto found = ids.find(id);
    if (found == ids.end()) text_.fail(fmt::format("there is no {} {} before this line", kind, id));
    return found->second;
  }

  void read_vertex() {
    define(vertex_ids_, "vertex");
    vertices_.push_back({.vertex = mesh_.add_vertex(text_.triple())});
    if (!mesh_.is_usable(vertices_.back().vertex)) text_.fail("a coordinate of this vertex is not finite");
    if (text_.take_after_spaces('{')) read_keys(vertices_.back());
  }

  void read_face() {
    const std::size_t offset = text_.offset();
    define(face_ids_, "face");
    const auto first = static_cast<Index>(corners_.size());
    FaceCorner keys;
    while (!text_.at_end()) {
      if (text_.take('{')) {
        read_keys(keys);
        break;
      }
      corners_.push_back(vertices_[look_up(vertex_ids_, "vertex")]);
    }
    faces_.push_back({{first, static_cast<Index>(corners_.size() - first)}, offset});
    for (Index i = first; i < corners_.size(); ++i) {
      for (const auto key : {&FaceCorner::normal, &FaceCorner::uv, &FaceCorner::texture}) {
        if (corners_[i].*key == no_index) corners_[i].*key = keys.*key;
      }
    }
  }

  void read_corner() {
    const Index vertex = look_up(vertex_ids_, "vertex");
    const Range face = faces_[look_up(face_ids_, "face")].corners;
    Index corner = face.first;
    while (corner < face.end() && corners_[corner].vertex != vertex) ++corner;
    if (corner == face.end()) text_.fail("the face does not have this vertex");
    if (text_.take_after_spaces('{')) read_keys(corners_[corner]);
  }

  void read_keys(FaceCorner& corner) {
    while (!text_.take_after_spaces('}')) {
      if (text_.at_end()) text_.fail("expected '}'");
      const std::string_view key = text_.word("=}");
      const bool is_read = (key == "normal" || key == "uv" || key == "rgb") &&
                           text_.bytes().substr(text_.offset() + key.size()).starts_with("=(");
      if (!is_read && !is_bookkeeping(key)) text_.warn("the key '" + std::string(key.substr(0, 30)) + "' is ignored");
      if (!text_.take('=')) continue;
      if (text_.take('"')) {
        text_.rest('"');
        if (!text_.take('"')) text_.fail("the string is not closed");
      } else if (text_.take('(')) {
        read_list(key, corner);
        if (!text_.take_after_spaces(')')) text_.fail("expected ')'");
      } else {
        text_.word("}");
      }
    }
  }

  void read_list(std::string_view key, FaceCorner& corner) {
    if (key == "normal") {
      corner.normal = mesh_.add_normal(text_.triple());
    } else if (key == "uv") {
      corner.uv = mesh_.add_uv(text_.pair());
    } else if (key == "rgb") {
      corner.texture = mesh_.add_colour(text_.triple());
    } else {
      text_.rest(')');
    }
  }

  MeshText& text_;
  MeshAssembler& mesh_;
  Ids vertex_ids_, face_ids_;
  std::vector<FaceCorner> vertices_, corners_;
  std::vector<Face> faces_;  // they wait until no Corner record can change them
};

}  // namespace

void read_m(MeshText& text, MeshAssembler& mesh) { HoppeReader(text, mesh).read(); }

}  // namespace wfrt
