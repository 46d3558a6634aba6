#include <fmt/format.h>

#include "io/pov/objects/mesh_items.h"

namespace wfrt::pov {
namespace {

// One of a mesh2's lists: a count, then the items.
class CountedList {
 public:
  CountedList(Parser& parser, Keyword word) : parser_(parser), block_(parser.open(word)), position_(parser.position()) {
    const double count = parser.number();
    if (count < 0 || count >= no_index) parser.fail(position_, fmt::format("{} is no count of {}", count, block_.name));
    count_ = static_cast<std::size_t>(count);
  }

  // Whether another item follows; if not, the list has ended with as many as it promised.
  bool has_more(std::size_t found) {
    parser_.comma();
    if (parser_.at_end()) parser_.unexpected(block_);
    if (!parser_.close(block_)) return true;
    if (found != count_)
      parser_.fail(position_, fmt::format("the count of {} is {}, but {} follow", block_.name, count_, found));
    return false;
  }

  // The count only keeps the vector from growing too far.
  template <class T>
  void add(std::vector<T>& items, T item) const {
    if (items.size() == items.capacity() && items.size() < count_) items.reserve(min(count_, 8 * items.size() + 4096));
    items.push_back(std::move(item));
  }

 private:
  Parser& parser_;
  Block block_;
  Position position_;
  std::size_t count_ = 0;
};

template <class T, class Parse>
void parse_list(Parser& parser, std::vector<T>& items, Parse&& parse_item) {
  CountedList list(parser, parser.next().keyword);
  if (!items.empty()) parser.warn("this list replaces the one of the same name before it");
  items.clear();
  while (list.has_more(items.size())) list.add<T>(items, parse_item(parser));
}

Index checked_index(Parser& parser, Position position, double value, std::size_t count, const char* what) {
  if (!(value > -1 && value < static_cast<double>(count))) {
    parser.fail(position,
                fmt::format("{} index {} is out of range: the mesh has {}, counted from 0", what, value, count));
  }
  return static_cast<Index>(value);
}

Index3 checked_corners(Parser& parser, Position position, Vec3d values, std::size_t count, const char* what) {
  const auto checked = [&](double value) { return checked_index(parser, position, value, count, what); };
  return {checked(values.x), checked(values.y), checked(values.z)};
}

// A face may be followed by the index of its texture, or by one for each corner.
void parse_faces(Parser& parser, MeshModel& mesh) {
  CountedList list(parser, parser.next().keyword);
  int textures = 0;
  while (list.has_more(mesh.faces.size())) {
    const Position position = parser.position();
    const Numbers numbers = parser.numbers();
    const auto& items = numbers.items;
    if (numbers.size > 1) {
      list.add(mesh.faces,
               checked_corners(parser, position, {items[0], items[1], items[2]}, mesh.vertices.size(), "vertex"));
      textures = 0;
      continue;
    }
    if (mesh.faces.empty() || textures == 3)
      parser.fail(position, "expected a face's three vertex indices, found a number");
    const Index texture = checked_index(parser, position, items[0], mesh.textures.size(), "texture");
    if (textures == 0) set_last_face(mesh, mesh.face_textures, Index3::all(texture));
    mesh.face_textures.back().at(textures++) = texture;
  }
}

void parse_corner_list(Parser& parser, std::vector<Index3>& corners, std::size_t count, const char* what) {
  parse_list(parser, corners, [&](Parser&) {
    const Position position = parser.position();
    return checked_corners(parser, position, parser.vector3(), count, what);
  });
}

// Indices are checked as they are read, so the lists that they count in cannot change afterwards.
bool is_indexed(const MeshModel& mesh, Keyword list) {
  if (list == Keyword::vertex_vectors) return !mesh.faces.empty();
  if (list == Keyword::normal_vectors) return !mesh.face_normals.empty();
  if (list == Keyword::uv_vectors) return !mesh.face_uvs.empty();
  return list == Keyword::texture_list && !mesh.face_textures.empty();
}

bool accept_mesh2_list(ObjectReader& reader, MeshModel& mesh) {
  Parser& parser = reader.parser;
  if (is_indexed(mesh, parser.keyword())) parser.fail("this list must come before the indices that refer to it");
  switch (parser.keyword()) {
    case Keyword::vertex_vectors: parse_list(parser, mesh.vertices, parse_vertex); break;
    case Keyword::normal_vectors:
      parse_list(parser, mesh.normals, [](Parser& from) { return unit_normal(from.vector3()); });
      break;
    case Keyword::uv_vectors: parse_list(parser, mesh.uvs, parse_uv); break;
    case Keyword::texture_list:
      parse_list(parser, mesh.textures, [&](Parser&) {
        parser.expect(Keyword::texture);
        return reader.textures.texture();
      });
      break;
    case Keyword::face_indices: parse_faces(parser, mesh); break;
    case Keyword::normal_indices: parse_corner_list(parser, mesh.face_normals, mesh.normals.size(), "normal"); break;
    case Keyword::uv_indices: parse_corner_list(parser, mesh.face_uvs, mesh.uvs.size(), "uv"); break;
    default: return false;
  }
  return true;
}

}  // namespace

Object parse_mesh2(ObjectReader& reader) {
  Parser& parser = reader.parser;
  const Block block = parser.open(Keyword::mesh2);
  MeshModel mesh;
  while (accept_mesh2_list(reader, mesh)) {
  }
  const std::size_t vertices = mesh.vertices.size(), faces = mesh.faces.size();
  if (mesh.face_normals.size() > faces || mesh.face_uvs.size() > faces) {
    parser.fail(block.position, "this mesh2 has more normal_indices or uv_indices than faces");
  }
  if (mesh.face_normals.empty() && !mesh.normals.empty()) {
    if (mesh.normals.size() != vertices)
      parser.fail(block.position, "this mesh2 needs normal_indices, or one normal for each vertex");
    mesh.face_normals = mesh.faces;
  }
  if (mesh.face_uvs.empty() && !mesh.uvs.empty()) {
    if (mesh.uvs.size() == vertices)
      mesh.face_uvs = mesh.faces;
    else if (mesh.uvs.size() == 1)
      mesh.face_uvs.resize(faces);
    else
      parser.fail(block.position, "this mesh2 needs uv_indices, or one uv vector for each vertex");
  }
  return finish_mesh(reader, block, std::move(mesh));
}

}  // namespace wfrt::pov
