#include "io/flatten/scene_assembler.h"

#include <algorithm>
#include <deque>

#include "io/flatten/flattener.h"
#include "io/flatten/media_builder.h"
#include "io/flatten/recoloured_materials.h"
#include "io/flatten/scene_space.h"
#include "io/model/texture_parts.h"

namespace wfrt {
namespace {

// An object that waits for the scene's origin, after this many of the simple ones.
struct WaitingObject {
  Object object;
  TextureModel default_texture;
  std::size_t spheres, cylinders, triangles;
};

template <class Form>
struct WaitingBulk : Bulk<Form> {
  Index material;  // but for the colour
};

ShapeModel shape_of_form(const SphereModel& sphere) { return {sphere}; }
ShapeModel shape_of_form(const CylinderModel& cylinder) {
  const std::uint16_t flags = cylinder.open ? open_shape : 0;
  return {ConeModel{cylinder.base, cylinder.radius, cylinder.cap, cylinder.radius}, flags};
}

SimpleSphere simple_form(const SphereModel& sphere, Index material) {
  return {{sphere.centre, std::abs(sphere.radius)}, material};
}
SimpleCylinder simple_form(const CylinderModel& cylinder, Index material) {
  return {cylinder.base, cylinder.cap, std::abs(cylinder.radius), material, !cylinder.open};
}

template <class Form>
std::size_t total_count(const std::vector<WaitingBulk<Form>>& bulks) {
  std::size_t count = 0;
  for (const Bulk<Form>& bulk : bulks) count += bulk.count;
  return count;
}

// A multiple of a power of two, so that round coordinates stay exact, and zero unless the camera is far from zero
// compared with what it sees.
Vec3d origin_near(Vec3d eye, std::vector<double> distances) {
  if (distances.empty()) return {};
  const auto near = distances.begin() + static_cast<std::ptrdiff_t>(distances.size() / 4);
  std::nth_element(distances.begin(), near, distances.end());
  if (!(*near > 0)) return {};
  const double step = std::exp2(std::ceil(std::log2(*near)) + 3);
  return Vec3d{std::round(eye.x / step), std::round(eye.y / step), std::round(eye.z / step)} * step + Vec3d{};
}

}  // namespace

class SceneAssembler::State {
 public:
  State(Diagnostics& diagnostics, bool quick_colours)
      : textures(scene, diagnostics, quick_colours), materials_(scene, textures, diagnostics) {}

  void add(Object object, const std::function<SourceLocation()>& blame) {
    if (add_simple(object)) return;
    if (const double cost = memory_cost(object); cost > highest_cost_ && blame) {
      highest_cost_ = 2 * cost;
      costliest_location_ = blame();
    }
    waiting_.push_back({std::move(object), default_texture, spheres_.size(), cylinders_.size(), triangles_.size()});
  }

  template <class Form>
  void add(Bulk<Form> bulk, std::vector<WaitingBulk<Form>>& waiting) {
    if (bulk.count == 0) return;
    const auto object_at = [&](std::size_t i, const Rgbft& colour) {
      Object object{shape_of_form(bulk.form(i))};
      object.set_texture(with_pigment(bulk.texture, {.colour = colour}));
      object.interior = bulk.interior;
      return object;
    };
    const Object first = object_at(0, {});
    bulk_cost_ += memory_cost(first) * static_cast<double>(bulk.count);
    if (bulk_cost_ > max_scene_cost) fail_too_large({});
    if (has_simple_material(first, first.binding.texture) && !bulk.texture->below) {
      const Index material = simple_material(first, first.binding.texture);
      waiting.push_back({std::move(bulk), material});
    } else {
      for (std::size_t i = 0; i < bulk.count; ++i) add(object_at(i, bulk.colour(i)), {});
    }
  }

