#include "io/flatten/placed_bodies.h"

#include "io/flatten/instancing_plan.h"

namespace wfrt {
namespace {

bool have_one_surface(const Object& a, const Object& b) {
  if (shared_body(a) == shared_body(b)) return true;
  return a.mesh() != nullptr && b.mesh() != nullptr && a.mesh()->faces == b.mesh()->faces &&
         a.mesh()->vertices == b.mesh()->vertices;
}

}  // namespace

std::uint32_t PlacedBodies::add(const Object& object, const Affine3d& to_world, std::uint32_t hidden_from) {
  const Bounds3d box = object.mesh() != nullptr ? object.mesh()->bounds : object.compound()->extent.surface;
  std::uint32_t hash = hash_of_words(box);
  for (const Vec3d& row : {to_world.x, to_world.y, to_world.z, to_world.offset})
    hash = hash_of_words(row + Vec3d{}, hash);  // -0 becomes 0
  const auto next = static_cast<Index>(placed_.size());
  const Index twin = index_.find_or_note(hash, next, [&](Index i) {
    return placed_[i].to_world == to_world && have_one_surface(*placed_[i].object, object);
  });
  if (twin == next) {
    placed_.push_back({.object = &object, .to_world = to_world, .hidden_from = hidden_from});
    return hidden_from;
  }
  const std::uint32_t seen_earlier = all_ray_kinds & ~placed_[twin].hidden_from;
  placed_[twin].hidden_from &= hidden_from;
  return hidden_from | seen_earlier;
}

}  // namespace wfrt
