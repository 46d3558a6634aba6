// Turns objects into a scene's records, once the scene's origin is known.
#pragma once

#include <map>

#include "io/flatten/csg_flattener.h"
#include "io/flatten/group_builder.h"
#include "io/flatten/instancing_plan.h"
#include "io/flatten/placed_bodies.h"

namespace wfrt {

class Flattener {
 public:
  // The scene's camera must be in scene space already. `costliest` is blamed if the scene grows too large.
  Flattener(Scene& scene, MaterialBuilder& materials, const InstancingPlan& plan, SourceLocation costliest);

  GroupBuilder& top_group() { return top_; }
  // Each is in the file's space.
  void add(const Object& object, const TextureModel& default_texture);
  void add(SimpleSphere sphere);
  void add(SimpleCylinder cylinder);
  void add(SimpleTriangle triangle);
  void finish();

 private:
  // An object whose bounds hold the camera.
  struct Enclosure {
    const Object* object = nullptr;  // null if it is known to hold it
    Affine3d to_world;
    Index pending_interior = 0;
    Index interior = 0;
  };
  // A body, and the fields of InheritedMaterial that its parts' materials depend on.
  using GroupKey = std::pair<const void*, std::array<std::uint32_t, 5>>;

  void flatten(const Object& object, const GraphicsState& graphics, GroupBuilder& group);
  void visit(const Object& object, const GraphicsState& outer, GroupBuilder& group, ObjectWalk<GraphicsState>& walk);
  void add_shape(const Object& object, const GraphicsState& graphics, GroupBuilder& group);
  void add_mesh(const Object& object, const GraphicsState& graphics, GroupBuilder& group);
  void add_solid(const Object::Body& body, const GraphicsState& graphics, Index material,
                 const std::vector<Index>& textures, GroupBuilder& group);
  void add_light(const LightModel& model, const GraphicsState& graphics, ObjectWalk<GraphicsState>& walk);
  bool add_instance(const Object& object, const GraphicsState& graphics);
  Index make_group(const Object& object, const InheritedMaterial& inherited);
  bool may_hold_camera(const Object& object, const Affine3d& to_world) const;
  void find_camera_interiors();
  void spend(double cost);

  Scene& scene_;
  MaterialBuilder& materials_;
  const InstancingPlan& plan_;
  SolidBuilder solids_, unseen_solids_;
  GroupBuilder top_;
  Vec3d eye_;
  SourceLocation costliest_;
  std::map<GroupKey, Index> groups_;
  PlacedBodies bodies_;
  std::vector<Enclosure> enclosures_;
  double spent_ = 0;
};

}  // namespace wfrt
