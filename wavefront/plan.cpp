#include "wavefront/plan.h"

#include <algorithm>

#include "core/surface.h"
#include "wavefront/stages/refine.h"

namespace wfrt {
namespace {

// POV-Ray halves a range of grid points `depth` times, or until it spans one step, and takes the mean of its two ends.
void add_split_weights(std::vector<float>& weights, int low, int high, int depth, float share) {
  if (high - low <= 1 || depth == 0) {
    weights[low] += share / 2;
    weights[high] += share / 2;
    return;
  }
  add_split_weights(weights, low, (low + high) / 2, depth - 1, share / 2);
  add_split_weights(weights, (low + high + 1) / 2, high, depth - 1, share / 2);
}

std::vector<float> axis_weights(int count, int depth) {
  std::vector<float> weights(count);
  add_split_weights(weights, 0, count - 1, depth, 1);
  return weights;
}

// Lists the points that an adaptive light always traces first, and then the rest.
LightPlan plan_light(const Light& light, std::vector<AreaSample>& samples) {
  LightPlan plan{light};
  const LightArea& area = light.area;
  if (area.points() == 1) return plan;
  plan.samples = {static_cast<Index>(samples.size()), static_cast<Index>(area.points())};
  const auto along_a = axis_weights(area.count_a, -1), along_b = axis_weights(area.count_b, -1);
  const auto first_a = axis_weights(area.count_a, area.adaptive), first_b = axis_weights(area.count_b, area.adaptive);
  plan.first_weight = 0;
  for (const bool first : {true, false}) {
    for (int n = 0; n < area.points(); ++n) {
      const int i = n % area.count_a, j = n / area.count_a % area.count_b, k = n / area.count_a / area.count_b;
      if ((first_a[i] > 0 && first_b[j] > 0) != first) continue;
      const float weight = area.count_c > 1 ? 1.0F / static_cast<float>(area.points()) : along_a[i] * along_b[j];
      samples.push_back({convert<float>(Vec3<int>{i, j, k}), weight});
      plan.first_samples += first ? 1 : 0;
      plan.first_weight += first ? weight : 0;
    }
  }
  return plan;
}

template <class T, class Test>
bool any(Span<T> records, Test test) {
  return std::any_of(records.begin(), records.end(), test);
}

bool any_skin_has(const SceneView& scene, std::uint32_t flag) {
  return any(scene.skins, [&](const Skin& skin) { return (skin.flags & flag) != 0; });
}

// How many textures can show at one point.
Index most_textures(const SceneView& scene) {
  if (any_skin_has(scene, cutaway_textures) ||
      any(scene.geometry.solids, [](const Solid& s) { return s.shape.kind == ShapeKind::blob; })) {
    return max_texture_shares;
  }
  if (!any(scene.geometry.triangle_runs, [](const TriangleRun& run) { return run.textures != no_index; })) return 1;
  for (Index triangle = 0; triangle < scene.geometry.triangles.size(); ++triangle) {
    const Index3 corners = corner_textures(scene, triangle);
    if (!(corners == Index3::all(corners.x)) && !mix_as_colours(scene, corners)) return 3;
  }
  return 1;
}

Features features_of(const SceneView& scene, const RenderOptions& options) {
  const int quality = options.quality;
  const Radiosity& radiosity = scene.settings.radiosity;
  return {.lit = quality >= 2,
          .shadows = quality >= 4,
          .transmission = quality >= 6,
          .reflection = quality >= 8,
          .bumps = quality >= 8,
          .fog = quality >= 9 && !(scene.fogs.empty() && scene.rainbows.empty()),
          .radiosity = quality >= 9 && radiosity.enabled,
          .alpha = options.alpha,
          // The average over nearby pixels multiplies this about 60-fold.
          .survey_rays = blocks_for(static_cast<Index>(clamp(radiosity.count / 8, 32, 256))) * block_lanes};
}

}  // namespace

RenderPlan::RenderPlan(const SceneView& scene, const RenderOptions& render_options)
    : options(render_options), features(features_of(scene, options)), camera(scene.settings.camera) {
  blurred = camera.lens_radius != 0 && camera.blur_samples > 0;
  pixel_samples = static_cast<Index>(max(square(options.samples), blurred ? camera.blur_samples : 1));
  // As in POV-Ray, the samples of focal blur take the place of anti-aliasing.
  if (blurred) options.anti_aliasing.reset();
  for (const Index interior : scene.camera_interiors) {
    if (!camera_interiors.holds(interior)) camera_interiors = camera_interiors.crossed(interior);
  }

  for (Light light : features.lit ? scene.lights : Span<Light>{}) {
    if (options.quality < 5) light.area = {};
    lights.push_back(plan_light(light, area_samples));
  }

  for (const Texture& texture : scene.texturing.textures) {
    most_layers = max<Index>(most_layers, texture.most_layers);
    most_bounces = max<Index>(most_bounces, texture.most_bounces);
  }
  const Index blended = most_textures(scene);
  most_layers = min<Index>(most_layers * blended, max_layer_samples);
  most_bounces = min(most_bounces * blended, 2 * most_layers) + (features.radiosity ? most_layers : 0);
  most_gatherings = features.radiosity ? most_own_gatherings * most_layers : 0;

  const bool translucent = any_skin_has(scene, translucent_skin);
  const bool dense =
      any(scene.interiors, [](const Interior& interior) { return interior.ior != 1 || interior.fade_distance > 0; });
  needs_interiors = scene.settings.refraction == RefractionRule::interiors && (dense || features.fog) &&
                    (translucent || !scene.camera_interiors.empty());
  const auto& finishes = scene.texturing.finishes;
  needs_responses =
      features.radiosity || any(finishes, [](const Finish& finish) { return finish.reflection_exponent != 1; });

  const auto form_if = [](bool full) { return full ? Form::full : Form::lean; };
  trace_form = form_if(!has_lean_geometry(scene));
  shadow_form = form_if(trace_form == Form::full || (translucent && scene.settings.shadows != ShadowRule::opaque));
  features.patterns = any(scene.texturing.textures, [](const Texture& texture) { return !texture.plain(); });
  features.part_textures =
      blended > 1 || any(scene.geometry.triangle_runs, [](const TriangleRun& run) { return run.textures != no_index; });
  shade_form = form_if(features.patterns || features.part_textures || features.fog || features.radiosity ||
                       trace_form == Form::full || !scene.sky_pigments.empty() ||
                       any(finishes, [](const Finish& finish) { return finish.irid_turbulence != 0; }) ||
                       any(scene.skins, [](const Skin& skin) { return skin.interior_texture != no_index; }));
}

double RenderPlan::expected_rays() const {
  const auto per_sample = static_cast<double>(1 + lights.size() + area_samples.size() +
                                              (features.radiosity ? 2 * features.survey_rays : 0));
  return per_sample * options.width * options.height * pixel_samples * (options.anti_aliasing ? 2 : 1);
}

int RenderPlan::batch_margin() const {
  return features.radiosity ? 2 * (survey_radius + 1) : options.anti_aliasing ? 2 : 0;
}

std::size_t RenderPlan::bytes_per_ray() const {
  const std::size_t ray = sizeof(Ray) + sizeof(Path) + (needs_interiors ? sizeof(InteriorList) : 0) +
                          (needs_responses ? sizeof(Response) : 0);
  // The wave itself, and a pool with room to double.
  const std::size_t rays = ray * (1 + (most_bounces > 0 ? 3 * (most_bounces + 2) : 0));
  return rays + sizeof(Hit) + sizeof(LitPoint) + sizeof(Contact) + sizeof(Incidence) + sizeof(Shadowing) + sizeof(Rgb) +
         most_layers * (sizeof(LayerSample) + sizeof(LitLayer)) + most_bounces * sizeof(Bounce) +
         3 * sizeof(Gathering) * most_gatherings;
}

std::size_t RenderPlan::bytes_per_pixel() const {
  std::size_t bytes = sizeof(Film::Cell) + sizeof(Pixel) + (features.radiosity ? sizeof(Survey) : 0);
  if (!options.anti_aliasing) return bytes;
  bytes += sizeof(AaSample) + 2 * sizeof(Index);
  return options.anti_aliasing->method == 2
             ? bytes + sizeof(Film::Cell) + sizeof(Square) * (2 + options.anti_aliasing->depth / 2)
             : bytes;
}

}  // namespace wfrt
