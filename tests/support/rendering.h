// Renders small scenes for tests whose bodies run on every backend.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "io/read.h"
#include "wavefront/backend.h"

namespace wfrt {

struct Rendering {
  int width = 0;
  std::vector<Pixel> pixels;
  RenderStats stats;

  const Pixel& at(int x, int y) const { return pixels.at(y * width + x); }
  float red(int x, int y = 0) const { return at(x, y).colour.x; }
};

// Under the POV-Ray dialect the text follows `#version 3.7` and linear gamma, and surfaces have no ambient light unless
// they say so.
Scene scene_from(const std::string& text, Dialect dialect = Dialect::povray);
Rendering render_with(PreparedScene& scene, const RenderOptions& options);
Rendering render_with(Backend& backend, const Scene& scene, const RenderOptions& options);
// "cpu", "cuda-sim" or "cuda".
std::unique_ptr<Backend> backend_named(const std::string& name);
Rendering render_on(const std::string& backend, const Scene& scene, const RenderOptions& options);
// Those that can run here.
std::vector<std::string> test_backends();

// For tests that compare wfrt with itself, which blank pictures would pass.
testing::AssertionResult shows_something(const Rendering& picture);
testing::AssertionResult is_colour(Rgb actual, Rgb expected, float tolerance = 2e-4F);

class OnEveryBackend : public testing::TestWithParam<std::string> {
 protected:
  static Rendering render(const Scene& scene, const RenderOptions& options) {
    return render_on(GetParam(), scene, options);
  }
  static Rendering render(const std::string& text, const RenderOptions& options) {
    return render(scene_from(text), options);
  }

  // The colour of the one ray from <0, 0, -10> along z.
  static Rgb probe(const Scene& scene) { return render(scene, {.width = 1, .height = 1}).at(0, 0).colour; }
  static Rgb probe(const std::string& text) { return probe(scene_from(probing_camera + text)); }
  static constexpr const char* probing_camera = "camera { location -10 * z direction z }\n";
};

std::string backend_label(const testing::TestParamInfo<std::string>& info);

}  // namespace wfrt
