// Renders each scene of scenes/ on every backend, and compares it with its stored picture in expected/.
// docs/contributing.md says how to renew those.
#include <fmt/format.h>

#include <filesystem>
#include <functional>

#include "backends/cpu_tbb/cpu_backend.h"
#include "io/image/image.h"
#include "io/image/pixel_encoder.h"
#include "tests/support/rendering.h"

namespace wfrt {
namespace {

const std::filesystem::path pictures_folder = WFRT_SOURCE_DIR "/tests/pictures";

struct PictureCase {
  std::string scene;
  int projection = -1;  // of cameras.pov
  int block = 1;        // random sampling is judged by the means of blocks with this side

  std::string name() const { return projection < 0 ? scene : fmt::format("{}-{}", scene, projection); }
};

std::vector<PictureCase> picture_cases() {
  std::vector<PictureCase> cases;
  for (const char* scene :
       {"simple-shapes", "spline-shapes", "implicit-shapes", "csg", "noise-patterns", "regular-patterns",
        "tiled-patterns", "maps-and-warps", "normals", "finishes", "lights", "atmosphere"})
    cases.push_back({.scene = scene});
  for (const char* scene : {"area-lights", "focal-blur", "radiosity"}) cases.push_back({.scene = scene, .block = 4});
  for (int projection = 0; projection < 8; ++projection)
    cases.push_back({.scene = "cameras", .projection = projection});
  return cases;
}

// The share of blocks whose mean is more than 6 levels off in some channel.
double share_off(const Image& expected, const std::vector<std::uint8_t>& rgb, int block) {
  constexpr float tolerated_levels = 6;
  int off = 0, blocks = 0;
  for (int top = 0; top < expected.height; top += block) {
    for (int left = 0; left < expected.width; left += block, ++blocks) {
      Rgb sum;
      for (int i = 0; i < 3 * block * block; ++i) {
        const int channel = i % 3, x = left + i / 3 % block, y = top + i / 3 / block;
        sum.at(channel) += 255 * expected.value(x, y, channel) - rgb[3 * (y * expected.width + x) + channel];
      }
      off += max_component(abs(sum)) > tolerated_levels * block * block ? 1 : 0;
    }
  }
  return static_cast<double>(off) / blocks;
}

struct BackendCase {
  std::string label;
  std::function<std::unique_ptr<Backend>()> make;
};

// The CPU backend runs with each of its instruction sets, and with Embree held to the same or to a narrower one.
std::vector<BackendCase> backend_cases() {
  std::vector<BackendCase> cases;
  for (const std::string& name : test_backends()) {
    if (name != "cpu") cases.push_back({name, [name] { return backend_named(name); }});
  }
  for (const InstructionSet set : instruction_sets()) {
    const auto add = [&](const std::string& embree_isa) {
      cases.push_back({fmt::format("cpu-{}-embree-{}", name_of(set), embree_isa),
                       [=] { return make_cpu_backend({.instruction_set = set, .embree_isa = embree_isa}); }});
    };
    add("sse2");
    if (set != InstructionSet::scalar) add("avx2");
    if (set == InstructionSet::avx512) add("avx512");
  }
  return cases;
}

using BackendAndPicture = std::tuple<BackendCase, PictureCase>;
class Pictures : public testing::TestWithParam<BackendAndPicture> {};

TEST_P(Pictures, MatchTheStoredOne) {
  const auto& [backend, picture] = GetParam();
  const auto expected = read_image(pictures_folder / "expected" / (picture.name() + ".png"), {});
  ReadContext context;
  context.options.declares = {{"Projection", std::to_string(picture.projection)}};
  const Scene scene = read_scene(pictures_folder / "scenes" / (picture.scene + ".pov"), context).at(0).scene;
  const Rendering rendering =
      render_with(*backend.make(), scene, {.width = expected->width, .height = expected->height});

  std::vector<std::uint8_t> rgb(3 * rendering.pixels.size());
  PixelEncoder({.curve = scene.settings.output})
      .encode(rendering.pixels.data(), static_cast<int>(rendering.pixels.size()), rgb.data());
  // Rounding moves a few edges. One item of a contact sheet covers ten times as much as this.
  EXPECT_LE(share_off(*expected, rgb, picture.block), 0.003);
}

std::string picture_label(const testing::TestParamInfo<BackendAndPicture>& info) {
  std::string label = std::get<1>(info.param).name() + "_on_" + std::get<0>(info.param).label;
  std::replace(label.begin(), label.end(), '-', '_');
  return label;
}

INSTANTIATE_TEST_SUITE_P(All, Pictures,
                         testing::Combine(testing::ValuesIn(backend_cases()), testing::ValuesIn(picture_cases())),
                         picture_label);

}  // namespace
}  // namespace wfrt
