#pragma once

#include "core/shapes/outline.h"

namespace wfrt {

// An outline swept along z. A conic sweep scales it by z.
struct PrismShape : ShapeRecord {
  Outline outline;
  double low, high;
  bool conic;

  WFRT_OUTLINE bool hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const {
    Stretch slab;
    slab.clip(ray.origin.z, ray.direction.z, low, high);
    if (slab.misses(ray)) return false;
    NearestCrossing nearest(ray, hit);
    const auto try_cap = [&](double t, bool upper) {
      if (!use.capped() || !nearest.wants(t)) return;
      const Vec3d p = ray.at(t);
      if (outline.holds(*this, in_outline({p.x, p.y, upper ? high : low})))
        nearest.offer(t, upper ? high_cap : low_cap);
    };
    try_cap(slab.enter, ray.direction.z < 0);
    if (nearest.found()) return true;
    cross_walls(slab, nearest);
    try_cap(slab.leave, ray.direction.z > 0);
    return nearest.found();
  }
  WFRT_OUTLINE bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    return point.z > low - face_tolerance && point.z < high + face_tolerance && outline.holds(*this, in_outline(point));
  }
  WFRT_OUTLINE ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    if (part < first_wall) return flat_normals({0, 0, part == low_cap ? -1.0 : 1.0});
    const Vec2d p = in_outline(point), n = items_of(*this, outline.pieces)[part - first_wall].normal_at(p);
    if (!conic) return flat_normals({n.x, n.y, 0});
    return flat_normals(Vec3d{n.x, n.y, -(n.x * p.x + n.y * p.y)} * (point.z < 0 ? -1.0 : 1.0));
  }

 private:
  WFRT_HD Vec2d in_outline(Vec3d p) const { return Vec2d{p.x, p.y} * (conic ? 1 / p.z : 1); }

  WFRT_HD void cross_walls(const Stretch& slab, NearestCrossing& nearest) const {
    const Vec3d o = nearest.ray.origin, d = nearest.ray.direction;
    // In the outline's plane the ray is the line dot(line, (x, y, 1)) = 0.
    const Vec3d line = conic ? cross(o, d) : Vec3d{-d.y, d.x, o.x * d.y - o.y * d.x};
    const auto side = [&](Vec2d p) { return line.x * p.x + line.y * p.y + line.z; };
    const Span<OutlinePiece> pieces = items_of(*this, outline.pieces);
    const auto cross_piece = [&](Index i) {
      const OutlinePiece& piece = pieces[i];
      const auto offer = [&](double u) {
        const Vec2d p{piece.x(u), piece.y(u)};
        const Vec2d gap = p * (conic ? o.z : 1) - Vec2d{o.x, o.y}, rate = Vec2d{d.x, d.y} - p * (conic ? d.z : 0);
        const double t = (gap.x * rate.x + gap.y * rate.y) / (rate.x * rate.x + rate.y * rate.y);
        if (t >= slab.enter && t <= slab.leave) nearest.offer(t, first_wall + i);
      };
      if (piece.straight()) {
        const double first = side(piece.start()), last = side(piece.end);
        if ((first < 0) != (last < 0)) offer(first / (first - last));
      } else {
        for (const double u : piece_roots(piece.x * line.x + piece.y * line.y + line.z)) offer(u);
      }
    };
    const auto straddles = [&](const Bounds3f& box) {
      const Vec3d centre = widen(box).centre(), size = widen(box).size();
      return std::abs(side({centre.x, centre.y})) <= 0.5 * (std::abs(line.x) * size.x + std::abs(line.y) * size.y);
    };
    if (conic) {
      for_each_part_where(items_of(*this, outline.tree), straddles, cross_piece);
    } else {
      for_each_part_along(items_of(*this, outline.tree), nearest.ray, cross_piece);
    }
  }
};

}  // namespace wfrt
