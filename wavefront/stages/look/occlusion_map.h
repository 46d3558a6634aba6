// Ambient occlusion and the floor's shadows are traced on a grid of sites that is coarser than the picture, and blurred
// along the surfaces. Hits then look them up.
#pragma once

#include "wavefront/queues/queue.h"
#include "wavefront/stages/look/camera_chart.h"

namespace wfrt::inline WFRT_TARGET {

struct OcclusionSite {
  Float3 position;
  Float3 normal;  // zero where the camera sees nothing
  Float depth;    // negative on the floor
};

// Where a ray meets the floor from above; infinity if it does not.
WFRT_INLINE Float floor_distance(const Floor& floor, const Float3& origin, const Float3& direction) {
  const Float descent = -dot(direction, floor.normal), t = dot(origin - floor.centre, floor.normal) / descent;
  return select(descent > 0 && t > 0 && length(origin + direction * t - floor.centre) < floor.radius, t, infinity);
}

struct OcclusionMap {
  CameraChart chart;
  int columns = 0, rows = 0;  // whose outermost sites lie on the edges of the chart
  Index stride = 0;           // from one row to the next, in whole blocks
  const float* depths = nullptr;
  const float* occlusions = nullptr;  // from 0 to 1; null if there is no map

  // The distance between neighbouring sites on a surface that faces the camera.
  WFRT_INLINE Float spacing_at(Float depth) const { return chart.height_at(depth) / static_cast<float>(rows - 1); }

  // Blends the four sites about a point, as far as they have its depth.
  WFRT_INLINE Float occlusion_at(const Float3& point, bool on_floor, Mask active) const {
    const Float2 view = chart.view_of(point);
    const Float x = place_in(0.5F + view.x, columns), y = place_in(0.5F - view.y, rows);
    const Int column = min(Int(x), columns - 2), row = min(Int(y), rows - 2);
    const UInt first = select(active, UInt(row) * stride + UInt(column), 0U);
    Float site_depths[4], site_occlusions[4];
    load_corners(depths, first, site_depths);
    load_corners(occlusions, first, site_occlusions);

    const Float right = x - Float(column), down = y - Float(row), depth = chart.depth_of(point);
    const Float per_gap = 0.5F / spacing_at(depth);
    constexpr float least_share = 0.01F;  // so that a site on the right surface outweighs a nearer one that is not
    Float sum = 0, weights = 1e-8F;       // a point far from all sites is left unoccluded
    for (int n = 0; n < 4; ++n) {
      const Float site_depth = on_floor ? -site_depths[n] : site_depths[n];
      const Float share = (n % 2 == 0 ? 1 - right : right) * (n < 2 ? 1 - down : down) + least_share;
      const Float weight = select(site_depth > 0, share / square(1 + square((site_depth - depth) * per_gap)), 0.0F);
      sum += weight * site_occlusions[n];
      weights += weight;
    }
    return sum / weights;
  }

 private:
  WFRT_INLINE static Float place_in(Float share, int count) {
    return select(share > 0, min(share, 1.0F), 0.0F) * static_cast<float>(count - 1);
  }

  WFRT_INLINE void load_corners(const float* values, const UInt& first, Float (&corners)[4]) const {
    alignas(64) float loaded[4 * lane_count];
    for (int lane = 0; lane < lane_count; ++lane) {
      const float* top = values + get_lane(first, lane);
      for (int n = 0; n < 2; ++n) {
        loaded[4 * lane + n] = top[n];
        loaded[4 * lane + 2 + n] = top[stride + n];
      }
    }
    load_interleaved(loaded, corners[0], corners[1], corners[2], corners[3]);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
