#include "core/texture/patterns/warp.h"

#include "core/scene/pattern_parameters.h"
#include "core/texture/patterns/noise.h"
#include "core/texture/patterns/noise_tables.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

WFRT_HD_NOINLINE Double3 repeat_warp(const RepeatWarp& warp, Double3 point) {
  const Double copy = floor(point[warp.axis] / warp.width);
  point.at(warp.axis) -= copy * warp.width;
  Double3 flipped = point * warp.flip;
  if (warp.flip[warp.axis] < 0) flipped.at(warp.axis) += warp.width;
  return select(has_flag(wrap_to_uint(copy), 1), flipped, point) + warp.offset * copy;
}

WFRT_HD_NOINLINE Double3 black_hole_warp(const SceneView& scene, const BlackHoleWarp& hole, const Double3& point,
                                         Mask active) {
  Double3 centre = hole.centre;
  if (is_nonzero(hole.repeat)) {
    Double3 cells;
    for (int axis = 0; axis < 3; ++axis) {
      if (hole.repeat[axis] > 0) cells.at(axis) = floor(point[axis] / hole.repeat[axis]);
    }
    const NoiseTables& noise = scene.texturing.noise[0];
    Float3 site;
    for_each_cell(lattice_point(cells), active, [&](Index3 cell, Mask lanes) {
      site = select(lanes, cell_site(noise, cell_hash(noise, cell)), site);
    });
    centre += cells * hole.repeat + widen(site) * hole.scatter;
  }
  const Double3 away = point - centre;
  const Double depth = 1 - length(away) / hole.radius;
  active &= depth > 0;
  if (none(active)) return point;
  const Double pull = hole.strength * (hole.falloff == 2 ? depth * depth : pow(depth, Double(hole.falloff)));
  return select(active, point + away * (hole.sign * min(Double(1), pull)), point);
}

WFRT_HD_NOINLINE Double3 mapping_warp(WarpKind kind, const MappingWarp& warp, const Double3& p) {
  Double3 q{p.x, p.y, warp.distance};
  if (kind != WarpKind::planar) {
    const Double radius = sqrt(p.x * p.x + p.z * p.z), off_ring = radius - warp.major_radius;
    q = {turn_of(p.x, p.z), p.y, radius};
    if (kind == WarpKind::spherical) {
      q.z = length(p);
      q.y = select(q.z > 0, elevation_of(p.y / q.z), 0.5);
    } else if (kind == WarpKind::toroidal) {
      q.z = sqrt(off_ring * off_ring + p.y * p.y);
      q.y = turn_of(-off_ring, -p.y);
    }
    const Double stretch = warp.distance_exponent == 0 ? Double(1) : pow(q.z, Double(warp.distance_exponent));
    q.x *= stretch;
    if (kind != WarpKind::cylindrical) q.y *= stretch;
  }
  const Vec3d o = warp.orientation;
  return Double3{q.z, q.y, -q.x} * o.x + Double3{q.x, -q.z, q.y} * o.y + q * o.z;
}

// Unfolds the faces of a cube about the origin into a cross, four faces wide and three high.
WFRT_HD_NOINLINE Double3 cubic_warp(const Double3& p) {
  const Double3 size = abs(p);
  const Double reach = max_component(size);
  Double2 face{3, 1}, within{-p.x, p.y};
  const auto prefer = [&](Mask lanes, Vec2d place, Double u, Double v) {
    face = select(lanes, place, face);
    within = select(lanes, Double2{u, v}, within);
  };
  prefer(size.y == reach, {1, 0}, p.x, p.z);
  prefer(size.x == reach, {0, 1}, p.z, p.y);
  prefer(p.z == reach, {1, 1}, p.x, p.y);
  prefer(p.y == reach, {1, 2}, p.x, -p.z);
  prefer(p.x == reach, {2, 1}, -p.z, p.y);
  return {(face.x + 0.5 + 0.5 * within.x / reach) / 4, (face.y + 0.5 + 0.5 * within.y / reach) / 3, reach};
}

}  // namespace

WFRT_HD_NOINLINE void warp_point(const SceneView& scene, const Pattern& pattern, Double3& point, Mask active) {
  for (Index i = pattern.warps.first; i < pattern.warps.end(); ++i) {
    const Warp& warp = scene.texturing.warps[i];
    switch (warp.kind) {
      case WarpKind::transform: point = warp.parameters.as<Affine3d>().point(point); break;
      case WarpKind::turbulence: {
        const auto stir = warp.parameters.as<TurbulenceWarp>();
        point += widen(vector_turbulence_at(scene, stir.turbulence, point, active) * stir.amount);
        break;
      }
      case WarpKind::repeat: point = repeat_warp(warp.parameters.as<RepeatWarp>(), point); break;
      case WarpKind::black_hole:
        point = black_hole_warp(scene, warp.parameters.as<BlackHoleWarp>(), point, active);
        break;
      case WarpKind::cubic: point = cubic_warp(point); break;
      case WarpKind::cylindrical:
      case WarpKind::spherical:
      case WarpKind::toroidal:
      case WarpKind::planar: point = mapping_warp(warp.kind, warp.parameters.as<MappingWarp>(), point); break;
    }
  }
}

}  // namespace wfrt::inline WFRT_TARGET
