#pragma once

#include "core/shapes/record.h"
#include "core/transform.h"

namespace wfrt {

struct HeightRange {
  std::uint16_t low, high;
};

// Heights at whole x and z. Each cell is two triangles that meet on the diagonal from (x + 1, z) to (x, z + 1).
// Parts: twice the cell's index, plus one for its far triangle.
struct HeightFieldShape : ShapeRecord {
  static constexpr int max_levels = 17;

  RecordArray<std::uint16_t> heights;           // (columns + 1) by (rows + 1)
  RecordArray<HeightRange> blocks[max_levels];  // blocks[n] covers 2^n cells a side; blocks[0] is not kept
  int columns, rows;
  int top_level;  // one block covers all
  double water;   // nothing shows below this height
  double peak;

  WFRT_HD int blocks_across(int level) const { return ((columns - 1) >> level) + 1; }
  WFRT_HD int blocks_along(int level) const { return ((rows - 1) >> level) + 1; }

  // Steps from block to block: down a level where the ray meets a block's heights, and up as it leaves the parent.
  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    const Vec3d o = ray.origin, d = ray.direction;
    const Stretch near = stretch_in_box(
        ray, Bounds3d{{0, water, 0}, convert<double>(Vec3<int>{columns, 0, rows}) + Vec3d{0, peak, 0}}.padded(margin));
    if (near.misses(ray)) return false;
    NearestCrossing nearest(ray, hit);
    const double per_x = 1 / (d.x == 0 ? 1e-200 : d.x), per_z = 1 / (d.z == 0 ? 1e-200 : d.z);
    const int ahead_x = per_x > 0 ? 1 : 0, ahead_z = per_z > 0 ? 1 : 0;
    const double end = min(near.leave, ray.t_max);
    double t = max(near.enter, ray.t_min);
    for (int level = top_level, x = 0, z = 0;;) {
      const double leave_x = (((x + ahead_x) << level) - o.x) * per_x,
                   leave_z = (((z + ahead_z) << level) - o.z) * per_z;
      const double leave = min(min(leave_x, leave_z), end);
      const double y_first = o.y + d.y * t, y_last = o.y + d.y * leave;
      const HeightRange range = range_of(level, x, z);
      if (min(y_first, y_last) <= range.high + margin && max(y_first, y_last) >= range.low - margin) {
        if (level > 0) {
          --level;
          const bool past_x = (((2 * x + 1) << level) - o.x) * per_x <= t;
          const bool past_z = (((2 * z + 1) << level) - o.z) * per_z <= t;
          x = min(2 * x + (past_x ? ahead_x : 1 - ahead_x), blocks_across(level) - 1);
          z = min(2 * z + (past_z ? ahead_z : 1 - ahead_z), blocks_along(level) - 1);
          continue;
        }
        cross_cell(x, z, nearest);
        if (nearest.found()) return true;
      }
      if (leave >= end) return false;
      t = max(t, leave);
      const bool across = leave_x <= leave_z;
      const int ahead = across ? ahead_x : ahead_z;
      const int next = (across ? x : z) += 2 * ahead - 1;
      if (next < 0 || next >= (across ? blocks_across(level) : blocks_along(level))) return false;
      if (next % 2 != ahead) {
        ++level;
        x /= 2;
        z /= 2;
      }
    }
  }

  WFRT_OUTLINE bool contains(const ShapeUse& /*use*/, Vec3d p) const {
    if (!(p.y >= water && p.x >= 0 && p.x < columns && p.z >= 0 && p.z < rows)) return false;
    const int x = static_cast<int>(p.x), z = static_cast<int>(p.z);
    const Facet under = facet(x, z, p.x - x + p.z - z > 1);
    return dot(under.normal, p - under.corner) < 0;
  }

  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index part) const {
    return flat_normals(
        facet(static_cast<int>(part / 2) % columns, static_cast<int>(part / 2) / columns, part % 2 != 0).normal);
  }
  // Mixes the normals of the cell's corners, each of unit length in the space that `to_shape` comes from.
  WFRT_OUTLINE Vec3d smooth_normal(const Affine3d& to_shape, Vec3d p, Index part) const {
    const int x = static_cast<int>(part / 2) % columns, z = static_cast<int>(part / 2) / columns;
    const auto corner = [&](int i, int k) {
      const Vec3d normal = vertex_normal(x + i, z + k);
      return normal / length(to_shape.transposed(normal));
    };
    return mix(mix(corner(0, 0), corner(1, 0), p.x - x), mix(corner(0, 1), corner(1, 1), p.x - x), p.z - z);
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

  WFRT_HD void cross_cell(int x, int z, NearestCrossing& nearest) const {
    for (int far = 0; far < 2; ++far) {
      const Facet plane = facet(x, z, far != 0);
      const double t = dot(plane.normal, plane.corner - nearest.ray.origin) / dot(plane.normal, nearest.ray.direction);
      const Vec3d p = nearest.ray.at(t), q = (p - plane.corner) * (far != 0 ? -1.0 : 1.0);
      if (q.x >= -margin && q.z >= -margin && q.x + q.z <= 1 + margin && p.y >= water - margin) {
        nearest.offer(t, 2 * (z * columns + x) + far);
      }
    }
  }

  // The mean of the unit normals of the four right-angled corners about a vertex. POV-Ray keeps 16 bits of each
  // component, which shows: heights are so large here that y is small.
  WFRT_HD Vec3d vertex_normal(int x, int z) const {
    Vec3d sum;
    const int y = height(x, z);
    for (int i = -1; i <= 1; i += 2) {
      for (int k = -1; k <= 1; k += 2) {
        if (x + i < 0 || x + i > columns || z + k < 0 || z + k > rows) continue;
        sum += normalize(convert<double>(Vec3<int>{(y - height(x + i, z)) * i, 1, (y - height(x, z + k)) * k}));
      }
    }
    constexpr double steps = 32767;
    return convert<double>(convert<int>(normalize(sum) * steps)) / steps;
  }
};

}  // namespace wfrt
