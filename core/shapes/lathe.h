#pragma once

#include "core/shapes/axial_ray.h"
#include "core/shapes/outline.h"

namespace wfrt {

// An outline of (radius, y) turned about the y axis.
struct LatheShape : ShapeRecord {
  Outline outline;

  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const AxialRay axial(ray);
    const Span<OutlinePiece> pieces = items_of(*this, outline.pieces);
    for_each_part_where(
        items_of(*this, outline.tree), [&](const Bounds3f& box) { return axial.meets_ring(box, nearest.ray); },
        [&](Index i) { cross_piece(pieces[i], i, axial, nearest); });
    return nearest.found();
  }
  WFRT_OUTLINE bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    return outline.holds(*this, in_outline(point));
  }
  WFRT_OUTLINE ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const Vec2d n = items_of(*this, outline.pieces)[part].normal_at(in_outline(point));
    return flat_normals(normalize(Vec3d{point.x, 0, point.z}) * n.x + Vec3d{0, n.y, 0});
  }
  WFRT_OUTLINE Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const OutlinePiece& piece = items_of(*this, outline.pieces)[part];
    return {turn_about_y(point), mix(piece.place.x, piece.place.y, piece.parameter_of(in_outline(point)))};
  }

 private:
  WFRT_HD static Vec2d in_outline(Vec3d p) { return {std::sqrt(p.x * p.x + p.z * p.z), p.y}; }

  WFRT_HD static void cross_piece(const OutlinePiece& piece, Index part, const AxialRay& ray,
                                  NearestCrossing& nearest) {
    const Polynomial<3> rise = piece.y - ray.height;
    const double steepness = square(ray.climb);
    // For a nearly level ray the height says little about t, but the radius does.
    const auto run_at = [&](double u) { return std::sqrt((square(piece.x(u)) - ray.aside) / ray.spread); };
    const auto offer = [&](double u) {
      const double run = rise(u) / ray.climb;
      nearest.offer(ray.start + (steepness > 1e-6 * ray.spread ? run : std::copysign(run_at(u), run)), part);
    };
    if (steepness < 1e-14 * ray.spread) {
      // The two crossings of each ring would be one double root below.
      for (const double u : piece_roots(rise)) {
        nearest.offer(ray.start - run_at(u), part);
        nearest.offer(ray.start + run_at(u), part);
      }
    } else if (piece.straight()) {
      const Polynomial<1> x{{piece.x.c[0], piece.x.c[1]}}, y{{rise.c[0], rise.c[1]}};
      for (const double u : piece_roots((x * x - ray.aside) * steepness - y * y * ray.spread)) offer(u);
    } else {
      for (const double u : piece_roots((piece.x * piece.x - ray.aside) * steepness - rise * rise * ray.spread))
        offer(u);
    }
  }
};

}  // namespace wfrt
