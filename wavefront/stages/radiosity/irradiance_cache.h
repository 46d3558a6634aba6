// Indirect light is gathered at scattered points before the picture is traced, and interpolated between them, after
// Ward, Rubinstein and Clear, "A Ray Tracing Solution for Diffuse Interreflection".
//
// It departs from that in two ways. The records are complete before the first pixel, so no pixel depends on the order
// of work. And each has few rays but overlaps many others under a smooth kernel, which leaves no blotches or seams.
#pragma once

#include "core/math/sampling.h"
#include "wavefront/accel/point_tree.h"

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
  Rgb irradiance;   // over pi, so that a white sky gives 1
  Rgb gradient[3];  // what a change of the normal along each axis adds
};

// Gather ray n of `count`, on a Fibonacci lattice that the seed shifts. Consecutive rays point alike.
template <class T, class Bits>
WFRT_INLINE Vec3<T> gather_direction(const Vec3<T>& normal, Bits n, Index count, Seed seed) {
  constexpr std::uint32_t golden_ratio = 0x9e3779b9U;
  const T turn = (T(n) + unit_float(hash_combine(seed, 0))) * (1 / static_cast<float>(count));
  return sample_cosine_hemisphere(normal, {unit_float(n * golden_ratio + seed), turn});
}

struct IrradianceCache {
  Span<PointNode> nodes;
  Span<IrradianceRecord> records;

  // The sum of the kernels of the records that are fine enough for a point of this importance.
  WFRT_HD_NOINLINE Float coverage(const Float3& position, const Float3& normal, Float importance, Mask active) const {
    Float sum = 0;
    for_each_item_near(nodes, position, active, [&](Index item) {
      const IrradianceRecord& record = records[item];
      sum += select(2 * record.importance >= importance, kernel(record, position, normal), 0.0F);
    });
    return sum;
  }

  // The irradiance for `shading_normal`. Returns the lanes that some record reaches.
  WFRT_HD_NOINLINE Mask interpolate(const Float3& position, const Float3& normal, const Float3& shading_normal,
                                    Mask active, Float3& irradiance) const {
    Float3 sum;
    Float total = 0;
    for_each_item_near(nodes, position, active, [&](Index item) {
      const IrradianceRecord& record = records[item];
      // Small records know more of their place than large ones that overlap it.
      const Float weight = kernel(record, position, normal) * record.inverse_radius;
      if (none(active && weight > 0)) return;
      sum += (record.irradiance + record.gradient[0] * shading_normal.x + record.gradient[1] * shading_normal.y +
              record.gradient[2] * shading_normal.z) *
             weight;
      total += weight;
    });
    irradiance = max(sum * (1 / total), Vec3f{});
    return active && total > 0;
  }

 private:
  // It falls smoothly to 0 with the distance, the angle between the normals, and the step between the two surfaces.
  WFRT_INLINE static Float kernel(const IrradianceRecord& record, const Float3& position, const Float3& normal) {
    constexpr float least_cosine = 0.7F;
    constexpr float most_step = 0.2F;  // in radii
    const Float3 apart = (position - record.position) * record.inverse_radius;
    const Float step = dot(apart, normal + record.normal) * (0.5F / most_step);
    return square(
        saturate(1 - dot(apart, apart) - square(step) - (1 - dot(normal, record.normal)) * (1 / (1 - least_cosine))));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
