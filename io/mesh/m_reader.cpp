// Hugues Hoppe's .m format:
//   Vertex 12  -0.04 0.034 1.5e-3 {normal=(0 1 0) uv=(.5 0)}
//   Face 7  12 40 41 {mat="red brick" rgb=(1 0 0)}
//   Corner 12 7 {normal=(1 0 0)}
#include <fmt/core.h>

#include "io/mesh/formats.h"

namespace wfrt {
namespace {

class HoppeReader {
 public:
  HoppeReader(MeshText& text, MeshAssembler& mesh) : text_(text), mesh_(mesh) {}

  void read() {
    while (text_.next_record()) {
      const std::string_view kind = text_.word();
      if (kind == "Vertex") {
        read_vertex();
      } else if (kind == "Face") {
        read_face();
      } else if (kind == "Corner") {
        read_corner();
      } else if (kind != "Edge") {
        text_.fail("expected Vertex, Face, Corner or Edge");
      }
    }
    for (const Range face : faces_) mesh_.add_face({&corners_[face.first], face.count});
  }

 private:
  using Ids = std::unordered_map<std::int64_t, Index>;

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
    faces_.push_back({first, static_cast<Index>(corners_.size() - first)});
    if (faces_.back().count < 3) text_.fail("a face needs at least 3 vertices");
    for (Index i = first; i < corners_.size(); ++i) {
      if (corners_[i].texture == no_index) corners_[i].texture = keys.texture;
    }
  }

  void read_corner() {
    const Index vertex = look_up(vertex_ids_, "vertex");
    const Range face = faces_[look_up(face_ids_, "face")];
    Index corner = face.first;
    while (corner < face.end() && corners_[corner].vertex != vertex) ++corner;
    if (corner == face.end()) text_.fail("the face does not have this vertex");
    if (text_.take_after_spaces('{')) read_keys(corners_[corner]);
  }

  void read_keys(FaceCorner& corner) {
    while (!text_.take_after_spaces('}')) {
      if (text_.at_end()) text_.fail("expected '}'");
      const std::string_view key = text_.word("=}");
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
      corner.uv = mesh_.add_uv({text_.number(), text_.number()});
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
  std::vector<Range> faces_;  // of corners; they wait until no Corner record can change them
};

}  // namespace

void read_m(MeshText& text, MeshAssembler& mesh) { HoppeReader(text, mesh).read(); }

}  // namespace wfrt
