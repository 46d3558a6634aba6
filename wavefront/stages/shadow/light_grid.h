// The points of an area light.
#pragma once

#include "wavefront/stages/shadow/light_sample.h"

namespace wfrt::inline WFRT_TARGET {

// Where a point of an area light's grid lies, in units of the light's axes from its centre.
template <class T>
WFRT_INLINE Vec3<T> place_in_light(const LightArea& area, const Vec3<T>& index) {
  const auto step = [](int count) { return count > 1 ? 1 / static_cast<float>(count - 1) : 0; };
  const auto start = [](int count) { return count > 1 ? -0.5F : 0; };
  const Vec3<T> place = index * Vec3f{step(area.count_a), step(area.count_b), step(area.count_c)} +
                        Vec3f{start(area.count_a), start(area.count_b), start(area.count_c)};
  if (!area.circular && !area.orient) return place;
  // POV-Ray moves the point off the very centre, and squeezes the square into a disc.
  const Vec3<T> p = place + Vec3f{0.001F, 0.001F, 0};
  return p * (max(abs(p.x), abs(p.y)) / sqrt(max(p.x * p.x + p.y * p.y, 1e-20F)));
}

// The grid point for a share u of the axis's weight. It follows POV-Ray's halving, which gives the weights.
WFRT_INLINE Float weighted_index(Float u, int count) {
  Int low = 0, high = count - 1;
  for (int span = 2 * (count - 1); span > 1; span = (span + 1) / 2) {
    const Mask upper = u >= 0.5F;
    const Int sum = low + high;
    low = select(upper, (sum + 1) >> 1, low);
    high = select(upper, high, sum >> 1);
    u = 2 * u - select(upper, 1.0F, 0.0F);
  }
  return Float(low);
}

// From the light's centre to a point of its grid.
WFRT_INLINE Float3 offset_in_light(const LightArea& shape, const Float3& index, const Float3& to_light) {
  const Float3 place = place_in_light(shape, index);
  if (!shape.orient) return shape.axes().vector(place);
  const Float3 across = normalize(cross(to_light, select(abs(to_light.z) > 0.99F, Vec3f{0, 1, 0}, Vec3f{0, 0, 1}))) *
                        length(shape.axis_a);
  return across * place.x + cross(to_light, across) * place.y;
}

// Turns a shadow ray to the nth of some points that are spread evenly over the light.
WFRT_INLINE void aim_at_area(const PlannedLight& light, const LightSample& centre, Index n, Index count, UInt shift,
                             RayLanes& shadow) {
  const LightArea& area = light.area;
  const Float strip = (static_cast<float>(n) + unit_float(shift)) * (1 / static_cast<float>(count));
  const Float other = r2_sequence(UInt(n), shift).y;
  const bool wide = area.count_a >= area.count_b;
  const Float3 index{weighted_index(wide ? strip : other, area.count_a),
                     weighted_index(wide ? other : strip, area.count_b), 0};
  const Float3 path = centre.to_light * (light.parallel ? Float(light.target_distance) : centre.distance) +
                      offset_in_light(area, index, centre.to_light);
  shadow.direction = normalize(path);
  if (!light.parallel) shadow.t_max = length(path) - nearest_blocker;
}

}  // namespace wfrt::inline WFRT_TARGET
