#include "core/texture/evaluation.h"

namespace wfrt {
namespace {

WFRT_HD inline Vec3d repeated_point(const RepeatWarp& warp, Vec3d point) {
  const double copy = std::floor(point[warp.axis] / warp.width);
  point.at(warp.axis) -= copy * warp.width;
  if (wrapped(copy) % 2 != 0) {
    point *= warp.flip;
    if (warp.flip[warp.axis] < 0) point.at(warp.axis) += warp.width;
  }
  return point + warp.offset * copy;
}

WFRT_HD inline Vec3d swallowed_point(const SceneView& scene, const BlackHoleWarp& hole, Vec3d point) {
  Vec3d centre = hole.centre;
  if (!(hole.repeat == Vec3d{})) {
    Vec3d cell;
    for (int axis = 0; axis < 3; ++axis) {
      if (hole.repeat[axis] > 0) cell.at(axis) = std::floor(point[axis] / hole.repeat[axis]);
    }
    const NoiseTables& noise = scene.texturing.noise[0];
    centre += cell * hole.repeat + hole.scatter * widen(cell_site(noise, cell_hash(noise, cell)));
  }
  const Vec3d away = point - centre;
  const double depth = 1 - length(away) / hole.radius;
  if (!(depth > 0)) return point;
  return point + away * (hole.sign * min(1.0, hole.strength * std::pow(depth, hole.falloff)));
}

WFRT_HD inline Vec3d mapped_point(WarpKind kind, const MappingWarp& warp, Vec3d p) {
  Vec3d q{p.x, p.y, warp.distance};
  if (kind != WarpKind::planar) {
    const double radius = std::sqrt(p.x * p.x + p.z * p.z), off_ring = radius - warp.major_radius;
    q = {turn_of(p.x, p.z), p.y, radius};
    if (kind == WarpKind::spherical) {
      q.z = length(p);
      q.y = q.z > 0 ? elevation_of(p.y / q.z) : 0.5;
    } else if (kind == WarpKind::toroidal) {
      q.z = std::sqrt(off_ring * off_ring + p.y * p.y);
      q.y = turn_of(-off_ring, -p.y);
    }
    const double stretch = warp.distance_exponent == 0 ? 1 : std::pow(q.z, warp.distance_exponent);
    q.x *= stretch;
    if (kind != WarpKind::cylindrical) q.y *= stretch;
  }
  const Vec3d o = warp.orientation;
  return Vec3d{q.z, q.y, -q.x} * o.x + Vec3d{q.x, -q.z, q.y} * o.y + q * o.z;
}

// Unfolds the faces of a cube about the origin into a cross, four faces wide and three high.
WFRT_HD inline Vec3d unfolded_point(Vec3d p) {
  const Vec3d size = abs(p);
  const double reach = largest(size);
  const auto on_face = [&](double column, double row, double u, double v) {
    return Vec3d{(column + 0.5 + 0.5 * u / reach) / 4, (row + 0.5 + 0.5 * v / reach) / 3, reach};
  };
  if (p.x == reach) return on_face(2, 1, -p.z, p.y);
  if (p.y == reach) return on_face(1, 2, p.x, -p.z);
  if (p.z == reach) return on_face(1, 1, p.x, p.y);
  if (size.x == reach) return on_face(0, 1, p.z, p.y);
  if (size.y == reach) return on_face(1, 0, p.x, p.z);
  return on_face(3, 1, -p.x, p.y);
}

}  // namespace

WFRT_OUTLINE Vec3d bent_point(const SceneView& scene, const Warp& warp, const Vec3d& point) {
  switch (warp.kind) {
    case WarpKind::repeat: return repeated_point(warp.parameters.as<RepeatWarp>(), point);
    case WarpKind::black_hole: return swallowed_point(scene, warp.parameters.as<BlackHoleWarp>(), point);
    case WarpKind::cubic: return unfolded_point(point);
    default: return mapped_point(warp.kind, warp.parameters.as<MappingWarp>(), point);
  }
}

}  // namespace wfrt
