// The records of a scene's geometry. Triangles, spheres, cylinders and planes are in single precision and have no
// transform, which makes them fast. Everything else is a solid: a shape under a transform, traced in double precision.
#pragma once

#include "core/base/tables.h"
#include "core/math/transform.h"
#include "core/scene/ray.h"
#include "core/scene/shape_records.h"

namespace wfrt {

struct Triangle {
  Index3 vertices;
  Index run;
};

// What consecutive triangles share. Triangle i finds each of its corner attributes at corners[start + i - first].
struct TriangleRun {
  Index material = 0;
  Index first = 0;
  Index normals = no_index;   // corners index `normals`; a corner of no_index makes its triangle flat
  Index uvs = no_index;       // corners index `uvs`
  Index textures = no_index;  // corners index the textures; a corner of no_index leaves its triangle to the material
};

struct alignas(16) Sphere {
  Vec3f centre;
  float radius;
};

// A round cylinder.
struct alignas(16) Cylinder {
  Vec3f centre;
  float radius;
  Vec3f axis;  // of unit length
  float half_length;
  Index material;
  std::uint32_t capped;
};

// The points p with dot(normal, p) = distance. Doubles let a hit be snapped onto it for its texture.
struct Plane {
  Vec3d normal;
  double distance;
  Index material;
  // For ray tests.
  Vec3f rounded_normal = narrow(normal);
  float rounded_distance = static_cast<float>(distance);
};

struct Solid {
  Affine3d to_shape;  // from its group's space
  Shape shape;
  Bounds3f bounds;  // of the part of its surface that CSG can leave, in its group's space
  Index material = 0;
  Index node = no_index;  // its leaf, if it is part of a CSG tree
};

enum class CsgOp : std::uint8_t {
  leaf,
  union_,        // a union: keeps every surface
  merge,         // keeps the surfaces that are outside all other children
  intersection,  // keeps the surfaces that are inside all other children
};

// Trees are stored depth first. A difference is an intersection with inverted children, and a clipped object is an
// intersection whose other children's solids are in no group, so that rays never meet them.
struct CsgNode {
  Bounds3f bounds;  // holds every point that is inside the node before `inverted` applies
  Index parent = no_index;
  Index end = 0;  // one past its last descendant
  Index solid = no_index;
  CsgOp op = CsgOp::leaf;
  bool inverted = false;
};

// The bounded primitives of one space. Group 0 is the scene itself, and only it has instances.
struct Group {
  Range triangles, spheres, cylinders, solids, instances;
  Bounds3f bounds;
};

struct Instance {
  Affine3d to_group;
  Affine3f from_group;
  Index group;
  Index material;  // gives its texture to the group's materials that have none, and its light group to all
};

template <template <class> class Array>
struct GeometryTables {
  Array<Vec3f> vertices;  // ends with a spare, since Embree reads 16 bytes of each
  Array<Vec3f> normals;
  Array<Vec2f> uvs;
  Array<Index3> corners;
  Array<Triangle> triangles;
  Array<TriangleRun> triangle_runs;
  Array<Sphere> spheres;
  Array<Index> sphere_materials;
  Array<Cylinder> cylinders;
  Array<Plane> planes;
  Array<Solid> solids;
  Array<Index> unbounded_solids;  // like planes these are in no group, and every ray tests them
  Array<CsgNode> csg_nodes;
  Array<Group> groups;
  Array<Instance> instances;

  static auto arrays(auto& t) {
    return std::tie(t.vertices, t.normals, t.uvs, t.corners, t.triangles, t.triangle_runs, t.spheres,
                    t.sphere_materials, t.cylinders, t.planes, t.solids, t.unbounded_solids, t.csg_nodes, t.groups,
                    t.instances);
  }
};

}  // namespace wfrt