  void flatten() {
    Settings& settings = scene.settings;
    const Vec3d eye = settings.staging.framed ? any_point() : settings.camera.location;
    const std::vector<double> distances = sample_distances(eye);
    if (settings.staging.studio) settings.scale = studio_scale(distances);
    settings.origin = origin_near(eye, distances) * settings.scale;
    settings.camera = to_scene_space(settings.camera, settings);
    // A camera that frames the objects is within none of them, yet near enough for single precision.
    if (settings.staging.framed) settings.camera = {.location = Vec3d::all(1e8)};
    for (Light& light : scene.lights) light.position = to_scene_space(light.position, settings);
    if (!atmosphere.empty()) {
      const Range media = add_media(textures, atmosphere, to_scene_space(settings));
      settings.atmosphere = append(scene.interiors, {.hollow = 1, .media = media});
    }

    std::vector<const Object*> roots;
    roots.reserve(waiting_.size());
    for (const WaitingObject& waiting : waiting_) roots.push_back(&waiting.object);
    const InstancingPlan plan(roots);
    if (!(plan.cost() + bulk_cost_ <= max_scene_cost)) fail_too_large(costliest_location_);

    Flattener flattener(scene, materials_, plan, costliest_location_);
    const std::size_t spheres = spheres_.size(), cylinders = cylinders_.size(), triangles = triangles_.size();
    flattener.top_group().reserve(spheres + total_count(bulk_spheres), cylinders + total_count(bulk_cylinders),
                                  triangles);
    const auto drain = [&](auto& simple, std::size_t left) {
      for (; simple.size() > left; simple.pop_front()) flattener.add(simple.front());
    };
    for (const WaitingObject& waiting : waiting_) {
      drain(spheres_, spheres - waiting.spheres);
      drain(cylinders_, cylinders - waiting.cylinders);
      drain(triangles_, triangles - waiting.triangles);
      flattener.add(waiting.object, waiting.default_texture);
    }
    drain(spheres_, 0);
    drain(cylinders_, 0);
    drain(triangles_, 0);
    flatten_bulks(flattener);
    flattener.finish();
    scale_lengths(scene);
    waiting_.clear();
  }

  Scene scene;
  TextureBuilder textures;
  TextureModel default_texture = plain_texture({}, {});
  std::vector<MediumModel> atmosphere;
  std::vector<WaitingBulk<SphereModel>> bulk_spheres;
  std::vector<WaitingBulk<CylinderModel>> bulk_cylinders;

 private:
  static bool has_simple_material(const Object& object, const TextureModel& texture) {
    return !(object.clip_and_bound || object.inverted || object.interior_binding.texture ||
             (object.flags & uv_mapped) != 0 || !is_uniform(texture) || object.photon_spacing > 0 ||
             (object.interior && !object.interior->media.empty()));
  }

  // Large scenes are mostly lone spheres, cylinders and triangles. They get their materials now and wait in a small
  // form.
  bool add_simple(const Object& object) {
    const TextureModel& texture = object.binding.texture ? object.binding.texture : default_texture;
    if (!has_simple_material(object, texture)) return false;
    if (const auto* triangle = std::get_if<TriangleModel>(&object.body)) {
      triangles_.push_back(
          simple_triangle(*triangle, object.transform, simple_material(object, texture), scene.geometry.normals));
      return true;
    }
    const auto keep = [&](auto simple, auto& list) {
      if (!simple) return false;
      simple->material = simple_material(object, texture);
      list.push_back(*simple);
      return true;
    };
    const auto* shape = std::get_if<ShapeModel>(&object.body);
    return shape != nullptr && (keep(simple_sphere(*shape, object.transform), spheres_) ||
                                keep(simple_cylinder(*shape, object.transform), cylinders_));
  }

  Index simple_material(const Object& object, const TextureModel& texture) {
    const bool bare =
        !object.interior && !object.unsupported && !object.hollow && object.hidden_from == 0 && object.flags == 0;
    auto& recent = recent_materials_[std::hash<TextureModel>{}(texture) % recent_materials_.size()];
    if (bare && recent.first == texture) return recent.second;
    const Index material =
        materials_.material(materials_.descend(materials_.begin(default_texture, {}), object, {}), false);
    // A translucent object needs an interior of its own.
    if (bare && (scene.materials[material].flags & translucent_material) == 0) recent = {texture, material};
    return material;
  }

  void flatten_bulks(Flattener& flattener) {
    const std::size_t count = total_count(bulk_spheres) + total_count(bulk_cylinders);
    if (count == 0) return;
    // Room that shared colours leave unused is never touched, and so takes no memory.
    scene.materials.reserve(scene.materials.size() + count);
    scene.texturing.textures.reserve(scene.texturing.textures.size() + count);
    RecolouredMaterials recoloured(scene);
    const auto drain = [&](auto& bulks) {
      for (const auto& bulk : bulks) {
        for (std::size_t i = 0; i < bulk.count; ++i)
          flattener.add(simple_form(bulk.form(i), recoloured.material(bulk.material, bulk.colour(i))));
      }
      bulks.clear();
    };
    drain(bulk_spheres);
    drain(bulk_cylinders);
  }

