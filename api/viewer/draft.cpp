#include "api/viewer/draft.h"

namespace wfrt {
namespace {

// A move may have to wait for the picture in hand and then for its own, and the browser needs time too.
constexpr double coarse_seconds = 0.025;
constexpr double least_coarse_pixels = 96 * 72;
// For the smallest pictures. It takes more than one hiccup of the machine to make drafts bare.
constexpr double tolerated_seconds = 0.06, most_lateness = 0.25;
constexpr int quality_without_radiosity = 8;

}  // namespace

Draft::Draft(const RenderOptions& directed, bool bare)
    : options(directed), lights_(directed.lights->begin(), directed.lights->end()) {
  Settings& settings = *options.settings;
  Radiosity& radiosity = settings.radiosity;
  much_faster = bare || options.samples > 1 || settings.camera.blurred() || settings.photons.enabled ||
                radiosity.enabled || settings.subsurface.enabled;
  for (Light& light : lights_) much_faster |= std::exchange(light.area, {}).points() > 1;
  options.lights = Span<Light>{lights_.data(), static_cast<Index>(lights_.size())};
  options.samples = 1;
  options.anti_aliasing.reset();
  settings.camera.blur_samples = 0;
  settings.photons.enabled = false;
  settings.subsurface.diffusion_samples = settings.subsurface.single_samples = 4;
  // --gi keeps the exposure, so it can go. A scene's own radiosity may be all the light that it has.
  if (std::exchange(settings.look.metered, false)) radiosity.enabled = false;
  radiosity.count = radiosity.recursion_limit = 1;
  radiosity.error_bound = Radiosity().error_bound;
  radiosity.minimum_reuse = Radiosity().minimum_reuse;
  if (bare) options.quality = min(options.quality, quality_without_radiosity);
}

// It shrinks in steps, since a size that changes with each picture makes edges swim.
PictureSize Pacer::coarse_size(PictureSize full) const {
  const double needed = std::sqrt(1.0 * full.width * full.height / pixels_);
  const double shrink = std::exp2(std::ceil(3 * std::log2(max(needed, 1.0))) / 3);
  const auto side = [&](int pixels) { return max(static_cast<int>(std::lround(pixels / shrink)), 1); };
  return {side(full.width), side(full.height)};
}

void Pacer::record(PictureSize size, double seconds) {
  if (pixels_ == least_coarse_pixels) lateness_ = max(lateness_ + seconds - tolerated_seconds, 0.0);
  bare_ = bare_ || lateness_ > most_lateness;
  const double affordable = 1.0 * size.width * size.height * coarse_seconds / seconds;
  pixels_ = max(min(affordable, 4 * pixels_), least_coarse_pixels);
}

}  // namespace wfrt
