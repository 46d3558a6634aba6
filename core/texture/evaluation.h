// What the files of core/texture need of each other. Points are in the pattern's own space unless a comment says more.
// Hot functions take them by reference: copying one just after it was computed stalls the processor.
#pragma once

#include "core/scene.h"
#include "core/texture/nesting.h"
#include "core/texture/noise.h"
#include "core/texture/parameters.h"
#include "core/texture/periodic.h"

namespace wfrt {

// What a pattern may know of the hit besides its point. Skies and functions have none of it.
struct PatternHit {
  Vec3d point;  // in the file's coordinates
  Vec2d uv;
  Vec3f normal;
  Vec3f direction;
};

// The 15-bit random numbers from which POV-Ray makes its tables.
struct DrawSequence {
  std::uint32_t state;

  WFRT_HD Index next() {
    state = 1812433253U * state + 12345U;
    return (state >> 16) & 0x7FFF;
  }
};

WFRT_HD inline Index hash_step(const NoiseTables& noise, Index hash, Index cell) {
  return noise.hash[(hash ^ cell) % NoiseTables::period];
}
WFRT_HD inline Index cell_hash(const NoiseTables& noise, Vec3d cell) {
  return hash_step(noise, hash_step(noise, hash_step(noise, 0, wrapped(cell.x)), wrapped(cell.y)), wrapped(cell.z));
}
// The random point of the unit cube that belongs to a hash.
WFRT_HD inline Vec3f cell_site(const NoiseTables& noise, Index hash) {
  return {noise.uniform[hash], noise.uniform[hash + 1], noise.uniform[hash + 2]};
}
WFRT_HD inline int generator_of(const SceneView& scene, int own) {
  return own != 0 ? own : scene.settings.noise_generator;
}

// noise.cpp
WFRT_OUTLINE float granite_value(const SceneView& scene, int generator, const Vec3d& point);
WFRT_OUTLINE float wrinkles_value(const SceneView& scene, int generator, const Vec3d& point);
// The x and y of vector_turbulence_at, for two thirds of its cost.
WFRT_OUTLINE Vec3f planar_turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Vec3d& point);

// warp.cpp
// For all warps but transforms and turbulence.
WFRT_OUTLINE Vec3d bent_point(const SceneView& scene, const Warp& warp, const Vec3d& point);

WFRT_HD inline Affine3d transform_of(const Warp& warp) {
  const auto& m = warp.parameters.numbers;
  return {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
}

WFRT_HD inline Vec3d warped_point(const SceneView& scene, const Warp& warp, const Vec3d& point) {
  if (warp.kind == WarpKind::transform) return transform_of(warp).point(point);
  if (warp.kind != WarpKind::turbulence) return bent_point(scene, warp, point);
  const auto stir = warp.parameters.as<TurbulenceWarp>();
  return point + widen(stir.amount * vector_turbulence_at(scene, stir.turbulence, point));
}

// From the space about a pattern into its own.
WFRT_HD inline Vec3d pattern_point(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  for (Index i = pattern.warps.first; i < pattern.warps.end(); ++i)
    point = warped_point(scene, scene.texturing.warps[i], point);
  return point;
}

// pattern.cpp
// Before frequency, phase and wave form. Not for the kinds that call a function, a pigment or an object.
WFRT_OUTLINE double raw_value(const SceneView& scene, const Pattern& pattern, const Vec3d& point,
                              const PatternHit& surface);
WFRT_OUTLINE Vec3f quilt_vector(const Pattern& pattern, Vec3d point);

struct WaveSum {
  float height = 0;
  Vec3f slope;
};
// The mean over the sources of `ripples` or `waves`.
WFRT_OUTLINE WaveSum wave_sum(const SceneView& scene, const Pattern& pattern, Vec3d point);

// list_patterns.cpp, crackle.cpp, fractal.cpp, density.cpp, tiling.cpp, pavement.cpp
WFRT_OUTLINE float pavement_value(const Pattern& pattern, Vec3d point);
WFRT_OUTLINE float tiling_value(const SceneView& scene, const Pattern& pattern, Vec3d point);
WFRT_OUTLINE int list_index(const Pattern& pattern, const Vec3d& point);
WFRT_OUTLINE float crackle_value(const SceneView& scene, const Pattern& pattern, const Vec3d& point);
WFRT_OUTLINE Vec3d nearest_site(const SceneView& scene, Vec3d point);
WFRT_OUTLINE double fractal_value(const Pattern& pattern, Vec3d point);
WFRT_OUTLINE float density_value(const SceneView& scene, const Pattern& pattern, Vec3d point);

// image.cpp
WFRT_OUTLINE Rgbft image_colour(const SceneView& scene, Index image, Vec3d point, const PatternHit& surface);
// For image_pattern and material_map.
WFRT_OUTLINE float image_value(const SceneView& scene, const Pattern& pattern, Vec3d point, const PatternHit& surface);
WFRT_OUTLINE Vec3f image_bump(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec3f normal,
                              const PatternHit& surface);
WFRT_OUTLINE float decoded(ImageCurve curve, float stored);

// pigment.cpp
// After frequency, phase and wave form.
WFRT_OUTLINE float map_position(const SceneView& scene, const Pattern& pattern, const Vec3d& point,
                                const PatternHit& surface);
// `point` is in the space about the pigment.
WFRT_OUTLINE Rgbft surface_pigment(const SceneView& scene, Index pigment, const Vec3d& point,
                                   const PatternHit& surface);

// normal.cpp
// A linear map from scene space into a pattern's, by which normals are carried there and back.
struct BumpFrame {
  Affine3d inward;
  bool keeps_length = false;  // no_bump_scale
  bool of_map = false;        // it is that of a texture map about the normal's texture
};
// The frame within a pattern, given the frame about it.
WFRT_OUTLINE BumpFrame frame_within(const SceneView& scene, const Pattern& pattern, BumpFrame about);
// `point` is in the space about the normal pattern, and `frame` leads there.
WFRT_OUTLINE Vec3f surface_normal(const SceneView& scene, Index normal, const Vec3d& point, const BumpFrame& frame,
                                  const PatternHit& surface);

}  // namespace wfrt
