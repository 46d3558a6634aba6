#include "io/flatten/solid_builder.h"

#include "core/shapes/mesh.h"
#include "io/function/function.h"
#include "io/model/part_tree.h"

namespace wfrt {
namespace {

// Grows at least twofold, so that many small meshes stay linear while one large mesh gets no more than it needs.
template <class T>
Index make_room(Vector<T>& table, std::size_t more) {
  const std::size_t needed = table.size() + more + 1;
  if (needed > table.capacity()) table.reserve(max(needed, 2 * table.capacity()));
  return static_cast<Index>(table.size());
}

}  // namespace

Index write_mesh(GeometryTables<Vector>& geometry, Vector<Triangle>& triangles, const MeshModel& mesh,
                 const Affine3d& to_world, Index material, const std::vector<Index>& textures) {
  const double volume = to_world.determinant();
  // Under a mirror two corners change places, so that faces still look outwards.
  const auto wound = [&](Index3 corners) { return volume < 0 ? Index3{corners.x, corners.z, corners.y} : corners; };
  const auto add_corners = [&](const std::vector<Index3>& faces, auto&& renumber) {
    if (faces.empty()) return no_index;
    const Index start = make_room(geometry.corners, faces.size());
    for (const Index3& face : faces) {
      geometry.corners.push_back(face.x == no_index ? no_corners
                                                    : wound({renumber(face.x), renumber(face.y), renumber(face.z)}));
    }
    return start;
  };

  TriangleRun run{.material = material, .first = make_room(triangles, mesh.faces.size())};
  if (!mesh.face_normals.empty()) {
    // All are scaled alike, so that they still mix as in the mesh's own space.
    const Affine3d back = to_world.inverse();
    const double scale = std::cbrt(std::abs(volume));
    const Index base = make_room(geometry.normals, mesh.normals.size());
    for (const Vec3f& normal : mesh.normals) geometry.normals.push_back(narrow(back.transposed(widen(normal)) * scale));
    run.normals = add_corners(mesh.face_normals, [&](Index i) { return base + i; });
  }
  if (!mesh.face_uvs.empty()) {
    const auto base = static_cast<Index>(geometry.uvs.size());
    geometry.uvs.insert(geometry.uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
    run.uvs = add_corners(mesh.face_uvs, [&](Index i) { return base + i; });
  }
  if (!textures.empty()) run.textures = add_corners(mesh.face_textures, [&](Index i) { return textures[i]; });

  const Index index = append(geometry.triangle_runs, run);
  const Index3 base = Index3::all(make_room(geometry.vertices, mesh.vertices.size()));
  for (const Vec3f& vertex : mesh.vertices) geometry.vertices.push_back(narrow(to_world.point(widen(vertex))));
  for (const Index3& face : mesh.faces) triangles.push_back({wound(face + base), index});
  return index;
}

SolidBuilder::SolidBuilder(TextureBuilder& builder, ShapeBuilder::AddTexture add_texture)
    : scene_(builder.scene()),
      shapes_(
          scene_.shapes, [&builder](const auto& function) { return builder.add(*function); }, std::move(add_texture)) {}

Solid SolidBuilder::make(const Object::Body& body, const Affine3d& to_world, const std::vector<Index>& mesh_textures) {
  if (const auto* shape = std::get_if<ShapeModel>(&body)) {
    return {.to_shape = shape->to_object().then(to_world).inverse(), .shape = shapes_.add(*shape)};
  }
  if (const auto* triangle = std::get_if<TriangleModel>(&body)) {
    // Corners are stored in single precision, so they are placed first: then neighbours still share their edges.
    MeshModel mesh{.faces = {to_world.determinant() < 0 ? Index3{0, 2, 1} : Index3{0, 1, 2}}};
    for (const Vec3d& corner : triangle->corners) mesh.vertices.push_back(narrow(to_world.point(corner)));
    if (triangle->normals) {
      const Affine3d back = to_world.inverse();
      for (const Vec3f& normal : *triangle->normals)
        mesh.normals.push_back(narrow(normalize(back.transposed(widen(normal)))));
      mesh.face_normals = mesh.faces;
    }
    return {.shape = add_mesh(mesh, {})};
  }
  const auto key = std::pair(std::get<SharedMesh>(body), mesh_textures.empty());
  auto stored = meshes_.find(key);
  if (stored == meshes_.end()) stored = meshes_.emplace(key, add_mesh(*key.first, mesh_textures)).first;
  return {.to_shape = to_world.inverse(), .shape = stored->second};
}

std::size_t SolidBuilder::bytes_in_use() const {
  std::size_t bytes = shapes_.bytes_in_use();
  for (const auto& entry : meshes_) {
    const SharedMesh& mesh = entry.first.first;
    if (mesh.use_count() == 1) continue;
    bytes += mesh->faces.size() * (sizeof(Triangle) + sizeof(PartNode)) + mesh->vertices.size() * sizeof(Vec3f);
  }
  return bytes;
}

Shape SolidBuilder::add_mesh(const MeshModel& mesh, const std::vector<Index>& textures) {
  auto& geometry = scene_.geometry;
  const Index run = write_mesh(geometry, geometry.triangles, mesh, {}, 0, textures);
  Vector<Bounds3d> boxes(mesh.faces.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) boxes[i].add(widen(mesh.vertices[mesh.faces[i][corner]]));
  }
  auto shape = std::make_shared<PackedShape>(ShapeKind::mesh, sizeof(MeshShape));
  MeshShape record;
  record.tree = shape->add_array(build_part_tree(boxes));
  record.first_triangle = geometry.triangle_runs[run].first;
  record.inside_direction = mesh.inside_vector.value_or(Vec3d{});
  shape->set_record(record);
  return shapes_.add(ShapeModel{PackedShapePtr(std::move(shape))});
}

}  // namespace wfrt
