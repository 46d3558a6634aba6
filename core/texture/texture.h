// At a point, a texture is one or more stacks of layers, each stack with a share. A LayerSink takes them:
//   void begin_stack(Float share);
//   Mask add_layer(const LayerSample&, Mask lanes);  from the top down; returns the lanes that want the next layer
//   void end_stack(Mask lanes);
#pragma once

#include "core/texture/blend.h"
#include "core/texture/normal.h"
#include "core/texture/pigment.h"

namespace wfrt::inline WFRT_TARGET {

struct LayerSample {
  RgbftLanes pigment;
  Float3 normal;  // perturbed
  Index finish;
};

// Where a texture is looked at, and for how much it counts.
struct TextureSite {
  BumpFrame frame;  // from scene space to the texture's
  Double3 point;    // in the texture's space
  Float share;
};

template <class LayerSink>
WFRT_INLINE void add_single_layer(const LayerSample& layer, Float share, Mask active, LayerSink& sink) {
  sink.begin_stack(share);
  sink.add_layer(layer, active);
  sink.end_stack(active);
}

template <class LayerSink>
WFRT_INLINE void add_stack(const SceneView& scene, Range layers, const TextureSite& site, PatternHit& hit, bool bumps,
                           Mask active, LayerSink& sink) {
  const Float3 normal = hit.normal;
  sink.begin_stack(site.share);
  Mask lanes = active;
  for (Index i = layers.first; i < layers.end() && any(lanes); ++i) {
    const Layer& layer = scene.texturing.layers[i];
    // A layer's pigment sees that layer's normal.
    if (bumps && layer.normal != no_index)
      hit.normal = perturbed_normal(scene, layer.normal, site.point, site.frame, hit, lanes);
    const LayerSample sample{.pigment = layer.pigment == no_index
                                            ? RgbftLanes(layer.colour)
                                            : pigment_at(scene, layer.pigment, site.point, &hit, lanes),
                             .normal = hit.normal,
                             .finish = layer.finish};
    hit.normal = normal;
    lanes = sink.add_layer(sample, lanes);
  }
  sink.end_stack(active);
}

// Hands a texture's stacks to the sink. Without `bumps` every layer gets the hit's normal.
template <class LayerSink>
WFRT_HD_CALLED void add_texture(const SceneView& scene, Index texture, TextureSite& site, PatternHit& hit, bool bumps,
                                Mask active, LayerSink& sink) {
  struct Frame {
    TextureSite site;
    MapCursor cursor;
  };
  const auto& tables = scene.texturing;
  [[maybe_unused]] MapStack<Frame> stack;
  for (;;) {
    const Texture& record = tables.textures[texture];
    if (record.plain()) {
      add_single_layer({record.colour, hit.normal, record.finish}, site.share, active, sink);
    } else if (const TextureProgram& program = tables.programs[record.program]; program.pattern == no_index) {
      add_stack(scene, program.layers, site, hit, bumps, active, sink);
    } else if constexpr (compiled_with(feature::nested_textures)) {
      const Pattern& pattern = tables.patterns[program.pattern];
      const MapCursor cursor = enter_map(scene, pattern, &hit, site.point, active, [&](const Double3& inner) {
        return map_position(scene, pattern, inner, &hit, active);
      });
      if (bumps) site.frame = frame_within(scene, pattern, site.frame);
      site.frame.of_map = true;
      stack.push() = {site, cursor};
    }
    if (!compiled_with(feature::nested_textures) || stack.empty()) return;
    Frame& frame = stack.top();
    const MapCursor::Step step = frame.cursor.take(scene);
    texture = step.entry.child;
    site = frame.site;
    site.share *= step.share;
    active = step.lanes;
    if (frame.cursor.done()) stack.pop();
  }
}

}  // namespace wfrt::inline WFRT_TARGET
