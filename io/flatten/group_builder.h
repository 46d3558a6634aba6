#pragma once

#include "io/flatten/record_index.h"
#include "io/flatten/simple_primitives.h"

namespace wfrt {

// A group's primitives, kept apart until they can lie side by side in the scene's tables.
class GroupBuilder {
 public:
  explicit GroupBuilder(Scene& scene) : scene_(scene) {}

  void reserve(std::size_t spheres, std::size_t cylinders, std::size_t triangles);

  // A sphere or triangle that an earlier one hides exactly is dropped, since accelerators may not keep their order.
  // That holds for the triangles of different meshes too.
  void add(const SimpleSphere& sphere);
  void add(const SimpleTriangle& triangle);
  void add(const SimpleCylinder& cylinder);
  void add(const MeshModel& mesh, const Affine3d& to_world, Index material, const std::vector<Index>& textures);
  std::vector<Solid>& solids() { return solids_; }

  // With no instances.
  Group commit();

 private:
  bool hides(Index first_material, Index later_material) const;
  std::vector<bool> find_hidden_triangles() const;
  void drop_triangles(const std::vector<bool>& dropped);

  Scene& scene_;
  Vector<Triangle> triangles_;
  Vector<Index> runs_;
  Vector<Sphere> spheres_;
  Vector<Index> sphere_materials_;
  Vector<Cylinder> cylinders_;
  Vector<Solid> solids_;
  Index loose_run_ = no_index;  // the last triangle's, if another loose one may join it
  RecordIndex known_spheres_;
};

}  // namespace wfrt
