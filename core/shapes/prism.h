#pragma once

#include "core/shapes/outline.h"

namespace wfrt::inline WFRT_TARGET {

// An outline swept along z. A conic sweep scales it by z.
struct PrismShape : LaneShape {
  Outline outline;
  double low, high;
  bool conic;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& use, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    IntervalLanes slab;
    slab.clip(ray.origin.z, ray.direction.z, low, high);
    const auto offer_cap = [&](Double t, Mask upper) {
      const Mask wanted = crossings.wants(t) && slab.enter <= slab.leave;
      if (!use.capped() || none(wanted)) return;
      const Double3 p = ray.at(t);
      crossings.offer(t, select(upper, UInt(high_cap), UInt(low_cap)),
                      outline.contains(*this, in_outline({p.x, p.y, select(upper, high, low)}), wanted));
    };
    offer_cap(slab.enter, ray.direction.z < 0);
    const Mask between_caps = crossings.active && slab.meets(ray) && slab.enter != ray.t_max;
    if (any(between_caps)) intersect_walls(slab, between_caps, crossings);
    offer_cap(slab.leave, ray.direction.z > 0);
  }
  WFRT_HD Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask active) const {
    active &= point.z > low - face_tolerance && point.z < high + face_tolerance;
    return any(active) ? outline.contains(*this, in_outline(point), active) : active;
  }
  WFRT_HD_NOINLINE ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt part, Mask active) const {
    Double3 normal{0, 0, select(part == low_cap, -1.0, 1.0)};
    const Double2 p = in_outline(point);
    for_each_unique(part, active && part >= first_wall, [&](Index wall, Mask lanes) {
      const Double2 n = items_of(*this, outline.pieces)[wall - first_wall].normal_at(p, lanes);
      const Double3 outward =
          conic ? Double3{n.x, n.y, -(n.x * p.x + n.y * p.y)} * select(point.z < 0, -1.0, 1.0) : Double3{n.x, n.y, 0};
      normal = select(lanes, outward, normal);
    });
    return flat_normals(normal);
  }

 private:
  WFRT_INLINE Double2 in_outline(const Double3& p) const {
    return conic ? Double2{p.x, p.y} * (1 / p.z) : Double2{p.x, p.y};
  }

  // The part of a ray between the caps as it lies in the outline's plane, for testing boxes in single precision.
  class Segment {
   public:
    WFRT_INLINE Segment(const Double2& from, const Double2& to, const Double3& line, Mask endless) {
      const Float2 a{Float(from.x), Float(from.y)}, b{Float(to.x), Float(to.y)};
      const Float beyond = select(endless, infinity, 0.0F);
      low_ = {-beyond + select(endless, 0.0F, min(a.x, b.x)), -beyond + select(endless, 0.0F, min(a.y, b.y))};
      high_ = {beyond + select(endless, 0.0F, max(a.x, b.x)), beyond + select(endless, 0.0F, max(a.y, b.y))};
      line_ = narrow(line * (1 / max(max(abs(line.x), abs(line.y)), 1e-300)));
    }
    WFRT_INLINE Mask meets(const Bounds3f& box) const {
      const Vec3f centre = box.centre(), half = box.size() * 0.5F;
      const float rounding = 2e-6F * (abs(centre.x) + abs(centre.y) + half.x + half.y);
      return low_.x <= box.high.x && high_.x >= box.low.x && low_.y <= box.high.y && high_.y >= box.low.y &&
             abs(line_.x * centre.x + line_.y * centre.y + line_.z) <=
                 abs(line_.x) * half.x + abs(line_.y) * half.y + rounding;
    }

   private:
    Float2 low_, high_;
    Float3 line_;
  };

  template <class Crossings>
  WFRT_HD void intersect_walls(const IntervalLanes& slab, Mask active, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const Double3 o = ray.origin, d = ray.direction;
    // In the outline's plane the ray is the line dot(line, (x, y, 1)) = 0.
    const Double3 line = conic ? cross(o, d) : Double3{-d.y, d.x, o.x * d.y - o.y * d.x};
    const Double3 from = ray.at(max(slab.enter, ray.t_min)), to = ray.at(min(slab.leave, min(ray.t_max, 1e30)));
    // A conic sweep maps a ray that passes the height of its tip to one through infinity.
    const Segment segment(in_outline(from), in_outline(to), line, conic && !(from.z * to.z > 0));
    const auto side = [&](Vec2d p) { return line.x * p.x + line.y * p.y + line.z; };

    const auto intersect_piece = [&](Index i, Mask lanes) {
      const OutlinePiece& piece = items_of(*this, outline.pieces)[i];
      Roots<3, Double> roots;
      if (piece.straight()) {
        const Double first = side(piece.start()), last = side(piece.end);
        lanes &= (first < 0) != (last < 0);
        if (any(lanes)) roots.add(first / (first - last), lanes);
      } else {
        roots = piece_roots(piece.x.as<Double>() * line.x + piece.y.as<Double>() * line.y + line.z, lanes);
      }
      for (int n = 0; n < roots.count; ++n) {
        const Double2 p{piece.x(roots.x[n]), piece.y(roots.x[n])};
        const Double2 gap = (conic ? p * o.z : p) - Double2{o.x, o.y};
        const Double2 rate = conic ? Double2{d.x, d.y} - p * d.z : Double2{d.x, d.y};
        const Double t = (gap.x * rate.x + gap.y * rate.y) / (rate.x * rate.x + rate.y * rate.y);
        crossings.offer(t, first_wall + i, roots.found[n] && t >= slab.enter && t <= slab.leave);
      }
    };
    for_each_part_where(
        items_of(*this, outline.tree),
        [&](const Bounds3f& box) { return active && crossings.active && segment.meets(box); }, intersect_piece);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
