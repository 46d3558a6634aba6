// The items that triangle, mesh and mesh2 statements have in common.
#pragma once

#include "io/pov/objects/object_reader.h"

namespace wfrt::pov {

// Meshes keep single precision, as POV-Ray's do.
inline Vec3f parse_vertex(Parser& parser) { return narrow(parser.vector3()); }

inline Vec3f unit_normal(Vec3d normal) { return normal == Vec3d{} ? Vec3f{1, 0, 0} : narrow(normalize(normal)); }

inline Vec2f parse_uv(Parser& parser) {
  const Vec2d uv = parser.vector2();
  return {static_cast<float>(uv.x), static_cast<float>(uv.y)};
}

// Gives the mesh's last face an attribute that earlier faces may lack.
inline void set_last_face(const MeshModel& mesh, std::vector<Index3>& attribute, Index3 corners) {
  attribute.resize(mesh.faces.size(), no_corners);
  attribute.back() = corners;
}

// Reads the rest of a mesh's block, and calls make_pov_mesh.
Object finish_mesh(ObjectReader& reader, const Block& block, MeshModel mesh);

// From faces in POV-Ray's clockwise order, or in CPE 473's counter-clockwise one. A face with three equal normals is
// flat.
SharedMesh make_pov_mesh(MeshModel mesh, bool cpe473);

}  // namespace wfrt::pov
