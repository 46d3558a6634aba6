// triangle, smooth_triangle and mesh.
#include <unordered_map>

#include "io/flatten/record_index.h"
#include "io/mesh/mesh_file.h"
#include "io/pov/objects/mesh_items.h"

namespace wfrt::pov {
namespace {

using CornerUvs = std::array<Vec2f, 3>;

std::optional<CornerUvs> accept_uv_vectors(Parser& parser) {
  if (!parser.accept(Keyword::uv_vectors)) return std::nullopt;
  CornerUvs uvs;
  for (Vec2f& uv : uvs) {
    uv = parse_uv(parser);
    parser.comma();
  }
  return uvs;
}

bool normals_agree(const TriangleModel& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const Vec3d face = cross(b - a, c - a);
  Vec3d sides;
  for (int i = 0; i < 3; ++i) sides.at(i) = dot(face, widen((*triangle.normals)[i]));
  return min_component(sides) > 0 || max_component(sides) < 0;
}

// Only a mesh has uv at its corners.
SharedMesh mesh_of_triangle(const TriangleModel& triangle, const CornerUvs& uvs) {
  MeshModel mesh{.uvs = {uvs.begin(), uvs.end()}, .faces = {{0, 1, 2}}, .face_uvs = {{0, 1, 2}}};
  for (const Vec3d& corner : triangle.corners) mesh.vertices.push_back(narrow(corner));
  if (triangle.normals) {
    mesh.normals.assign(triangle.normals->begin(), triangle.normals->end());
    mesh.face_normals = mesh.faces;
  }
  return make_mesh(std::move(mesh));
}

// Collects the triangles of a `mesh`. Equal vertices, normals, uv and textures are stored once.
class TriangleList {
 public:
  explicit TriangleList(ObjectReader& reader) : reader_(reader), parser_(reader.parser) {}

  void parse(Keyword kind) {
    const Block block = parser_.open(kind);
    Index3 face, normals;
    for (int i = 0; i < 3; ++i) {
      face.at(i) = vertices_.share(mesh.vertices, parse_vertex(parser_));
      parser_.comma();
      if (kind == Keyword::triangle) continue;
      normals.at(i) = normals_.share(mesh.normals, unit_normal(parser_.vector3()));
      parser_.comma();
    }
    mesh.faces.push_back(face);
    if (kind != Keyword::triangle) set_last_face(mesh, mesh.face_normals, normals);
    while (!parser_.close(block)) parse_item(block);
  }

  MeshModel mesh;

 private:
  void parse_item(const Block& block) {
    Index3 corners;
    if (const auto uvs = accept_uv_vectors(parser_)) {
      for (int i = 0; i < 3; ++i) corners.at(i) = uvs_.share(mesh.uvs, (*uvs)[i]);
      set_last_face(mesh, mesh.face_uvs, corners);
    } else if (parser_.accept(Keyword::texture)) {
      set_last_face(mesh, mesh.face_textures, Index3::all(number_of(reader_.textures.texture())));
    } else if (parser_.accept(Keyword::texture_list)) {
      const Block list = parser_.open(Keyword::texture_list);
      for (int i = 0; i < 3; ++i, parser_.comma()) {
        const TextureModel texture = parser_.accept_declared<TextureNode>(Keyword::texture);
        if (!texture) parser_.unexpected("a texture's identifier");
        corners.at(i) = number_of(texture);
      }
      parser_.expect_close(list);
      set_last_face(mesh, mesh.face_textures, corners);
    } else {
      parser_.unexpected(block);
    }
  }

  Index number_of(const TextureModel& texture) {
    const auto [entry, fresh] = textures_.try_emplace(texture.get(), static_cast<Index>(mesh.textures.size()));
    if (fresh) mesh.textures.push_back(texture);
    return entry->second;
  }

