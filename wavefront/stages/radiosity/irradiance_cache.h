// Indirect light is gathered at scattered points before the picture is traced, and interpolated between them, after
// Ward, Rubinstein and Clear, "A Ray Tracing Solution for Diffuse Interreflection".
//
// It departs from that in two ways. The records are complete before the first pixel, so no pixel depends on the order
// of work. And each has few rays but overlaps many others under smooth weights, which leaves no blotches or seams.
#pragma once

#include "core/math/colour.h"
#include "core/math/point_tree.h"
#include "core/math/sampling.h"

namespace wfrt::inline WFRT_TARGET {

// A point that needs a record.
struct IrradianceSite {
  Vec3f position, normal;
  Vec3f ray_offset;
  float facing;      // the cosine towards the ray that found it
  float importance;  // how much of its light reaches that ray's pixel
  Index depth;
  Seed seed;
};

struct IrradianceRecord {
  Vec3f position;
  float inverse_radius;
  Vec3f normal;
  float importance;
  Rgb irradiance;                 // over pi, so that a white sky gives 1
  Rgb rotational_gradient[3];     // what a change of the normal along each axis adds
  Rgb translational_gradient[3];  // what a step of one radius along each axis adds

  // In radii.
  template <class T>
  WFRT_INLINE Vec3<T> offset_to(const Vec3<T>& point) const {
    return (point - position) * inverse_radius;
  }

  template <class T>
  WFRT_INLINE Vec3<T> turned_to(const Vec3<T>& other_normal) const {
    return irradiance + change(rotational_gradient, other_normal);
  }
  template <class T>
  WFRT_INLINE Vec3<T> extrapolate(const Vec3<T>& offset, const Vec3<T>& other_normal) const {
    return turned_to(other_normal) + change(translational_gradient, offset);
  }

  // It falls smoothly to 0 with the distance, the angle between the normals, and the step between the two surfaces.
  template <class T>
  WFRT_INLINE T weight(const Vec3<T>& offset, const Vec3<T>& other_normal) const {
    constexpr float least_cosine = 0.7F;
    constexpr float most_step = 0.2F;  // in radii
    const T step = dot(offset, other_normal + normal) * (0.5F / most_step);
    const T turn = (1 - dot(other_normal, normal)) * (1 / (1 - least_cosine));
    return square(saturate(1 - dot(offset, offset) - square(step) - turn));
  }

  template <class T>
  WFRT_INLINE static Vec3<T> change(const Rgb* gradient, const Vec3<T>& by) {
    return gradient[0] * by.x + gradient[1] * by.y + gradient[2] * by.z;
  }
};

// Gather ray n of `count`, on a Fibonacci lattice that the seed shifts. Consecutive rays point alike.
template <class T, class Bits>
WFRT_INLINE Vec3<T> gather_direction(const Vec3<T>& normal, Bits n, Index count, Seed seed) {
  const T turn = (T(n) + unit_float(hash_combine(seed, 0))) * (1 / static_cast<float>(count));
  return sample_cosine_hemisphere(normal, {golden_sequence(n, seed), turn});
}

struct IrradianceCache {
  Span<PointNode> nodes;
  Span<IrradianceRecord> records;

  // The sum of the weights of the records that are fine enough for a point of this importance.
  WFRT_FLATTEN WFRT_HD_NOINLINE Float coverage(const Float3& position, const Float3& normal, Float importance,
                                               Mask active) const {
    Float sum = 0;
    for_each_item_near(nodes, position, active, [&](Index item) {
      const IrradianceRecord& record = records[item];
      sum += select(2 * record.importance >= importance, record.weight(record.offset_to(position), normal), 0.0F);
    });
    return sum;
  }

  // The irradiance for `shading_normal`. Returns the lanes that some record reaches.
  WFRT_FLATTEN WFRT_HD_NOINLINE Mask interpolate(const Float3& position, const Float3& normal,
                                                 const Float3& shading_normal, Mask active, Float3& irradiance) const {
    Float3 sum;
    Float total = 0;
    for_each_item_near(nodes, position, active, [&](Index item) {
      const IrradianceRecord& record = records[item];
      // Small records know more of their place than large ones that overlap it.
      const Float3 offset = record.offset_to(position);
      const Float weight = record.weight(offset, normal) * record.inverse_radius;
      if (none(active && weight > 0)) return;
      sum += record.extrapolate(offset, shading_normal) * weight;
      total += weight;
    });
    irradiance = max(sum * (1 / total), Vec3f{});
    return active && total > 0;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
