#include "io/flatten/object_probe.h"

#include "core/intersect/csg.h"
#include "core/intersect/solid.h"
#include "core/shapes/shape.h"
#include "io/flatten/csg_flattener.h"
#include "io/flatten/host_scene.h"
#include "io/model/part_tree.h"

namespace wfrt {
namespace {

constexpr std::size_t bytes_a_solid = sizeof(Solid) + 2 * sizeof(CsgNode) + sizeof(PartNode);

// Then one probe serves all copies of the object.
bool is_probed_in_own_space(const Object& object) { return object.compound() != nullptr && !object.clip_and_bound; }

Affine3d to_probe(const Object& object) {
  return is_probed_in_own_space(object) ? object.transform.inverse() : Affine3d{};
}

}  // namespace

ObjectProbe::ObjectProbe(const Object& object, int noise_generator)
    : ObjectProbe(object, std::make_shared<HostScene>(noise_generator)) {}

ObjectProbe::ObjectProbe(const Object& object, std::shared_ptr<HostScene> host)
    : host_(std::move(host)), root_(add_unseen(host_->solids, object)) {
  host_->view = host_->scene.view();
  // Its solids come last, after those of any `object` patterns in its functions.
  const Span<Solid> solids = host_->view.geometry.solids;
  first_solid_ = solids.size();
  while (first_solid_ > 0 && solids[first_solid_ - 1].node >= root_) --first_solid_;
  Vector<Bounds3d> boxes;
  for (Index i = first_solid_; i < solids.size(); ++i) {
    const bool bounded = is_bounded(widen(solids[i].bounds));
    if (!bounded) unbounded_.push_back(i - first_solid_);
    boxes.push_back(bounded ? widen(solids[i].bounds) : Bounds3d{});
  }
  bounded_ = build_part_tree(boxes);
}

bool ObjectProbe::contains(Vec3d point) const { return node_contains(host_->view, root_, point, true); }

std::optional<ObjectProbe::Contact> ObjectProbe::trace(Vec3d origin, Vec3d direction, const Affine3d& to_parent) const {
  const SceneView& view = host_->view;
  direction = normalize(direction);
  // POV-Ray's range, so that a ray can start on the surface that the one before found.
  ShapeRay ray{to_parent.point(origin), to_parent.vector(direction), 1e-6, 1e7};
  Index nearest = no_index, part = 0;
  const auto test = [&](Index solid) {
    SolidQuery hit;
    intersect_solid(view, first_solid_ + solid, ray, true, hit);
    if (hit.found) {
      ray.t_max = hit.t;
      nearest = first_solid_ + solid;
      part = hit.part;
    }
  };
  for (const Index solid : unbounded_) test(solid);
  for_each_part_along(span_of(bounded_), ray, test);
  if (nearest == no_index) return std::nullopt;

  Solid solid = view.geometry.solids[nearest];
  solid.to_shape = to_parent.then(solid.to_shape);
  const Vec3d point = origin + direction * ray.t_max;
  Vec3d normal = solid.to_shape.transposed(solid_normals(view, solid, solid.to_shape.point(point), part, true).shading);
  for (Index node = solid.node; node != no_index; node = view.geometry.csg_nodes[node].parent) {
    if (view.geometry.csg_nodes[node].inverted) normal = -normal;
  }
  return Contact{point, normalize(normal)};
}

bool ProbeCache::contains(const SharedObject& object, Vec3d point, int noise_generator) {
  return probe_of(object, noise_generator).contains(to_probe(*object).point(point));
}

std::optional<ObjectProbe::Contact> ProbeCache::trace(const SharedObject& object, Vec3d origin, Vec3d direction,
                                                      int noise_generator) {
  return probe_of(object, noise_generator).trace(origin, direction, to_probe(*object));
}

const ObjectProbe& ProbeCache::probe_of(const SharedObject& object, int noise_generator) {
  if (!host_ || host_->scene.settings.noise_generator != noise_generator || is_mostly_dead()) {
    entries_.clear();
    host_ = std::make_shared<HostScene>(noise_generator);
  }
  const bool own_space = is_probed_in_own_space(*object);
  const std::shared_ptr<const void> model =
      own_space ? std::shared_ptr<const void>(std::get<SharedCompound>(object->body)) : object;
  const std::pair key{model.get(), object->inverted};
  if (const auto known = entries_.find(key); known != entries_.end()) return known->second.probe;

  Object probed = *object;
  if (own_space) probed.transform = {};
  const Vector<Solid>& solids = host_->scene.geometry.solids;
  const std::size_t before = solids.size();
  ObjectProbe probe(probed, host_);
  return entries_.emplace(key, Entry{model, (solids.size() - before) * bytes_a_solid, std::move(probe)})
      .first->second.probe;
}

// The scene's tables only grow. It is checked at sizes far enough apart that starting anew costs little in all.
bool ProbeCache::is_mostly_dead() {
  constexpr std::size_t slack = 4 << 20;
  const Scene& scene = host_->scene;
  const std::size_t bytes = scene.geometry.solids.size() * bytes_a_solid +
                            scene.geometry.triangles.size() * sizeof(Triangle) +
                            scene.shapes.words.size() * sizeof(ShapeWord);
  if (bytes < next_check_) return false;
  std::size_t live = host_->solids.bytes_in_use();
  for (const auto& entry : entries_) live += entry.second.model.expired() ? 0 : entry.second.bytes;
  const bool dead = bytes > 2 * live + slack;
  next_check_ = (dead ? live : bytes) * 3 / 2 + slack;
  return dead;
}

}  // namespace wfrt
