#include "api/engine/exposure.h"

#include <vector>

namespace wfrt {
namespace {

constexpr int side = 40;

class Meter : public PixelSink {
 public:
  void put(const Rect& rect, const Pixel* pixels) override {
    for (int y = 0; y < rect.height; ++y)
      for (int x = 0; x < rect.width; ++x)
        colours[(rect.y + y) * side + rect.x + x] = pixels[y * rect.width + x].colour;
  }

  std::vector<Rgb> colours{side * side};
};

}  // namespace

float metered_exposure(PreparedScene& scene, const RenderOptions& options, RenderStats& stats) {
  RenderOptions small{.width = side,
                      .height = side,
                      .alpha = options.alpha,
                      .quality = options.quality,
                      .threads = options.threads,
                      .settings = options.settings,
                      .lights = options.lights,
                      .cancel = options.cancel};
  Settings& settings = *small.settings;
  settings.camera.lens_radius = settings.look.occlusion_reach = settings.look.outline_width = 0;
  settings.look.floor = {};
  const auto render = [&](bool radiosity, float exposure) {
    settings.radiosity.enabled = radiosity;
    settings.look.exposure = exposure;
    Meter meter;
    const RenderStats own = scene.render(small, meter);
    stats.transfer_seconds += own.transfer_seconds;
    stats.build_seconds += own.build_seconds;
    stats.trace_seconds += own.trace_seconds;
    return meter.colours;
  };
  const std::vector<Rgb> plain = render(false, 1), unlit = render(true, 0), lit = render(true, 1);

  // Light is linear in the exposure, but the levels of a file are not.
  const float power = settings.output.srgb ? settings.output.gamma / 2.2F : 1;
  const auto level = [&](Rgb colour) { return luminance(fast_pow(min(max(colour, Rgb{}), white()), power)); };
  float low = 0, high = 1;
  for (int step = 0; step < 12; ++step) {
    const float middle = (low + high) / 2;
    double excess = 0;
    for (std::size_t i = 0; i < plain.size(); ++i) excess += level(mix(unlit[i], lit[i], middle)) - level(plain[i]);
    (excess > 0 ? high : low) = middle;
  }
  constexpr float least = 0.25F;  // a scene that only its sky or its glow lights is black without radiosity
  return plain == unlit ? 1 : max(high, least);
}

}  // namespace wfrt
