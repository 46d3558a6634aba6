#pragma once

#include <gtest/gtest.h>

#include "core/texture/texture.h"
#include "io/read.h"

namespace wfrt {

struct ShownLayer : LayerSample {
  float share;  // of its stack
  bool on_top;
};

// A LayerSink that lists the layers down to each stack's first opaque one.
struct ShownLayers {
  std::vector<ShownLayer> layers;
  float share = 0;
  bool on_top = false;

  void begin_stack(float stack_share) {
    share = stack_share;
    on_top = true;
  }
  bool add_layer(const LayerSample& layer, bool /*lanes*/) {
    layers.push_back({layer, share, std::exchange(on_top, false)});
    return layer.pigment.filter != 0 || layer.pigment.transmit != 0;
  }
  void end_stack(bool /*lanes*/) {}
};

// The texture of a plane that has these modifiers.
class Painted {
 public:
  explicit Painted(const std::string& modifiers, const std::string& before = "#version 3.7;",
                   const std::filesystem::path& folder = ".") {
    ReadContext context;
    scene = read_pov_text(before + "\nplane { z, 0 " + modifiers + " }", folder / "painted.pov", context);
  }

  Index index() const { return scene.materials[scene.geometry.planes[0].material].texture; }
  const Texture& texture() const { return scene.texturing.textures[index()]; }
  const Finish& finish() const { return scene.texturing.finishes[texture().finish]; }

  std::vector<ShownLayer> layers(Vec3d point, Vec3f normal = {0, 0, -1}, Vec2d uv = {}) const {
    TextureSite site{.point = point, .share = 1};
    PatternHit hit{.point = point, .uv = uv, .normal = normal, .direction = {0, 0, 1}};
    ShownLayers shown;
    add_texture(scene.view(), index(), site, hit, true, true, shown);
    return shown.layers;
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
