#include "io/flatten/flattener.h"

#include <algorithm>

#include "io/flatten/half_spaces.h"
#include "io/flatten/object_probe.h"
#include "io/flatten/scene_space.h"

namespace wfrt {

Flattener::Flattener(Scene& scene, MaterialBuilder& materials, const InstancingPlan& plan, SourceLocation costliest)
    : scene_(scene),
      materials_(materials),
      plan_(plan),
      solids_(materials.textures(),
              [&materials](const TextureModel& texture) { return materials.add_texture(texture); }),
      unseen_solids_(materials.textures()),
      top_(scene),
      eye_(scene.settings.camera.location),
      costliest_(std::move(costliest)) {
  scene.geometry.groups.resize(1);
}

void Flattener::add(const Object& object, const TextureModel& default_texture) {
  const Affine3d to_scene = to_scene_space(scene_.settings);
  const std::size_t known = enclosures_.size();
  flatten(object, {to_scene, materials_.begin(default_texture, to_scene)}, top_);
  for (std::size_t i = known; i < enclosures_.size(); ++i)
    enclosures_[i].interior = materials_.interior_of(enclosures_[i].pending_interior);
}

void Flattener::add(SimpleSphere sphere) {
  sphere.model.centre = to_scene_space(sphere.model.centre, scene_.settings);
  sphere.model.radius *= scene_.settings.scale;
  if (distance_from(sphere, eye_) < 0) enclosures_.push_back({.interior = scene_.materials[sphere.material].interior});
  if (!needs_double(sphere, eye_)) return top_.add(sphere);
  add_solid(ShapeModel{sphere.model}, {}, sphere.material, {}, top_);
}

void Flattener::add(SimpleCylinder cylinder) {
  cylinder.base = to_scene_space(cylinder.base, scene_.settings);
  cylinder.cap = to_scene_space(cylinder.cap, scene_.settings);
  cylinder.radius *= scene_.settings.scale;
  if (distance_from(cylinder, eye_) < 0)
    enclosures_.push_back({.interior = scene_.materials[cylinder.material].interior});
  if (!needs_double(cylinder, eye_)) return top_.add(cylinder);
  const std::uint16_t flags = cylinder.capped ? 0 : open_shape;
  add_solid(ShapeModel{ConeModel{cylinder.base, cylinder.radius, cylinder.cap, cylinder.radius}, flags}, {},
            cylinder.material, {}, top_);
}

void Flattener::add(SimpleTriangle triangle) {
  for (Vec3d& corner : triangle.corners) corner = to_scene_space(corner, scene_.settings);
  top_.add(triangle);
}

void Flattener::finish() {
  auto& geometry = scene_.geometry;
  Group group = top_.commit();
  group.instances = {0, static_cast<Index>(geometry.instances.size())};
  for (const Instance& instance : geometry.instances) {
    group.bounds.add(conservative(transformed(geometry.groups[instance.group].bounds, instance.from_group)));
  }
  if (!group.bounds.empty() && !group.bounds.finite())
    throw SceneError(costliest_, "an object's coordinates are too large");
  geometry.groups[0] = group;
  geometry.vertices.emplace_back();
  find_camera_interiors();
}

void Flattener::flatten(const Object& object, const GraphicsState& graphics, GroupBuilder& group) {
  ObjectWalk<GraphicsState> walk;
  walk.push(object, graphics);
  walk.run([&](const Object& part, const GraphicsState& outer) { visit(part, outer, group, walk); });
}

void Flattener::visit(const Object& object, const GraphicsState& outer, GroupBuilder& group,
                      ObjectWalk<GraphicsState>& walk) {
  GraphicsState graphics = outer.enter(object, &materials_);
  if (const LightModel* light = object.light()) return add_light(*light, graphics, walk);
  const bool on_top = &group == &top_;
  const bool splits = object.compound() != nullptr && !needs_csg(object);
  const bool about_camera = on_top && may_hold_camera(object, outer.to_world);
  if (about_camera && !splits) enclosures_.push_back({&object, outer.to_world, graphics.inherited.pending_interior, 0});
  if (on_top && (plan_.shares(object) || (object.mesh() != nullptr && !needs_csg(object)))) {
    graphics.inherited.hidden_from = bodies_.add(object, graphics.to_world, graphics.inherited.hidden_from);
    if (graphics.inherited.hidden_from == all_ray_kinds) return spend(1);
  }
  if (on_top && !(about_camera && splits) && plan_.shares(object) && add_instance(object, graphics)) return;

  spend(splits || object.mesh() != nullptr ? 1 : memory_cost(object));
  if (needs_csg(object)) {
    for (const FoundLight& found :
         flatten_csg(scene_, solids_, materials_, object, outer.to_world, graphics, group.solids())) {
      add_light(*found.light, found.graphics, walk);
    }
  } else if (splits) {
    walk.push(object.compound()->parts, graphics);
  } else if (object.mesh() != nullptr) {
    add_mesh(object, graphics, group);
  } else if (const auto* triangle = std::get_if<TriangleModel>(&object.body)) {
    group.add(simple_triangle(*triangle, graphics.to_world, materials_.material(graphics.inherited, object.inverted),
                              scene_.geometry.normals));
  } else {
    add_shape(object, graphics, group);
  }
}

void Flattener::add_shape(const Object& object, const GraphicsState& graphics, GroupBuilder& group) {
  const auto& shape = std::get<ShapeModel>(object.body);
  const Index material = materials_.material(graphics.inherited, object.inverted, graphics.to_world,
                                             materials_.part_textures(object, graphics.inherited));
  const auto add_simple = [&](auto simple) {
    if (!simple || (&group == &top_ && needs_double(*simple, eye_))) return false;
    simple->material = material;
    group.add(*simple);
    return true;
  };
  const bool own_uv = (scene_.materials[material].flags & needs_uv) != 0 && has_own_uv(shape.kind());
  if (!own_uv &&
      (add_simple(simple_sphere(shape, graphics.to_world)) || add_simple(simple_cylinder(shape, graphics.to_world))))
    return;

  if (const auto* plane = std::get_if<PlaneModel>(&shape.form); plane != nullptr && &group == &top_) {
    const PlaneModel placed = transformed(*plane, graphics.to_world);
    scene_.geometry.planes.push_back({placed.normal, placed.distance, material});
    return;
  }
  add_solid(object.body, graphics, material, {}, group);
}

void Flattener::add_mesh(const Object& object, const GraphicsState& graphics, GroupBuilder& group) {
  const std::vector<Index> textures = materials_.part_textures(object, graphics.inherited);
  const Index material = materials_.material(graphics.inherited, object.inverted, graphics.to_world, textures);
  // A mesh that cannot be an instance still shares its triangles as a solid.
  if (&group == &top_ && plan_.shares(object)) return add_solid(object.body, graphics, material, textures, group);
  spend(memory_cost(object));
  group.add(*object.mesh(), graphics.to_world, material, textures);
}

void Flattener::add_solid(const Object::Body& body, const GraphicsState& graphics, Index material,
                          const std::vector<Index>& textures, GroupBuilder& group) {
  const Bounds3d bounds = graphics.limited(extent_of_leaf(body, graphics.to_world).surface);
  if (bounds.empty()) return;
  Solid solid = solids_.make(body, graphics.to_world, textures);
  solid.bounds = narrow(bounds);
  solid.material = material;
  if (is_bounded(bounds)) {
    group.solids().push_back(solid);
  } else {
    scene_.geometry.unbounded_solids.push_back(append(scene_.geometry.solids, solid));
  }
}

void Flattener::add_light(const LightModel& model, const GraphicsState& graphics, ObjectWalk<GraphicsState>& walk) {
  spend(solid_cost);
  LightModel placed{model.light, model.point_at};
  placed.apply(graphics.to_world);
  Light& light = placed.light;
  if (!(placed.point_at == light.position))
    light.axis = narrow(normalize(placed.point_at - light.position));
  else if (light.parallel || light.beam != Beam::all_round)
    light.colour = {};  // it points nowhere
  light.target_distance = static_cast<float>(length(placed.point_at - light.position));
  if (light.parallel && light.beam == Beam::spot) light.beam = Beam::all_round;  // each ray is on the axis
  light.group = graphics.inherited.light_group;
  if (model.projected_through)
    light.projected_through = add_unseen(unseen_solids_, *model.projected_through, graphics.to_world);
  scene_.lights.push_back(light);
  if (model.looks_like) walk.push(*model.looks_like, {graphics.to_world, graphics.inherited});
}

bool Flattener::add_instance(const Object& object, const GraphicsState& graphics) {
  const InheritedMaterial& inherited = graphics.inherited;
  const Index material = materials_.instance_material(inherited);
  const std::uint32_t flags = scene_.materials[material].flags;
  const Interior interior = materials_.resolved_interior(inherited);
  // Instances share their interiors, and their parts cannot swap an inherited texture for the inner one.
  if (affects_light(interior) && scene_.settings.refraction == RefractionRule::interiors) return false;
  if (inherited.inner.texture != nullptr && object.compound() != nullptr) return false;
  if (inherited.photon_spacing > 0) return false;  // its parts become targets, in scene space

  const std::uint32_t state =
      (inherited.default_texture ? 1 : 0) | (inherited.hollow ? 2 : 0) | (interior.hollow != 0 ? 4 : 0);
  const GroupKey key{shared_body(object),
                     {flags, inherited.hidden_from, inherited.asks_to_hide, state, hash_of_words(interior)}};
  auto group = groups_.find(key);
  if (group == groups_.end()) group = groups_.emplace(key, make_group(object, inherited)).first;
  spend(solid_cost);
  if (scene_.geometry.groups[group->second].bounds.empty()) return true;
  scene_.geometry.instances.push_back(
      {graphics.to_world.inverse(), narrow(graphics.to_world), group->second, material});
  return true;
}

Index Flattener::make_group(const Object& object, const InheritedMaterial& inherited) {
  GroupBuilder group(scene_);
  flatten(Object{object.body}, {.inherited = materials_.within_group(inherited)}, group);
  return append(scene_.geometry.groups, group.commit());
}

bool Flattener::may_hold_camera(const Object& object, const Affine3d& to_world) const {
  return !is_patch(object.body) && transformed(extent_of(object).inside, to_world).contains(eye_);
}

void Flattener::find_camera_interiors() {
  const bool matters = !scene_.fogs.empty() || !scene_.rainbows.empty() ||
                       std::any_of(scene_.interiors.begin(), scene_.interiors.end(), affects_light);
  if (!matters || scene_.settings.refraction != RefractionRule::interiors) return;
  auto& found = scene_.camera_interiors;
  for (const Enclosure& enclosure : enclosures_) {
    if (std::find(found.begin(), found.end(), enclosure.interior) != found.end()) continue;
    if (enclosure.object == nullptr || ObjectProbe(*enclosure.object, scene_.settings.noise_generator)
                                           .contains(enclosure.to_world.inverse().point(eye_))) {
      found.push_back(enclosure.interior);
    }
  }
}

// The plan has refused most scenes that are too large, but it cannot know which instances will be flattened after all.
void Flattener::spend(double cost) {
  spent_ += cost;
  if (spent_ > max_scene_cost) fail_too_large(costliest_);
}

}  // namespace wfrt
