#include "io/flatten/stated_bounds.h"

#include "io/flatten/simple_primitives.h"

namespace wfrt {
namespace {

Extent stated_extent_of_leaf(const Object& object) {
  Extent extent = extent_of_leaf(object.body, object.transform);
  const auto* shape = std::get_if<ShapeModel>(&object.body);
  if (shape == nullptr || extent.surface.empty() || !is_bounded(extent.surface) ||
      simple_sphere(*shape, object.transform))
    return extent;
  const Affine3d to_object = shape->to_object();
  extent.surface = transformed(shape->surface_bounds(to_object.inverse()), to_object.then(object.transform));
  if (!extent.inside.empty()) extent.inside.add(extent.surface);
  return extent;
}

}  // namespace

Bounds3d StatedBounds::of(const Object& object) {
  constexpr std::size_t most_kept = 4096;
  if (known_.size() > most_kept) known_.clear();
  const Bounds3d box = extent(object).surface;
  return object.clip_and_bound && object.clip_and_bound->bound
             ? box.overlap(extent_of(*object.clip_and_bound->bound).inside)
             : box;
}

Extent StatedBounds::extent(const Object& object) {
  const auto* compound = std::get_if<SharedCompound>(&object.body);
  const Extent own = compound != nullptr ? extent(*compound).placed(object.transform) : stated_extent_of_leaf(object);
  if (object.clip_and_bound && !is_bounded(own.surface)) return extent_of(object);
  return object.inverted && !is_patch(object.body) ? own.inverted() : own;
}

Extent StatedBounds::extent(const SharedCompound& compound) {
  constexpr int deepest_recursion = 256;  // a loop can nest compounds deeper than the stack
  constexpr double fewest_worth_keeping = 16;
  if (compound->depth > deepest_recursion) return compound->extent;
  if (const auto known = known_.find(compound); known != known_.end()) return known->second;
  Extent whole = Extent::of_none(compound->combination);
  for (const Object& part : compound->parts) {
    if (part.light() == nullptr) whole.combine(compound->combination, extent(part));
  }
  if (compound->objects >= fewest_worth_keeping) known_.emplace(compound, whole);
  return whole;
}

}  // namespace wfrt
