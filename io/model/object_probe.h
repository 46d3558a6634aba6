#pragma once

#include <optional>

#include "core/scene.h"
#include "core/shapes/part_tree.h"
#include "io/model/object.h"

namespace wfrt {

// Answers questions about one object's geometry, in the space of its parent.
class ObjectProbe {
 public:
  struct Contact {
    Vec3d point;
    Vec3d normal;  // outward, of unit length
  };

  explicit ObjectProbe(const Object& object, int noise_generator = 2);
  ObjectProbe(const ObjectProbe&) = delete;
  ObjectProbe& operator=(const ObjectProbe&) = delete;

  bool contains(Vec3d point) const;
  std::optional<Contact> trace(Vec3d origin, Vec3d direction) const;

 private:
  Scene scene_;
  SceneView view_;
  Index root_;
  Vector<PartNode> bounded_;  // over the scene's solids
  Vector<Index> unbounded_;
};

}  // namespace wfrt
