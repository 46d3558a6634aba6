#pragma once

#include <unordered_map>
#include <vector>

#include "io/model/object.h"

namespace wfrt {

// Chooses the meshes and compounds that are stored once and instanced. Instances do not nest, so of bodies within each
// other it takes the level that needs the least memory.
class InstancingPlan {
 public:
  InstancingPlan() = default;
  explicit InstancingPlan(const std::vector<const Object*>& roots);

  bool shares(const Object& object) const;
  // The memory_cost of all roots, with each instanced body counted once.
  double cost() const { return cost_; }

 private:
  struct Use {
    const Object* example = nullptr;
    double count = 0;
    double cost_each = 0;
    bool shared = false;
  };

  Use* find(const Object& object);
  double planned_cost(const Object& object);

  std::unordered_map<const void*, Use> uses_;
  double cost_ = 0;
};

// The object's mesh or compound, or null.
const void* shared_body(const Object& object);

}  // namespace wfrt