  Vec3d any_point() const {
    if (!spheres_.empty()) return spheres_.front().model.centre;
    if (!cylinders_.empty()) return cylinders_.front().base;
    for (const auto& bulk : bulk_spheres)
      if (bulk.count > 0) return bulk.form(0).centre;
    for (const auto& bulk : bulk_cylinders)
      if (bulk.count > 0) return bulk.form(0).base;
    if (!triangles_.empty()) return triangles_.front().corners[0];
    for (const WaitingObject& waiting : waiting_)
      if (const Bounds3d box = extent_of(waiting.object).surface; !box.empty() && box.finite()) return box.centre();
    return {};
  }

  // From the eye to the far side of some of the objects.
  std::vector<double> sample_distances(Vec3d eye) const {
    constexpr std::size_t samples = 256;
    const std::size_t stride = (spheres_.size() + cylinders_.size() + triangles_.size() + waiting_.size() +
                                total_count(bulk_spheres) + total_count(bulk_cylinders)) /
                                   samples +
                               1;
    std::vector<double> distances;
    const auto sample = [&](const auto& bulks, const auto& distance) {
      std::size_t i = 0;
      for (const auto& bulk : bulks) {
        for (; i < bulk.count; i += stride) distances.push_back(distance(bulk.form(i)));
        i -= bulk.count;
      }
    };
    sample(bulk_spheres, [&](const SphereModel& sphere) { return length(sphere.centre - eye) + sphere.radius; });
    sample(bulk_cylinders, [&](const CylinderModel& cylinder) { return length(cylinder.cap - eye); });
    for (std::size_t i = 0; i < spheres_.size(); i += stride)
      distances.push_back(length(spheres_[i].model.centre - eye) + spheres_[i].model.radius);
    for (std::size_t i = 0; i < cylinders_.size(); i += stride) distances.push_back(length(cylinders_[i].cap - eye));
    for (std::size_t i = 0; i < triangles_.size(); i += stride)
      distances.push_back(length(triangles_[i].corners[0] - eye));
    for (std::size_t i = 0; i < waiting_.size(); i += stride) {
      const Bounds3d box = extent_of(waiting_[i].object).surface;
      if (!box.empty() && box.finite()) distances.push_back(length(max(abs(box.low - eye), abs(box.high - eye))));
    }
    return distances;
  }

  MaterialBuilder materials_;
  std::array<std::pair<TextureModel, Index>, 61> recent_materials_;
  std::deque<SimpleSphere> spheres_;
  std::deque<SimpleCylinder> cylinders_;
  std::deque<SimpleTriangle> triangles_;
  std::deque<WaitingObject> waiting_;
  double highest_cost_ = 0, bulk_cost_ = 0;
  SourceLocation costliest_location_;
};

SceneAssembler::SceneAssembler(Diagnostics& diagnostics, bool quick_colours)
    : state_(std::make_unique<State>(diagnostics, quick_colours)) {}
SceneAssembler::~SceneAssembler() = default;

Scene& SceneAssembler::scene() { return state_->scene; }
TextureBuilder& SceneAssembler::textures() { return state_->textures; }

void SceneAssembler::set_default_texture(const TextureModel& texture) {
  if (texture != state_->default_texture) state_->default_texture = texture;
}

void SceneAssembler::add(Object object, const std::function<SourceLocation()>& blame) {
  state_->add(std::move(object), blame);
}
void SceneAssembler::add(Bulk<SphereModel> spheres) { state_->add(std::move(spheres), state_->bulk_spheres); }
void SceneAssembler::add(Bulk<CylinderModel> cylinders) { state_->add(std::move(cylinders), state_->bulk_cylinders); }
void SceneAssembler::add(const Light& light) { state_->scene.lights.push_back(light); }
void SceneAssembler::add(MediumModel medium) { state_->atmosphere.push_back(std::move(medium)); }

Scene SceneAssembler::finish() {
  state_->flatten();
  return std::move(state_->scene);
}

}  // namespace wfrt
