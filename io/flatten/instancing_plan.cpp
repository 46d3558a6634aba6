#include "io/flatten/instancing_plan.h"

#include <algorithm>

namespace wfrt {
namespace {

// Rays are slower in instances, so small bodies and small totals are flattened.
constexpr double least_shared_cost = 64;
constexpr double least_shared_total = 50'000;
constexpr double instance_cost = 32;

bool could_be_shared(const Object& object) {
  return shared_body(object) != nullptr && !object.inverted &&
         !(object.clip_and_bound && object.clip_and_bound->clip) && memory_cost(object) >= least_shared_cost;
}

// The parts that are flattened one by one.
const std::vector<Object>& loose_parts(const Object& object) {
  static const std::vector<Object> none;
  const Compound* compound = object.compound();
  return compound != nullptr && compound->combination == Combination::union_ ? compound->parts : none;
}

}  // namespace

const void* shared_body(const Object& object) {
  return object.compound() != nullptr ? static_cast<const void*>(object.compound()) : object.mesh();
}

InstancingPlan::InstancingPlan(const std::vector<const Object*>& roots) {
  std::vector<Use*> order;
  const auto note = [&](const Object& object) {
    if (!could_be_shared(object)) return;
    const auto [entry, fresh] = uses_.try_emplace(shared_body(object), Use{&object});
    if (fresh) order.push_back(&entry->second);
  };
  for (const Object* root : roots) note(*root);
  for (std::size_t done = 0; done < order.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    for (const Object& part : loose_parts(*order[done]->example)) note(part);
  }
  const auto depth = [](const Use* use) {
    return use->example->compound() != nullptr ? use->example->compound()->depth : 0;
  };
  std::stable_sort(order.begin(), order.end(), [&](const Use* a, const Use* b) { return depth(a) > depth(b); });

  for (const Object* root : roots) {
    if (Use* use = find(*root)) use->count += 1;
  }
  for (const Use* outer : order) {
    for (const Object& part : loose_parts(*outer->example)) {
      if (Use* use = find(part)) use->count += outer->count;
    }
  }

  std::reverse(order.begin(), order.end());
  for (Use* use : order) {
    const Object& object = *use->example;
    const double whole = memory_cost(object);
    use->cost_each = loose_parts(object).empty() ? whole : 1;
    for (const Object& part : loose_parts(object)) use->cost_each += planned_cost(part);
    const bool possible = object.mesh() != nullptr ||
                          (!object.compound()->needs_scene_space && is_bounded(object.compound()->extent.surface));
    const double as_instance = whole / use->count + instance_cost;
    use->shared =
        possible && use->count > 1 && whole * use->count >= least_shared_total && as_instance < use->cost_each;
    if (use->shared) use->cost_each = as_instance;
  }
  for (const Object* root : roots) cost_ += planned_cost(*root);
}

InstancingPlan::Use* InstancingPlan::find(const Object& object) {
  return could_be_shared(object) ? &uses_.at(shared_body(object)) : nullptr;
}

double InstancingPlan::planned_cost(const Object& object) {
  const Use* use = find(object);
  return use != nullptr ? use->cost_each : memory_cost(object);
}

bool InstancingPlan::shares(const Object& object) const {
  if (!could_be_shared(object)) return false;
  const auto use = uses_.find(shared_body(object));
  return use != uses_.end() && use->second.shared;
}

}  // namespace wfrt
