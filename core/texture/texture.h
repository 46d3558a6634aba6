// What the stages see of textures: at a point, a texture is one or more stacks of layers.
#pragma once

#include "core/colour.h"
#include "core/finish.h"
#include "core/tables.h"
#include "core/texture/records.h"
#include "core/transform.h"

namespace wfrt {

struct SceneView;

struct Texture {
  // A plain texture is one layer of one colour with no normal, and has no program.
  Rgbft colour;
  Index finish = 0;
  Index program = no_index;
  // Upper bounds over all points, by which queues are sized.
  std::uint8_t most_layers = 1;
  std::uint8_t most_bounces = 0;  // one for each reflective layer and one for each stack that light can pass
  bool translucent = false;
  bool needs_uv = false;

  WFRT_HD bool plain() const { return program == no_index; }
};

template <template <class> class Array>
struct TextureTables {
  Array<Texture> textures;
  Array<Finish> finishes;
  Array<TextureProgram> programs;
  Array<Layer> layers;
  Array<Pattern> patterns;
  Array<Warp> warps;
  Array<MapEntry> entries;
  Array<ImageRecord> images;
  Array<std::uint8_t> image_bytes;
  Array<float> reals;
  Array<NoiseTables> noise;  // one, or none in a scene without noise

  static auto arrays(auto& t) {
    return std::tie(t.textures, t.finishes, t.programs, t.layers, t.patterns, t.warps, t.entries, t.images,
                    t.image_bytes, t.reals, t.noise);
  }
};

// Where a texture is looked at. Points and vectors are in scene space.
struct TextureSite {
  Affine3d to_texture;
  Vec3d point;
  Vec3f normal;  // turned to face the ray
  Vec3f direction;
  Vec2d uv;
  bool uv_mapped = false;  // the object asks for its whole texture at (u, v, 0)
};

struct LayerSample {
  Rgbft pigment;
  Vec3f normal;
  Index finish;
  float share;           // of its stack in a blend of textures
  std::uint32_t on_top;  // not 0 for the first layer of a stack
};
inline constexpr int max_layer_samples = 32;

// Writes the stacks of a texture that is not plain, each from the top down to its first opaque layer, and returns the
// number of layers. Without `bumps` every layer gets the site's normal.
WFRT_OUTLINE int sample_texture(const SceneView& scene, Index texture, const TextureSite& site, bool bumps,
                                LayerSample* layers);
// For skies and cameras, at a point of the pigment's or normal's own space.
WFRT_OUTLINE Rgbft pigment_at(const SceneView& scene, Index pigment, Vec3d point);
WFRT_OUTLINE Vec3f bumped_normal(const SceneView& scene, Index normal_pattern, Vec3d point, Vec3f normal);

// The sum of octaves of the scene's scalar noise, for fog and iridescence.
WFRT_OUTLINE float turbulence_at(const SceneView& scene, const Turbulence& turbulence, Vec3d point);

}  // namespace wfrt
