// Samples one stack of layers at several hits. Each step is taken for all hits before the next, so that those which
// are not SIMD at least overlap.
#pragma once

#include "core/texture/blend.h"
#include "wavefront/wave.h"

namespace wfrt {

template <class Lanes, class HitAt>
WFRT_HD void paint_colour_map(const SceneView& scene, const Pattern& pattern, const Lanes& lanes,
                              const Each<Vec3d, Lanes>& outer_points, const HitAt& hit_at,
                              Each<Rgbft, Lanes>& colours) {
  Each<Vec3d, Lanes> points = outer_points;
  for (Index i = pattern.warps.first; i < pattern.warps.end(); ++i) {
    const Warp& warp = scene.texturing.warps[i];
    if (warp.kind == WarpKind::transform) {
      Affine3d map = transform_of(warp);
      lanes.together([&](Slot slot) { points.store(slot, map.point(points[slot])); });
    } else {
      lanes.in_turn([&](Slot slot) { points.store(slot, warped_point(scene, warp, points[slot])); });
    }
  }
  Each<double, Lanes> values;
  lanes.in_turn([&](Slot slot) { values.store(slot, raw_value(scene, pattern, points[slot], hit_at(slot))); });
  lanes.in_turn([&](Slot slot) {
    colours.store(slot, colour_in_map(scene, pattern.entries, shaped_by_wave(pattern, values[slot])));
  });
}

// For a skin whose texture has layers, and neither a map nor uv. The points and contacts must have been written.
template <class Lanes>
WFRT_HD void paint_stack(const SceneView& scene, const Wave& wave, const Skin& skin, bool bumps, Lanes lanes,
                         const Each<Vec3d, Lanes>& exact_points) {
  const auto& tables = scene.texturing;
  Affine3d frame = skin.texture_frame == no_index ? Affine3d{} : scene.frames[skin.texture_frame];
  Each<Vec3d, Lanes> points;
  lanes.together([&](Slot slot) { points.store(slot, frame.point(exact_points[slot])); });

  Each<Vec3f, Lanes> normals;
  Each<Rgbft, Lanes> colours;
  const auto hit_at = [&](Slot slot) {
    return PatternHit{exact_points[slot] + scene.settings.origin, {}, normals[slot], wave.rays.rays[slot].direction};
  };
  const Range layers = tables.programs[tables.textures[skin.texture].program].layers;
  for (Index n = 0; n < layers.count && lanes; ++n) {
    Layer layer = tables.layers[layers.first + n];
    lanes.together([&](Slot slot) {
      normals.store(slot, wave.contacts[slot].normal);
      colours.store(slot, layer.colour);
    });
    if (bumps && layer.normal != no_index) {
      lanes.in_turn([&](Slot slot) {
        normals.store(slot, surface_normal(scene, layer.normal, points[slot], {frame}, hit_at(slot)));
      });
    }
    if (layer.pigment != no_index && maps_raw_value(tables.patterns[layer.pigment])) {
      paint_colour_map(scene, tables.patterns[layer.pigment], lanes, points, hit_at, colours);
    } else if (layer.pigment != no_index) {
      lanes.in_turn(
          [&](Slot slot) { colours.store(slot, surface_pigment(scene, layer.pigment, points[slot], hit_at(slot))); });
    }
    lanes.together([&](auto slot) {
      wave.samples[n].store(slot, {colours[slot], normals[slot], layer.finish, 1, mask_of(n == 0)});
      wave.contacts.template store_word<offsetof(Contact, layers)>(slot, n + 1);
    });
    lanes = lanes.where([&](Slot slot) { return (colours[slot].filter != 0) | (colours[slot].transmit != 0); });
  }
}

}  // namespace wfrt
