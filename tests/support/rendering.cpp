#include "tests/support/rendering.h"

#include <algorithm>
#include <set>

#include "backends/cpu_tbb/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"

namespace wfrt {
namespace {

class RenderingSink final : public PixelSink {
 public:
  explicit RenderingSink(Rendering& rendering) : rendering_(rendering) {}

  void put(const Rect& rect, const Pixel* pixels) override {
    for (int row = 0; row < rect.height; ++row) {
      std::copy_n(pixels + row * rect.width, rect.width,
                  &rendering_.pixels.at((rect.y + row) * rendering_.width + rect.x));
    }
  }

 private:
  Rendering& rendering_;
};

}  // namespace

Scene scene_from(const std::string& text, Dialect dialect) {
  ReadContext context;
  context.options.dialect = dialect;
  const char* head = dialect == Dialect::povray
                         ? "#version 3.7; global_settings { assumed_gamma 1 } #default { finish { ambient 0 } }\n"
                         : "";
  return read_pov_text(head + text, "test.pov", context);
}

Rendering render_with(PreparedScene& scene, const RenderOptions& options) {
  Rendering rendering{options.width, std::vector<Pixel>(options.width * options.height)};
  RenderingSink sink(rendering);
  rendering.stats = scene.render(options, sink);
  return rendering;
}

Rendering render_with(Backend& backend, const Scene& scene, const RenderOptions& options) {
  return render_with(*backend.prepare(scene, options), options);
}

std::unique_ptr<Backend> backend_named(const std::string& name) {
  return name == "cpu" ? make_cpu_backend() : name == "cuda" ? make_cuda_backend() : make_cuda_sim_backend();
}

Rendering render_on(const std::string& backend, const Scene& scene, const RenderOptions& options) {
  return render_with(*backend_named(backend), scene, options);
}

std::vector<std::string> test_backends() {
  if (list_gpus().gpus.empty()) return {"cpu", "cuda-sim"};
  return {"cpu", "cuda-sim", "cuda"};
}

testing::AssertionResult shows_something(const Rendering& picture) {
  constexpr std::size_t least_levels = 10;
  std::set<int> levels;
  for (const Pixel& pixel : picture.pixels) levels.insert(static_cast<int>(100 * luminance(pixel.colour)));
  if (levels.size() >= least_levels) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the picture has only " << levels.size() << " levels of grey";
}

testing::AssertionResult is_colour(Rgb actual, Rgb expected, float tolerance) {
  const Rgb error = abs(actual - expected);
  if (error.x <= tolerance && error.y <= tolerance && error.z <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << actual.x << ", " << actual.y << ", " << actual.z << " for "
                                     << expected.x << ", " << expected.y << ", " << expected.z;
}

std::string backend_label(const testing::TestParamInfo<std::string>& info) {
  return info.param == "cuda-sim" ? "sim" : info.param;
}

}  // namespace wfrt
