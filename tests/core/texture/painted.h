#pragma once

#include <gtest/gtest.h>

#include "io/read.h"

namespace wfrt {

// The texture of a plane that has these modifiers.
class Painted {
 public:
  explicit Painted(const std::string& modifiers, const std::string& before = "#version 3.7;",
                   const std::filesystem::path& folder = ".") {
    ReadContext context;
    scene = read_pov_text(before + "\nplane { z, 0 " + modifiers + " }", folder / "painted.pov", context);
  }

  Index index() const { return scene.skins[scene.geometry.planes[0].skin].texture; }
  const Texture& texture() const { return scene.texturing.textures[index()]; }
  const Finish& finish() const { return scene.texturing.finishes[texture().finish]; }

  std::vector<LayerSample> layers(Vec3d point, Vec3f normal = {0, 0, -1}, Vec2d uv = {}) const {
    std::vector<LayerSample> samples(max_layer_samples);
    samples.resize(sample_texture(scene.view(), index(), {{}, point, normal, {0, 0, 1}, uv}, true, samples.data()));
    return samples;
  }
  Rgbft colour(Vec3d point) const { return layers(point)[0].pigment; }

  Scene scene;
};

// A pigment whose red is the pattern's value.
inline Painted in_grey(const std::string& pattern) {
  return Painted("pigment { " + pattern + " color_map { [0 rgb 0] [1 rgb 1] } }");
}

inline testing::AssertionResult near(Vec3f got, Vec3f wanted, float tolerance = 1e-5F) {
  if (length(got - wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is <" << got.x << ", " << got.y << ", " << got.z << ">";
}

}  // namespace wfrt
