// The objects of a scene, as far as a camera or a light needs to know them. All is in scene space.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace wfrt {

// Leaves out the scenery: endless shapes, and those so large that the scene's own camera stands within their reach.
class Subject {
 public:
  explicit Subject(const Scene& scene);

  Vec3d centre() const { return centre_; }  // of the box about it
  double radius() const { return radius_; }
  Vec3d vertical() const { return vertical_; }

  // How far it reaches from its centre along a direction, times that direction's length. If `spinning`, that is the
  // most at any angle about the vertical.
  double support(Vec3d direction, bool spinning) const;

 private:
  Vec3d centre_, vertical_;
  double radius_ = 1;
  std::vector<Sphere> hull_;  // about the centre
};

// How far along a direction of unit length the first surface is; infinity if there is none. It tests every primitive,
// so it is for a few rays only.
double distance_to_surface(const SceneView& scene, Vec3d origin, Vec3d direction);

}  // namespace wfrt
