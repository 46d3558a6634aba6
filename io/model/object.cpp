#include "io/model/object.h"

#include "io/function/function.h"

namespace wfrt {
namespace {

double objects_in(const Object& object) {
  const auto count = [](const std::optional<Object>& attached) { return attached ? attached->compound()->objects : 0; };
  double objects = object.compound() != nullptr ? object.compound()->objects : 1;
  if (object.clip_and_bound) objects += count(object.clip_and_bound->clip);
  if (const LightModel* light = object.light()) objects += count(light->looks_like) + count(light->projected_through);
  return objects;
}

bool bends_or_fades(const Object& object) {
  if (object.interior && (affects_light(object.interior->interior) || !object.interior->media.empty())) return true;
  return object.binding.texture && finish_interior(object.binding.texture) != nullptr;
}

}  // namespace

SharedInterior transformed(const SharedInterior& interior, const Affine3d& map) {
  if (!interior || interior->media.empty()) return interior;
  InteriorModel moved = *interior;
  for (MediumModel& medium : moved.media) medium.placement = medium.placement.then(map);
  return std::make_shared<const InteriorModel>(std::move(moved));
}

Affine3d TextureBinding::placement(const Affine3d& transform) const {
  if (!earlier) return transform;
  return *earlier == transform ? Affine3d{} : earlier->inverse().then(transform);
}

void Object::apply(const Affine3d& map) {
  transform = transform.then(map);
  if (!clip_and_bound) return;
  ClipAndBound moved = *clip_and_bound;
  if (moved.clip) moved.clip->apply(map);
  if (moved.bound) moved.bound->apply(map);
  clip_and_bound = std::make_shared<const ClipAndBound>(std::move(moved));
}

TextureBinding Object::bind(TextureModel texture) const {
  const bool placed = texture && !(transform == Affine3d{});
  return {std::move(texture), placed ? std::make_shared<const Affine3d>(transform) : nullptr};
}

TextureModel Object::placed_texture(const TextureBinding& of) const {
  if (!of.texture || (flags & uv_mapped) != 0 || is_uniform(of.texture)) return of.texture;
  const Affine3d map = of.placement(transform);
  return map == Affine3d{} ? of.texture : transformed(of.texture, map);
}

const Compound* Object::compound() const {
  const auto* held = std::get_if<SharedCompound>(&body);
  return held != nullptr ? held->get() : nullptr;
}

const Mesh* Object::mesh() const {
  const auto* held = std::get_if<SharedMesh>(&body);
  return held != nullptr ? held->get() : nullptr;
}

const LightModel* Object::light() const {
  const auto* held = std::get_if<SharedLight>(&body);
  return held != nullptr ? held->get() : nullptr;
}

void LightModel::apply(const Affine3d& map) {
  light.position = map.point(light.position);
  point_at = map.point(point_at);
  for (Vec3f* axis : {&light.area.axis_a, &light.area.axis_b, &light.area.axis_c})
    *axis = narrow(map.vector(widen(*axis)));
  if (looks_like) looks_like->apply(map);
  if (projected_through) projected_through->apply(map);
}

int function_depth_of(const Object& object) {
  int depth = object.compound() != nullptr ? object.compound()->function_depth : 0;
  if (const auto* shape = std::get_if<ShapeModel>(&object.body);
      shape != nullptr && shape->kind() == ShapeKind::isosurface)
    depth = shape->packed()->functions.front().model->depth;
  return object.clip_and_bound && object.clip_and_bound->clip
             ? max(depth, object.clip_and_bound->clip->compound()->function_depth)
             : depth;
}

Compound::Compound(Combination how, std::vector<Object> of, LightGrouping lights)
    : combination(how), grouping(lights), parts(std::move(of)), extent(Extent::of_none(how)) {
  for (const Object& part : parts) {
    const Compound* inner = part.compound();
    if (part.light() == nullptr) extent.combine(how, extent_of(part));
    objects += objects_in(part);
    function_depth = max(function_depth, function_depth_of(part));
    cost += how == Combination::union_ ? memory_cost(part) : memory_cost_in_csg(part);
    if (inner != nullptr) depth = max(depth, inner->depth + 1);
    needs_scene_space = needs_scene_space || part.light() != nullptr || bends_or_fades(part) ||
                        part.photon_spacing > 0 || (inner != nullptr && inner->needs_scene_space);
  }
  needs_scene_space = needs_scene_space || grouping != LightGrouping::none;
}

// A loop can nest compounds deeper than the stack, so the outermost destructor frees the others' parts one by one.
Compound::~Compound() {
  thread_local std::vector<std::vector<Object>>* waiting = nullptr;
  if (waiting != nullptr) {
    waiting->push_back(std::move(parts));
    return;
  }
  std::vector<std::vector<Object>> lists;
  waiting = &lists;
  parts.clear();
  while (!lists.empty()) {
    const std::vector<Object> freed = std::move(lists.back());
    lists.pop_back();
  }
  waiting = nullptr;
}

Extent extent_of_leaf(const Object::Body& body, const Affine3d& to_world) {
  Extent extent;
  if (const auto* shape = std::get_if<ShapeModel>(&body)) {
    extent = {shape->surface_bounds(to_world), shape->inside_bounds(to_world), shape->outside_bounds(to_world)};
  } else if (const auto* triangle = std::get_if<TriangleModel>(&body)) {
    for (const Vec3d& corner : triangle->corners) extent.surface.add(to_world.point(corner));
  } else if (const auto* mesh = std::get_if<SharedMesh>(&body)) {
    extent.surface = transformed((*mesh)->bounds, to_world);
    if ((*mesh)->inside_vector) extent.inside = extent.surface;
  }
  return extent;
}

bool is_patch(const Object::Body& body) {
  if (const auto* shape = std::get_if<ShapeModel>(&body)) {
    return shape->packed() != nullptr && shape->packed()->inside_bounds.empty() && !shape->packed()->bounds.empty();
  }
  if (const auto* mesh = std::get_if<SharedMesh>(&body)) return !(*mesh)->inside_vector;
  return std::holds_alternative<TriangleModel>(body);
}

Extent extent_of(const Object& object) {
  const Compound* compound = object.compound();
  Extent extent =
      compound != nullptr ? compound->extent.placed(object.transform) : extent_of_leaf(object.body, object.transform);
  if (object.inverted && !is_patch(object.body)) extent = extent.inverted();
  if (object.clip_and_bound && object.clip_and_bound->clip) {
    Extent clip = extent_of(*object.clip_and_bound->clip);
    clip.surface = {};
    extent.combine(Combination::intersection, clip);
  }
  if (object.clip_and_bound && object.clip_and_bound->bound && !is_bounded(extent.surface)) {
    extent.surface = Extent::common(extent.surface, extent_of(*object.clip_and_bound->bound).inside);
  }
  return extent;
}

double memory_cost(const Object& object) {
  if ((object.clip_and_bound && object.clip_and_bound->clip) || object.inverted || object.light() != nullptr)
    return memory_cost_in_csg(object);
  if (const Compound* compound = object.compound()) return compound->cost;
  if (const Mesh* mesh = object.mesh()) return static_cast<double>(mesh->faces.size()) + 1;
  const auto* shape = std::get_if<ShapeModel>(&object.body);
  return shape == nullptr || shape->kind() == ShapeKind::sphere ? 2 : solid_cost;
}

double memory_cost_in_csg(const Object& object) { return solid_cost * objects_in(object); }

}  // namespace wfrt
