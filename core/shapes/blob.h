#pragma once

#include "core/math/roots.h"
#include "core/math/transform.h"
#include "core/shapes/part_tree.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt {

// Its field is strength * (1 - d^2)^2 where d < 1, with d the distance in its own space from the z axis between 0 and
// `length`.
struct BlobComponent {
  Affine3d to_component;
  double length;
  double strength;
  Index texture;  // no_index for the blob's own

  WFRT_HD Vec3d from_core(Vec3d point) const {
    const Vec3d p = to_component.point(point);
    return {p.x, p.y, p.z - clamp(p.z, 0.0, length)};
  }
  WFRT_HD double field(Vec3d point) const {
    const Vec3d p = from_core(point);
    return strength * square(max(1 - dot(p, p), 0.0));
  }
};

// Inside where the sum of the components' fields exceeds the threshold.
struct BlobShape : SingleRayShape {
  RecordArray<BlobComponent> components;
  RecordArray<PartNode> tree;
  double threshold;
  double grain;  // a length far below any detail: crossings so near to a ray's start are that start, found again
  bool textured;

  WFRT_HD_NOINLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    for (double from = ray.t_min + grain / length(ray.direction); from < ray.t_max;) {
      Window window(from, ray);
      for_each_part_along(items_of(*this, tree), window.ray,
                          [&](Index i) { window.add(items_of(*this, components)[i]); });
      hit = {window.first_crossing(threshold), 0};
      if (hit.t < ray.t_max) return true;
      from = window.ray.t_max;
    }
    return false;
  }
  WFRT_HD_NOINLINE bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    double sum = 0;
    for_each_component(point, [&](const BlobComponent& component) { sum += component.field(point); });
    return sum > threshold;
  }
  WFRT_HD_NOINLINE PlainNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    Vec3d sum;
    for_each_component(point, [&](const BlobComponent& component) {
      const Vec3d p = component.from_core(point);
      sum += component.to_component.transposed(p) * (component.strength * max(1 - dot(p, p), 0.0));
    });
    return flat_normals(sum);
  }

  // Each component's texture counts by the size of its field. Gives the shares of the textures from `first` on, as many
  // as fit, in ascending order.
  WFRT_HD_NOINLINE TextureShares textures(Vec3d point, Index first) const {
    TextureShares shares;
    float total = 0;
    for_each_component(point, [&](const BlobComponent& component) {
      const auto weight = static_cast<float>(abs(component.field(point)));
      total += weight;
      if (weight > 0 && component.texture >= first) shares.add({component.texture, weight});
    });
    for (int i = 0; i < shares.count; ++i) shares.items[i].share /= total;
    return shares;
  }

 private:
  template <class Visit>
  WFRT_HD void for_each_component(Vec3d point, Visit&& visit) const {
    for_each_part_at(items_of(*this, tree), point, [&](Index i) { visit(items_of(*this, components)[i]); });
  }

  // Over this stretch of a ray a component's field is strength * (peak - fall * (t - middle)^2)^2.
  struct Bump {
    double enter, leave, middle, peak, fall, strength;

    WFRT_HD Polynomial<4> over(double start, double width) const {
      const Polynomial<1> run{{start - middle, width}};
      const Polynomial<2> root = run * run * -fall + peak;
      return root * root * strength;
    }
  };

  // The bumps on a stretch of a ray. The stretch shrinks as needed to hold them in fixed room.
  class Window {
   public:
    WFRT_HD Window(double from, const ShapeRay& whole) : ray{whole.origin, whole.direction, from, whole.t_max} {}

    WFRT_HD void add(const BlobComponent& component) {
      const Vec3d o = component.to_component.point(ray.origin), d = component.to_component.vector(ray.direction);
      if (component.length == 0) return add(o, d, {}, component.strength);
      const auto between = [&](double low, double high) {
        Interval zone;
        zone.clip(o.z, d.z, low, high);
        return zone;
      };
      // A ray square to the axis lies in just one of the three zones.
      if (d.z != 0 || o.z < 0) add(o, d, between(-infinity, 0), component.strength);
      add({o.x, o.y, 0}, {d.x, d.y, 0}, between(0, component.length), component.strength);
      if (d.z != 0 || o.z > component.length) {
        add({o.x, o.y, o.z - component.length}, d, between(component.length, infinity), component.strength);
      }
    }

    // Infinity if there is none. Between the ends of bumps the field is one quartic.
    WFRT_HD double first_crossing(double level) const {
      for (double from = ray.t_min; from < ray.t_max;) {
        double to = ray.t_max, most = 0;
        for (int i = 0; i < count_; ++i) {
          const Bump& bump = bumps_[i];
          if (bump.leave > from) to = min(to, bump.enter > from ? bump.enter : bump.leave);
          if (bump.enter <= from && bump.leave > from) most += max(bump.strength, 0.0) * square(bump.peak);
        }
        if (to < infinity && (crowded_ || most > level)) {
          Polynomial<4> field = overflow_.over(from - ray.t_min, to - from) - level;
          for (int i = 0; i < count_; ++i) {
            if (bumps_[i].enter <= from && bumps_[i].leave > from) field = field + bumps_[i].over(from, to - from);
          }
          double root = -1;
          visit_roots(field, 0.0, 1.0, true, [&](double u, bool /*lanes*/) {
            root = u;
            return true;
          });
          if (root >= 0) return mix(from, to, root);
        }
        from = to;
      }
      return infinity;
    }

    ShapeRay ray;

   private:
    WFRT_HD void add(Vec3d o, Vec3d d, const Interval& zone, double strength) {
      const double fall = dot(d, d), middle = fall == 0 ? 0 : -dot(o, d) / fall;
      const Vec3d aside = o + d * middle;
      const double peak = 1 - dot(aside, aside);
      if (peak <= 0) return;
      const double half = std::sqrt(peak / fall);
      const Bump bump{max(zone.enter, middle - half), min(zone.leave, middle + half), middle, peak, fall, strength};
      if (Interval{bump.enter, bump.leave}.misses(ray)) return;
      if (count_ < capacity) {
        bumps_[count_++] = bump;
      } else if (bump.enter > ray.t_min) {
        ray.t_max = bump.enter;
      } else {
        overflow_ = overflow_ + bump.over(ray.t_min, 1);
        crowded_ = true;
        ray.t_max = min(ray.t_max, bump.leave);
      }
    }

    static constexpr int capacity = 14;
    Bump bumps_[capacity];
    int count_ = 0;
    Polynomial<4> overflow_;  // the bumps that found no room and cover the whole stretch, of t - t_min
    bool crowded_ = false;
  };
};

}  // namespace wfrt
