#pragma once

#include <map>
#include <optional>

#include "core/shapes/part_tree.h"
#include "io/model/object.h"

namespace wfrt {

struct HostScene;

// Answers questions about one object's geometry, in the space of its parent.
class ObjectProbe {
 public:
  struct Contact {
    Vec3d point;
    Vec3d normal;  // outward, of unit length
  };

  // In a scene of its own.
  explicit ObjectProbe(const Object& object, int noise_generator = 2);
  ObjectProbe(const Object& object, std::shared_ptr<HostScene> host);

  bool contains(Vec3d point) const;
  // The ray and the result may be in another space, from which `to_parent` leads to that of the object's parent.
  std::optional<Contact> trace(Vec3d origin, Vec3d direction, const Affine3d& to_parent = {}) const;

 private:
  std::shared_ptr<HostScene> host_;
  Index root_, first_solid_ = 0;
  Vector<PartNode> bounded_;  // over its solids, counted from the first
  Vector<Index> unbounded_;
};

// For scenes that ask about objects again and again. A mesh or a shape gets its tree once, whatever objects hold it,
// and so does a compound, whatever transforms its copies have.
class ProbeCache {
 public:
  using SharedObject = std::shared_ptr<const Object>;

  bool contains(const SharedObject& object, Vec3d point, int noise_generator);
  std::optional<ObjectProbe::Contact> trace(const SharedObject& object, Vec3d origin, Vec3d direction,
                                            int noise_generator);

 private:
  struct Entry {
    std::weak_ptr<const void> model;  // it also keeps the address from being used again
    std::size_t bytes;                // of its solids
    ObjectProbe probe;
  };

  const ObjectProbe& probe_of(const SharedObject& object, int noise_generator);
  bool is_mostly_dead();

  std::shared_ptr<HostScene> host_;
  std::map<std::pair<const void*, bool>, Entry> entries_;  // by the model, and whether it is inverted
  std::size_t next_check_ = 0;                             // a size of the scene, in bytes
};

}  // namespace wfrt
