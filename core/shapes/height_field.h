#pragma once

#include "core/base/intrinsics.h"
#include "core/math/transform.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

struct HeightRange {
  std::uint16_t low, high;
};

// Heights at whole x and z. Each cell is two triangles that meet on the diagonal from (x + 1, z) to (x, z + 1).
// Parts: twice the cell's index, plus one for its far triangle.
struct HeightFieldShape : LaneShape {
  static constexpr int max_levels = 17;

  RecordArray<std::uint16_t> heights;           // (columns + 1) by (rows + 1)
  RecordArray<HeightRange> blocks[max_levels];  // blocks[n] covers 2^n cells a side; blocks[0] is not kept
  int columns, rows;
  int top_level;  // one block covers all
  double water;   // nothing shows below this height
  double peak;

  WFRT_HD int blocks_across(int level) const { return ((columns - 1) >> level) + 1; }
  WFRT_HD int blocks_along(int level) const { return ((rows - 1) >> level) + 1; }

  // Walks the quadtree of blocks once for each quadrant of directions, the nearer blocks first.
  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const IntervalLanes near = interval_in_box(
        ray, Bounds3d{{0, water, 0}, convert<double>(Vec3<int>{columns, 0, rows}) + Vec3d{0, peak, 0}}.padded(margin));
    const UInt quadrants = select(ray.direction.x < 0, 1U, 0U) | select(ray.direction.z < 0, 2U, 0U);
    for_each_unique(quadrants, crossings.active && near.meets(ray),
                    [&](Index quadrant, Mask lanes) { walk(static_cast<int>(quadrant), near, lanes, crossings); });
  }

  WFRT_HD_NOINLINE Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask active) const {
    Mask inside = false;
    for_each_lane(active && point.y >= water && point.x >= 0 && point.x < columns && point.z >= 0 && point.z < rows,
                  [&](int lane) {
                    const Vec3d p = get_lane(point, lane);
                    const int x = static_cast<int>(p.x), z = static_cast<int>(p.z);
                    const Facet under = facet(x, z, p.x - x + p.z - z > 1);
                    set_lane(inside, lane, dot(under.normal, p - under.corner) < 0);
                  });
    return inside;
  }

  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& /*point*/, UInt part, Mask active) const {
    Float3 normal;
    gather(normal, part, active, [&](Index triangle) -> Float3 {
      const auto cell = static_cast<int>(triangle / 2);
      return narrow(facet(cell % columns, cell / columns, triangle % 2 != 0).normal);
    });
    return flat_normals(widen(normal));
  }

  // Mixes the normals of the cell's corners, each of unit length in the space that `to_shape` comes from.
  WFRT_HD_NOINLINE Double3 smooth_normal(const Affine3d& to_shape, const Double3& p, UInt part, Mask active) const {
    // The 4 x 4 heights about the cell, and NaN beyond the field's edges.
    struct Patch {
      Float x, z, heights[4][4];
    } patch{};
    gather(patch, part >> 1, active, [&](Index cell) {
      const int x = static_cast<int>(cell) % columns, z = static_cast<int>(cell) / columns;
      Patch own{Float(x), Float(z)};
      for (int i = 0; i < 16; ++i) {
        const int column = x + i % 4 - 1, row = z + i / 4 - 1;
        const bool within = column >= 0 && column <= columns && row >= 0 && row <= rows;
        own.heights[i % 4][i / 4] = within ? height(column, row) : std::numeric_limits<float>::quiet_NaN();
      }
      return own;
    });
    Double3 sum;
    WFRT_KEEP_LOOP
    for (int corner = 0; corner < 4; ++corner) {
      const int i = corner % 2, k = corner / 2;
      const Double3 normal = widen(vertex_normal(patch.heights, 1 + i, 1 + k));
      const Double weight =
          (i == 1 ? p.x - patch.x : 1 - (p.x - patch.x)) * (k == 1 ? p.z - patch.z : 1 - (p.z - patch.z));
      sum += normal * (weight / length(to_shape.transposed(normal)));
    }
    return sum;
  }

  WFRT_HD HeightRange range_of(int level, int x, int z) const {
    if (level > 0) return items_of(*this, blocks[level])[z * blocks_across(level) + x];
    const std::uint16_t a = height(x, z), b = height(x + 1, z), c = height(x, z + 1), d = height(x + 1, z + 1);
    return {min(min(a, b), min(c, d)), max(max(a, b), max(c, d))};
  }

 private:
  static constexpr double margin = 1e-7;

  struct Facet {
    Vec3d corner, normal;
  };

  WFRT_HD std::uint16_t height(int x, int z) const { return items_of(*this, heights)[z * (columns + 1) + x]; }

  WFRT_HD Facet facet(int x, int z, bool far) const {
    const int step = far ? -1 : 1;
    x += static_cast<int>(far);
    z += static_cast<int>(far);
    const int y = height(x, z);
    return {convert<double>(Vec3<int>{x, y, z}),
            convert<double>(Vec3<int>{(y - height(x + step, z)) * step, 1, (y - height(x, z + step)) * step})};
  }

  // Blocks are tested in single precision, from the ray's entry into the field and with room for its rounding.
  template <class Crossings>
  WFRT_HD void walk(int quadrant, const IntervalLanes& near, Mask active, Crossings& crossings) const {
    const Double start = max(near.enter, crossings.ray.t_min);
    const Float3 origin = narrow(crossings.ray.at(start)), direction = narrow(crossings.ray.direction);
    const auto inverse = [](Float rate) { return 1 / select(abs(rate) < 1e-20F, 1e-20F, rate); };
    const Float3 scale{inverse(direction.x), inverse(direction.y), inverse(direction.z)};
    constexpr float rounding = 1e-6F, most_height = 65535;
    const float pad = rounding * static_cast<float>(columns + rows), height_pad = rounding * most_height;
    Float reach = Float(crossings.ray.t_max - start);

    // For each level, a bit for each of the current block's four children that is still to be visited.
    std::uint64_t waiting = 0;
    const auto meets = [&](int level, int x, int z) {
      if (x >= blocks_across(level) || z >= blocks_along(level)) return Mask(false);
      const HeightRange range = range_of(level, x, z);
      const Vec3f low{static_cast<float>(x << level) - pad, range.low - height_pad,
                      static_cast<float>(z << level) - pad};
      const Vec3f high{static_cast<float>((x + 1) << level) + pad, range.high + height_pad,
                       static_cast<float>((z + 1) << level) + pad};
      const Float3 a = (low - origin) * scale, b = (high - origin) * scale;
      return active && max(max_component(min(a, b)), 0.0F) <= min(min_component(max(a, b)), reach);
    };
    for (int level = top_level, x = 0, z = 0;;) {
      if (level > 0) {
        --level;
        x *= 2;
        z *= 2;
        for (int child = 0; child < 4; ++child) {
          const int place = child ^ quadrant;
          waiting |= std::uint64_t{any(meets(level, x + place % 2, z + place / 2))} << (4 * level + child);
        }
      } else {
        intersect_cell(x, z, active, crossings);
        active &= crossings.active;
        if (none(active)) return;
        reach = Float(crossings.ray.t_max - start) * (1 + rounding);
      }
      if (waiting == 0) return;
      const int next = lowest_bit(waiting), place = next % 4 ^ quadrant, up = next / 4 - level + 1;
      waiting &= waiting - 1;
      level = next / 4;
      x = (x >> up << 1) + place % 2;
      z = (z >> up << 1) + place / 2;
    }
  }

  template <class Crossings>
  WFRT_HD void intersect_cell(int x, int z, Mask active, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    for (int far = 0; far < 2; ++far) {
      const Facet plane = facet(x, z, far != 0);
      const Double t = dot(plane.normal, plane.corner - ray.origin) / dot(plane.normal, ray.direction);
      const Double3 p = ray.at(t), q = far != 0 ? plane.corner - p : p - plane.corner;
      crossings.offer(t, 2 * (z * columns + x) + far,
                      active && q.x >= -margin && q.z >= -margin && q.x + q.z <= 1 + margin && p.y >= water - margin);
    }
  }

  // The mean of the unit normals of the four right-angled corners about a vertex. POV-Ray keeps 16 bits of each
  // component, which shows: heights are so large here that y is small.
  WFRT_HD static Float3 vertex_normal(const Float (&patch)[4][4], int x, int z) {
    Float3 sum;
    for (int i = -1; i <= 1; i += 2) {
      for (int k = -1; k <= 1; k += 2) {
        const Float3 normal{(patch[x][z] - patch[x + i][z]) * i, 1, (patch[x][z] - patch[x][z + k]) * k};
        sum += select(dot(normal, normal) > 0, normalize(normal), Vec3f{});
      }
    }
    constexpr float steps = 32767;
    sum = normalize(sum) * steps;
    return Float3{trunc(sum.x), trunc(sum.y), trunc(sum.z)} * (1 / steps);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