  ObjectReader& reader_;
  Parser& parser_;
  RecordIndex vertices_, normals_, uvs_;
  std::unordered_map<const TextureNode*, Index> textures_;
};

// Reads to the block's end. Returns whether it gave the object a pigment.
bool parse_mesh_modifiers(ObjectReader& reader, const Block& block, Object& object,
                          std::optional<Vec3d>& inside_vector) {
  Parser& parser = reader.parser;
  bool coloured = false;
  while (!parser.close(block)) {
    coloured = coloured || parser.at(Keyword::pigment) || parser.at(Keyword::texture) || parser.at(Keyword::material);
    if (parser.accept(Keyword::inside_vector)) {
      const Vec3d direction = parser.vector3();
      inside_vector = direction == Vec3d{} ? std::nullopt : std::optional(normalize(direction));
    } else if (!reader.accept_modifier(object)) {
      parser.unexpected(block);
    }
  }
  return coloured;
}

Object parse_mesh_file(ObjectReader& reader, const Block& block) {
  Parser& parser = reader.parser;
  const Position position = parser.position();
  const std::string name = parser.string();
  const auto path = parser.find_file(name);
  if (!path) parser.fail(position, "cannot find the mesh file '" + name + "'");
  const SourceLocation where = parser.source_location(position);
  Object object{SharedMesh{}};
  std::optional<Vec3d> inside_vector;
  const bool coloured = parse_mesh_modifiers(reader, block, object, inside_vector);
  const TextureModel& own = object.binding.texture;
  auto [mesh, origin, no_points] =
      read_mesh(*path, where, !coloured, parser.context(), own ? own : reader.textures.default_texture());
  mesh.inside_vector = inside_vector;
  mesh.textures_yield = !own;
  object.body = make_mesh(std::move(mesh));
  if (reader.cpe473) map_cpe473_images(object);
  if (origin == Vec3d{}) return object;
  // The mesh moves to its place before all else. The scene's textures stay, but for images wrapped about its centre.
  object.transform = translation(origin).then(object.transform);
  for (TextureBinding* binding : {&object.binding, &object.interior_binding}) {
    if (binding->texture && !reader.cpe473)
      binding->earlier =
          std::make_shared<const Affine3d>(translation(origin).then(binding->earlier ? *binding->earlier : Affine3d{}));
  }
  return object;
}

}  // namespace

Object parse_triangle(ObjectReader& reader, Keyword kind) {
  Parser& parser = reader.parser;
  const Block block = parser.open(kind);
  Object object{TriangleModel{}};
  auto& triangle = std::get<TriangleModel>(object.body);
  if (kind == Keyword::smooth_triangle) triangle.normals.emplace();
  // POV-Ray's triangles are clockwise from outside.
  const auto order = reader.cpe473 ? std::array{0, 1, 2} : std::array{0, 2, 1};
  for (const int corner : order) {
    triangle.corners[corner] = parser.vector3();
    parser.comma();
    if (!triangle.normals) continue;
    (*triangle.normals)[corner] = narrow(normalize(parser.vector3()));
    parser.comma();
  }
  // POV-Ray drops it; without area, so do we.
  if (triangle.normals && !normals_agree(triangle)) triangle.corners.fill(triangle.corners[0]);

  std::optional<CornerUvs> uvs;
  while (!parser.close(block)) {
    if (reader.accept_modifier(object)) continue;
    const auto given = accept_uv_vectors(parser);
    if (!given) parser.unexpected(block);
    uvs = {(*given)[order[0]], (*given)[order[1]], (*given)[order[2]]};
  }
  if (uvs || (reader.cpe473 && object.binding.texture && !is_uniform(object.binding.texture))) {
    object.body = mesh_of_triangle(triangle, uvs.value_or(CornerUvs{{{0, 0}, {1, 0}, {0, 1}}}));
    if (reader.cpe473) map_cpe473_images(object);
  }
  return object;
}

Object parse_mesh(ObjectReader& reader) {
  Parser& parser = reader.parser;
  const Block block = parser.open(Keyword::mesh);
  if (parser.at_string()) return parse_mesh_file(reader, block);
  if (parser.declared_kind() == Keyword::object) {
    Object copy = reader.object();
    reader.modifiers(copy, block);
    return copy;
  }
  TriangleList list(reader);
  while (parser.at(Keyword::triangle) || parser.at(Keyword::smooth_triangle)) list.parse(parser.next().keyword);
  return finish_mesh(reader, block, std::move(list.mesh));
}

SharedMesh make_pov_mesh(MeshModel mesh, bool cpe473) {
  for (Index3& corners : mesh.face_normals) {
    const auto same = [&](Index a, Index b) { return mesh.normals[a] == mesh.normals[b]; };
    if (corners.x != no_index && same(corners.x, corners.y) && same(corners.x, corners.z)) corners = no_corners;
  }
  for (auto* list : {&mesh.faces, &mesh.face_normals, &mesh.face_uvs, &mesh.face_textures}) {
    if (!list->empty()) list->resize(mesh.faces.size(), no_corners);
    if (cpe473) continue;
    for (Index3& corners : *list) std::swap(corners.y, corners.z);
  }
  return make_mesh(std::move(mesh));
}

Object finish_mesh(ObjectReader& reader, const Block& block, MeshModel mesh) {
  Object object{SharedMesh{}};
  parse_mesh_modifiers(reader, block, object, mesh.inside_vector);
  object.body = make_pov_mesh(std::move(mesh), reader.cpe473);
  if (reader.cpe473) map_cpe473_images(object);
  return object;
}

}  // namespace wfrt::pov
