#include "wavefront/plan.h"

#include <algorithm>

#include "core/function/opcode.h"
#include "core/intersect/primitive.h"
#include "core/scene/pattern_parameters.h"
#include "core/shading/camera_interiors.h"

namespace wfrt {
namespace {

template <class T, class Test>
bool any_of(Span<T> records, Test test) {
  return std::any_of(records.begin(), records.end(), test);
}

bool any_material_has(const SceneView& scene, std::uint32_t flags) {
  return any_of(scene.materials, [&](const Material& material) { return (material.flags & flags) != 0; });
}

bool has_part_textures(const SceneView& scene) {
  return any_of(scene.geometry.triangle_runs, [](const TriangleRun& run) { return run.textures != no_index; }) ||
         any_of(scene.geometry.solids, [](const Solid& solid) { return solid.shape.kind == ShapeKind::blob; });
}

bool has_patterns(const SceneView& scene) {
  return any_of(scene.texturing.textures, [](const Texture& texture) { return !texture.plain(); });
}

ShadingSwitches switches_of(const SceneView& scene, const RenderOptions& options) {
  const int quality = options.quality;
  return {.lit = quality >= 2,
          .transmission = quality >= 6,
          .reflection = quality >= 8,
          .bumps = quality >= 8,
          .fog = quality >= 9 && !(scene.fogs.empty() && scene.rainbows.empty()),
          .media = quality >= 9 && any_of(scene.interiors, [](const Interior& in) { return in.media.count > 0; }),
          .dispersion = any_of(scene.interiors, [](const Interior& interior) { return interior.dispersion != 1; }),
          .radiosity = quality >= 9 && scene.settings.radiosity.enabled,
          .alpha = options.alpha,
          .patterns =
              has_patterns(scene) || any_material_has(scene, cutaway_textures) ||
              any_of(scene.geometry.solids, [](const Solid& solid) { return solid.shape.kind == ShapeKind::blob; })};
}

bool filters(const SceneView& scene, const Material& material) {
  return occlusion_by(scene, material) == Occlusion::filtered;
}

// Whether what a surface lets pass may differ from point to point.
bool has_patterned_filters(const SceneView& scene) {
  return has_part_textures(scene) || any_of(scene.materials, [&](const Material& material) {
           return filters(scene, material) && !is_uniform_filter(scene, material);
         });
}

ShadowNeeds shadow_needs_of(const SceneView& scene) {
  if (!any_of(scene.materials, [&](const Material& material) { return filters(scene, material); })) return {};
  return {.translucent = true,
          .detailed = !scene.geometry.instances.empty() || has_patterned_filters(scene),
          .interiors = any_of(scene.interiors, [](const Interior& interior) {
            return interior.fade_power > 0 && interior.fade_distance > 0;
          })};
}

// Whether a kernel with feature::patterns alone cannot evaluate it.
bool is_nested(const SceneView& scene, const Pattern& pattern) {
  constexpr PatternKind kinds[] = {PatternKind::density_file,  PatternKind::fractal,      PatternKind::function,
                                   PatternKind::image_pattern, PatternKind::pavement,     PatternKind::pigment_pattern,
                                   PatternKind::tiling,        PatternKind::material_map, PatternKind::object,
                                   PatternKind::average,       PatternKind::image,        PatternKind::uv_mapping};
  const bool has_children = pattern.entries.count != 0 && (pattern.flags & (has_colour_map | has_slope_map)) == 0;
  return has_children || std::find(std::begin(kinds), std::end(kinds), pattern.kind) != std::end(kinds) ||
         any_of(scene.functions.code,
                [](const Instruction& step) { return step.op == Opcode::pattern || step.op == Opcode::pigment; });
}

Features features_of(const SceneView& scene, const RenderPlan& plan) {
  Features features = 0;
  const auto need = [&](Features feature, bool needed) { features |= needed ? feature : 0; };
  need(feature::instances, !scene.geometry.instances.empty());
  for (const Solid& solid : scene.geometry.solids) {
    need(feature::simple_solids, true);
    if (!is_simple(solid.shape.kind))
      need(solid.shape.kind == ShapeKind::isosurface ? feature::isosurfaces : feature::complex_solids, true);
  }
  need(feature::patterns, !scene.texturing.patterns.empty() || has_patterns(scene) || !scene.texturing.noise.empty());
  need(feature::patterns | feature::nested_textures,
       any_of(scene.texturing.patterns, [&](const Pattern& pattern) { return is_nested(scene, pattern); }) ||
           any_material_has(scene, needs_uv));
  need(feature::patterns | feature::part_textures,
       has_part_textures(scene) || any_material_has(scene, cutaway_textures) ||
           any_of(scene.materials, [](const Material& material) { return material.interior_texture != no_index; }));
  const bool patterned_filters = has_patterned_filters(scene);
  for (const PlannedLight& light : plan.lights) {
    need(feature::translucent_shadows, light.casts_shadows && light.needs.translucent);
    need(feature::patterned_shadows, light.casts_shadows && light.needs.detailed && patterned_filters);
    need(feature::textured_shadows,
         light.needs.fog || (light.casts_shadows &&
                             (light.needs.detailed || light.needs.interiors || light.projected_through != no_index)));
  }
  need(feature::fog, plan.switches.fog);
  need(feature::radiosity, plan.needs_path_extras);
  need(feature::curved_camera, !plan.settings.camera.flat());
  need(feature::media, plan.switches.media);
  need(feature::subsurface, plan.settings.subsurface.enabled);
  need(feature::dispersion, plan.switches.dispersion);
  need(feature::photons, !plan.photons.shots.empty());
  need(feature::mesh_camera, plan.settings.camera.projection == Projection::mesh);
  return features;
}

PointTree tree_over_uvs(Span<CameraFace> faces) {
  std::vector<ItemSphere> circles;
  for (const CameraFace& face : faces) {
    Bounds3f box;
    for (const Vec2f& uv : face.uvs) box.add(Vec3f{uv.x, uv.y, 0});
    circles.push_back({box.centre(), length(box.size()) / 2});
  }
  return build_point_tree(circles);
}

Index pixel_samples_of(const Camera& camera, const RenderOptions& options) {
  if (camera.projection == Projection::mesh) return camera.mesh.rays;
  return static_cast<Index>(max(square(options.samples), camera.blurred() ? camera.blur_samples : 1));
}

// How many of a pixel's rays can be counted on to share out an area light.
Index sharing_samples(const RenderPlan& plan) {
  constexpr Index usual_blur_samples = 8, usual_square_samples = 5;
  if (plan.settings.camera.blurred()) return min(plan.pixel_samples, usual_blur_samples);
  const auto& aa = plan.options.anti_aliasing;
  if (!aa) return 1;
  return aa->method == 2 ? usual_square_samples : static_cast<Index>(square(aa->depth));
}

}  // namespace

RenderPlan::RenderPlan(const SceneView& as_read, const RenderOptions& render_options) : options(render_options) {
  const SceneView view = as_asked(as_read, options);
  settings = view.settings;
  switches = switches_of(view, options);
  pixel_samples = pixel_samples_of(settings.camera, options);
  // As in POV-Ray, the samples of focal blur take the place of anti-aliasing.
  if (settings.camera.blurred() || options.sample_range) options.anti_aliasing.reset();
  if (settings.camera.projection == Projection::mesh) {
    options.anti_aliasing.reset();
    options.samples = static_cast<int>(pixel_samples);  // a row of them, within the pixel
    if (settings.camera.mesh.distribution == FaceDistribution::by_uv) camera_faces = tree_over_uvs(view.camera_faces);
  }
  const bool samples_given = options.samples > 1 || options.sample_range;
  adaptive_blur = settings.camera.blurred() && settings.camera.blur_variance > 0 &&
                  pixel_samples > least_blur_samples && !samples_given;

  transmits = any_material_has(view, translucent_material);
  scatters = switches.media && any_of(view.media, [](const Medium& medium) { return is_nonzero(medium.scattering); });
  bool object_media = false;
  for (Index n = 0; n < view.interiors.size(); ++n) {
    const Interior& interior = view.interiors[n];
    object_media = object_media || (switches.media && interior.media.count > 0 && n != settings.atmosphere);
    if (switches.dispersion) rays_per_bounce = max(rays_per_bounce, interior.dispersion_samples);
  }
  if (settings.refraction == RefractionRule::interiors && (any_of(view.interiors, affects_light) || switches.fog)) {
    camera_interiors = interiors_about(as_read, settings.camera.location);
    constexpr Index usual_nesting = 3;
    capacities.interiors = static_cast<Index>(camera_interiors.size()) + (transmits ? usual_nesting : 0);
  }

  const Span<Finish> finishes = view.texturing.finishes;
  settings.subsurface.enabled = settings.subsurface.enabled && options.quality >= 9 &&
                                any_of(finishes, [](const Finish& finish) { return is_nonzero(finish.translucency); });
  needs_path_extras =
      switches.radiosity || any_of(finishes, [](const Finish& finish) { return finish.reflection_exponent != 1; });
  reflects = any_of(finishes, [](const Finish& finish) { return finish.reflects(); });
  capacities.bounces = (reflects ? 1 : 0) + (transmits ? 1 : 0) + (switches.radiosity ? 1 : 0);
  for (const TextureProgram& program : view.texturing.programs)
    capacities.layers = max(capacities.layers, program.pattern != no_index ? 2 : program.layers.count);

  const ShadowNeeds needs = shadow_needs_of(view);
  const bool any_shadow = any_of(
      view.materials, [&](const Material& material) { return occlusion_by(view, material) != Occlusion::clear; });
  for (Light light : !switches.lit ? Span<Light>{} : view.lights) {
    if (options.quality < 5) light.area = {};
    ShadowNeeds own = needs;
    if (switches.fog && light.dimmed_by_fog) own.fog = own.interiors = true;
    if (switches.media && settings.atmosphere != no_index && light.dimmed_by_fog && light.lights_media)
      own.atmosphere = own.fog = own.interiors = true;
    if (object_media && own.translucent) own.media = own.interiors = true;
    const bool shadows = options.quality >= 4 && (any_shadow || light.projected_through != no_index);
    const PlannedLight& planned =
        lights.emplace_back(plan_light(light, static_cast<Index>(lights.size()), shadows, own));
    if (!planned.is_area()) continue;
    const AreaPlan whole = area_tables.plan_dense(planned.area);
    area_lights.push_back({.light = planned.number,
                           .dense = whole,
                           .sparse = area_tables.plan_sparse(planned.area, whole, sharing_samples(*this))});
  }
  if (options.quality >= 9) photons = plan_photons(view, lights);
  for (const PhotonShot& shot : photons.shots) {
    lights[shot.light].needs.photons = true;
    if (any_of(view.interiors, affects_light)) capacities.interiors = max(capacities.interiors, shot.interiors.count);
  }
  features = features_of(view, *this);
}

int RenderPlan::batch_margin() const {
  constexpr int block_alignment = 6;  // up to 3 pixels on each side, to reach whole blocks of 4 x 4
  return adaptive_blur ? block_alignment : options.anti_aliasing ? 2 : 0;
}

double expected_rays(const SceneView& as_read, const RenderOptions& options) {
  const SceneView view = as_asked(as_read, options);
  constexpr double gather_rays = 4;  // for each pixel, in a picture of usual size
  double per_sample = view.settings.radiosity.enabled ? 1 + gather_rays : 1;
  for (const Light& light : view.lights) per_sample += light.area.points();
  return per_sample * options.width * options.height * pixel_samples_of(view.settings.camera, options) *
         (options.anti_aliasing ? 2 : 1);
}

}  // namespace wfrt
