// Turns objects into a scene's records, once the scene's origin is known.
#pragma once

#include <map>

#include "io/flatten/csg_flattener.h"
#include "io/flatten/group_builder.h"
#include "io/flatten/placed_bodies.h"
#include "io/flatten/instancing_plan.h"

namespace wfrt {

class Flattener {
 public:
  // The scene's camera must be in scene space already. `heaviest` is blamed if the scene grows too large.
  Flattener(Scene& scene, MaterialBuilder& materials, const SharingPlan& plan, Place heaviest);

  GroupDraft& top_group() { return top_; }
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
    Affine3d place;
    Index filling = 0;
    Index interior = 0;
  };
  // A body, and all of a look that its materials depend on.
  using GroupKey = std::pair<const void*, std::array<std::uint32_t, 5>>;

  void flatten(const Object& object, const Spot& spot, GroupDraft& group);
  void visit(const Object& object, const Spot& outer, GroupDraft& group, ObjectWalk<Spot>& walk);
  void add_shape(const Object& object, const Spot& spot, GroupDraft& group);
  void add_mesh(const Object& object, const Spot& spot, GroupDraft& group);
  void add_solid(const Object::Body& body, const Spot& spot, Index material, const std::vector<Index>& textures,
                 GroupDraft& group);
  void add_light(const LightModel& model, const Spot& spot, ObjectWalk<Spot>& walk);
  bool add_instance(const Object& object, const Spot& spot);
  Index make_group(const Object& object, const Look& look);
  bool may_hold_camera(const Object& object, const Affine3d& place) const;
  void find_camera_interiors();
  void spend(double weight);

  Scene& scene_;
  MaterialBuilder& materials_;
  const SharingPlan& plan_;
  SolidWriter solids_, unseen_solids_;
  GroupDraft top_;
  Vec3d eye_;
  Place heaviest_;
  std::map<GroupKey, Index> groups_;
  PlacedBodies bodies_;
  std::vector<Enclosure> enclosures_;
  double spent_ = 0;
};

}  // namespace wfrt
