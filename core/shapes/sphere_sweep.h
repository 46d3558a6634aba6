#pragma once

#include "core/math/roots.h"
#include "core/shapes/part_tree.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt {

// A sphere that moves and changes as u goes from 0 to 1.
template <int degree>
struct SweepPiece {
  Polynomial<degree> x, y, z, radius;

  WFRT_HD Vec3d centre(double u) const { return {x(u), y(u), z(u)}; }

  // Negative for the u whose sphere holds the point.
  WFRT_HD Polynomial<2 * degree> power(Vec3d p) const {
    return square_of(x - p.x) + square_of(y - p.y) + square_of(z - p.z) - square_of(radius);
  }
  WFRT_HD double deepest(Vec3d p) const {
    const Polynomial<2 * degree> depth = power(p);
    double best = depth(0) < depth(1) ? 0 : 1;
    for (const double u : unit_roots(depth.derivative())) best = depth(u) < depth(best) ? u : best;
    return best;
  }

  // Calls visit(Interval) for each run of u whose spheres all meet the line: together they cover one stretch of it.
  template <class Visit>
  WFRT_HD void for_each_interval(const ShapeRay& ray, Visit&& visit) const {
    const double scale = 1 / length(ray.direction);
    const Vec3d d = ray.direction * scale;
    const double start = dot(centre(0) - ray.origin, d) * scale;
    const Vec3d o = ray.at(start);
    // Sphere u covers middle(u) +- sqrt(room(u)).
    const Polynomial<degree> middle = (x - o.x) * d.x + (y - o.y) * d.y + (z - o.z) * d.z;
    const Polynomial<2 * degree> room = square_of(middle) - power(o);
    const Roots<2 * degree> edges = unit_roots(room);
    bool meets = room.c[0] >= 0;
    if (!meets && edges.count == 0) return;

    // The ends of a stretch are extremes of that. For a ray square to the path they are double roots of the first
    // polynomial, which cannot be found, and roots of the second.
    const auto widening = room.derivative();
    const auto extremes = unit_roots(square_of(widening) - square_of(middle.derivative()) * room * 4.0);
    const auto widest = unit_roots(widening);
    for (int i = 0; i <= edges.count; ++i, meets = !meets) {
      if (!meets) continue;
      const double from = i == 0 ? 0 : edges.x[i - 1], to = i == edges.count ? 1 : edges.x[i];
      Interval stretch{infinity, -infinity};
      const auto cover = [&](double u) {
        if (u < from || u > to) return;
        const double half = std::sqrt(max(room(u), 0.0));
        stretch = {min(stretch.enter, middle(u) - half), max(stretch.leave, middle(u) + half)};
      };
      cover(from);
      cover(to);
      for (const double u : extremes) cover(u);
      for (const double u : widest) cover(u);
      visit(Interval{start + stretch.enter * scale, start + stretch.leave * scale});
    }
  }

 private:
  template <int n>
  WFRT_HD static Polynomial<2 * n> square_of(const Polynomial<n>& p) {
    return p * p;
  }
};

// All that the spheres of its pieces hold, with no surfaces inside. One of the two arrays is empty.
struct SphereSweepShape : SingleRayShape {
  RecordArray<SweepPiece<1>> straight;
  RecordArray<SweepPiece<3>> curved;
  RecordArray<PartNode> tree;

  WFRT_HD_NOINLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    // From outside, the hit is the nearest entry. From inside, go from stretch to stretch until none goes on.
    bool inside = false;
    for (ShapeRay rest = ray; rest.t_min < ray.t_max;) {
      ShapeHit entry{ray.t_max}, exit{rest.t_min};
      for_each_part_along(items_of(*this, tree), rest, [&](Index i) {
        const auto note = [&](const Interval& stretch) {
          if (stretch.leave <= rest.t_min) return;
          if (stretch.enter > rest.t_min && stretch.enter < entry.t) entry = {stretch.enter, i};
          if (stretch.enter <= rest.t_min && stretch.leave > exit.t) exit = {stretch.leave, i};
          rest.t_max = min(rest.t_max, max(stretch.enter, rest.t_min));
        };
        with_piece(i, [&](const auto& piece) { piece.for_each_interval(ray, note); });
      });
      if (exit.t == rest.t_min) {
        if (!inside) hit = entry;
        return hit.t < ray.t_max;
      }
      inside = true;
      hit = exit;
      rest.t_min = rest.t_max = exit.t;
    }
    return false;
  }
  WFRT_HD_NOINLINE bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    bool inside = false;
    for_each_part_at(items_of(*this, tree), point, [&](Index i) {
      if (!inside) with_piece(i, [&](const auto& piece) { inside = unit_range(piece.power(point)).x < 0; });
    });
    return inside;
  }
  WFRT_HD_NOINLINE PlainNormals normals(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    Vec3d centre;
    with_piece(part, [&](const auto& piece) { centre = piece.centre(piece.deepest(point)); });
    return flat_normals(point - centre);
  }

 private:
  template <class Visit>
  WFRT_HD void with_piece(Index i, Visit&& visit) const {
    if (curved.count == 0) {
      visit(items_of(*this, straight)[i]);
    } else {
      visit(items_of(*this, curved)[i]);
    }
  }
};

}  // namespace wfrt
