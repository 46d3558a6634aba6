// The kinds of patterns and warps, and what each keeps in its record's Parameters.
#pragma once

#include "core/scene/texture_records.h"

namespace wfrt {

// How deep maps may lie within maps.
inline constexpr int max_map_depth = 16;

enum class PatternKind : std::uint8_t {
  constant,  // 0 everywhere
  agate,
  aoi,
  boxed,
  bozo,
  bumps,
  cells,
  crackle,
  cylindrical,
  density_file,
  dents,
  facets,
  fractal,
  function,
  gradient,
  granite,
  image_pattern,
  leopard,
  marble,
  onion,
  pavement,
  pigment_pattern,
  planar,
  quilted,
  radial,
  ripples,
  slope,
  spherical,
  spiral1,
  spiral2,
  spotted,
  tiling,
  waves,
  wood,
  wrinkles,

  // These give a place in a list.
  brick,
  checker,
  cubic,
  hexagon,
  material_map,
  object,
  square,
  triangular,

  // These have no value.
  average,
  image,       // an image_map, or in a normal a bump_map
  uv_mapping,  // its one entry is looked at in (u, v, 0)
};

struct AgateParameters {
  double turbulence = 1;
};

struct BrickParameters {
  Vec3d size{8, 3, 4.5};
  double mortar = 0.5;
};

struct CrackleParameters {
  Vec3f form{-1, 1, 0};
  float metric = 2;
  float offset = 0;
  int solid = 0;
};

struct DensityParameters {
  Vec3<int> size;
  int interpolation = 0;
};

struct FacetParameters {
  double size = 0.1;
  double coords = 0;
};

struct FractalParameters {
  Vec2d seed;  // of a Julia set
  double exterior_factor = 1, interior_factor = 1;
  int exterior = 1, interior = 0;
  int iterations = 0;
  int exponent = 2;
  int magnet = 0;
  int julia = 0;
};

struct GradientParameters {
  Vec3d direction;  // of unit length
};

struct QuiltParameters {
  float control0 = 1, control1 = 1;
};

// The value is steepness * slope_scale + point . altitude + offset.
struct SlopeParameters {
  Vec3d direction;  // of unit length, or the point to look at
  Vec3d altitude;
  double slope_scale = 1;
  double offset = 0;
  std::int64_t point_at = 0;
};

struct SpiralParameters {
  double arms = 0;
};

enum class WarpKind : std::uint64_t {
  transform,  // holds an Affine3d, from the outer space to the inner
  turbulence,
  repeat,
  black_hole,
  cylindrical,
  spherical,
  toroidal,
  planar,
  cubic,
};

struct TurbulenceWarp {
  Vec3f amount;
  Turbulence turbulence;
};

struct RepeatWarp {
  Vec3d flip{1, 1, 1};  // -1 on the axes that every other copy mirrors
  Vec3d offset;
  float width = 1;
  int axis = 0;
};

struct BlackHoleWarp {
  Vec3d centre;
  Vec3d repeat;
  Vec3d scatter;
  double radius = 1;
  double strength = 1;
  double falloff = 2;
  double sign = 1;
};

struct MappingWarp {
  Vec3d orientation{0, 0, 1};
  double distance_exponent = 0;
  double major_radius = 1;
  double distance = 0;  // of a planar warp
};

}  // namespace wfrt
