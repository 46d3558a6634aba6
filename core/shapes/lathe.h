#pragma once

#include "core/shapes/axial_ray.h"
#include "core/shapes/outline.h"

namespace wfrt::inline WFRT_TARGET {

// An outline of (radius, y) turned about the y axis.
struct LatheShape : LaneShape {
  Outline outline;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const AxialRay axial(crossings.ray);
    for_each_part_where(
        items_of(*this, outline.tree),
        [&](const Bounds3f& box) { return crossings.active && axial.meets_ring(box, crossings.ray); },
        [&](Index part, Mask lanes) { intersect_piece(part, axial, lanes, crossings); });
  }
  WFRT_HD Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask active) const {
    return outline.contains(*this, in_outline(point), active);
  }
  WFRT_HD_NOINLINE ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt part, Mask active) const {
    const Double2 p = in_outline(point);
    Double2 n;
    for_each_unique(part, active, [&](Index piece, Mask lanes) {
      n = select(lanes, items_of(*this, outline.pieces)[piece].normal_at(p, lanes), n);
    });
    return flat_normals(normalize(Double3{point.x, 0, point.z}) * n.x + Double3{0, n.y, 0});
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const OutlinePiece& piece = items_of(*this, outline.pieces)[part];
    return {turn_about_y(point), mix(piece.place.x, piece.place.y, piece.parameter_of(in_outline(point), true))};
  }

 private:
  template <class Real>
  WFRT_INLINE static Vec2<Real> in_outline(const Vec3<Real>& p) {
    return {sqrt(p.x * p.x + p.z * p.z), p.y};
  }

  template <class Crossings>
  WFRT_HD void intersect_piece(Index part, const AxialRay& ray, Mask active, Crossings& crossings) const {
    const OutlinePiece& piece = items_of(*this, outline.pieces)[part];
    const Polynomial<3, Double> rise = piece.y.as<Double>() - ray.height;
    const Double steepness = square(ray.climb);
    // For a nearly level ray the height says little about t, but the radius does.
    const auto run_at = [&](Double u) { return sqrt((square(piece.x(u)) - ray.aside) / ray.spread); };
    const Mask shallow = active && !(steepness > 1e-6 * ray.spread), level = active && steepness < 1e-14 * ray.spread;
    if (any(level)) {
      // The two crossings of each ring would be one double root below.
      const auto roots = piece_roots(rise, level);
      for (int n = 0; n < roots.count; ++n) {
        const Double run = run_at(roots.x[n]);
        crossings.offer(ray.start - run, part, roots.found[n]);
        crossings.offer(ray.start + run, part, roots.found[n]);
      }
      active &= !level;
    }
    const auto offer_all = [&](const auto& roots) {
      for (int n = 0; n < roots.count; ++n) {
        Double run = rise(roots.x[n]) / ray.climb;
        if (any(shallow)) run = select(shallow, copysign(run_at(roots.x[n]), run), run);
        crossings.offer(ray.start + run, part, roots.found[n]);
      }
    };
    if (piece.straight()) {
      const Polynomial<1> x{{piece.x.c[0], piece.x.c[1]}};
      const Polynomial<1, Double> y{{rise.c[0], rise.c[1]}};
      offer_all(piece_roots(((x * x).as<Double>() - ray.aside) * steepness - y * y * ray.spread, active));
    } else {
      offer_all(
          piece_roots(((piece.x * piece.x).as<Double>() - ray.aside) * steepness - rise * rise * ray.spread, active));
    }
  }
};

}  // namespace wfrt::inline WFRT_TARGET
