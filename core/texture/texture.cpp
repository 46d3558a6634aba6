#include "core/texture/blend.h"

namespace wfrt {
namespace {

// Where a texture within maps is looked at, and for how much it counts.
struct TextureSpot {
  BumpFrame frame;
  Vec3d point;
  float share;
};

// While a layer's pigment is looked at, `surface` has that layer's normal.
WFRT_HD inline int sample_layers(const SceneView& scene, Range layers, const TextureSpot& spot, PatternHit& surface,
                                 bool bumps, LayerSample* samples) {
  const Vec3f normal = surface.normal;
  int count = 0;
  for (Index i = layers.first; i < layers.end(); ++i) {
    const Layer& layer = scene.texturing.layers[i];
    LayerSample& sample = samples[count++];
    surface.normal = bumps && layer.normal != no_index
                         ? surface_normal(scene, layer.normal, spot.point, spot.frame, surface)
                         : normal;
    sample.normal = surface.normal;
    sample.finish = layer.finish;
    sample.share = spot.share;
    sample.on_top = i == layers.first;
    sample.pigment =
        layer.pigment == no_index ? layer.colour : surface_pigment(scene, layer.pigment, spot.point, surface);
    surface.normal = normal;
    if (sample.pigment.filter == 0 && sample.pigment.transmit == 0) break;
  }
  return count;
}

}  // namespace

WFRT_OUTLINE int sample_texture(const SceneView& scene, Index texture, const TextureSite& site, bool bumps,
                                LayerSample* layers) {
  struct Frame {
    TextureSpot spot;
    Blend blend;
  };
  const auto& tables = scene.texturing;
  PatternHit surface{site.point + scene.settings.origin, site.uv, site.normal, site.direction};
  TextureSpot spot = site.uv_mapped ? TextureSpot{{}, {site.uv.x, site.uv.y, 0}, 1}
                                    : TextureSpot{{site.to_texture}, site.to_texture.point(site.point), 1};
  MapStack<Frame> stack;
  for (int count = 0;;) {
    const Texture& record = tables.textures[texture];
    if (record.plain()) {
      layers[count++] = {record.colour, site.normal, record.finish, spot.share, true};
    } else if (const TextureProgram& program = tables.programs[record.program]; program.pattern == no_index) {
      count += sample_layers(scene, program.layers, spot, surface, bumps, layers + count);
    } else {
      const Pattern& pattern = tables.patterns[program.pattern];
      const Blend blend = enter_map(scene, pattern, surface, spot.point);
      if (bumps) spot.frame = frame_within(scene, pattern, spot.frame);
      spot.frame.of_map = true;
      stack.push({spot, blend});
    }
    if (stack.empty()) return count;
    Frame& frame = stack.top();
    const MapEntry& entry = tables.entries[frame.blend.next];
    texture = entry.child;
    spot = frame.spot;
    spot.share *= frame.blend.share(entry);
    if (++frame.blend.next == frame.blend.end) stack.pop();
  }
}

}  // namespace wfrt
