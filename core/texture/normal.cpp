// Normal patterns. A normal is carried into the pattern's space, changed there and carried back.
#include "core/texture/blend.h"

namespace wfrt {
namespace {

WFRT_HD inline Vec3f into_frame(const BumpFrame& frame, Vec3f normal) {
  const Affine3d& m = frame.inward;
  const Vec3d n = widen(normal);
  const Vec3d inner = (cross(m.y, m.z) * n.x + cross(m.z, m.x) * n.y + cross(m.x, m.y) * n.z) * (1 / m.determinant());
  return narrow(frame.keeps_length ? inner : normalize(inner));
}

WFRT_HD inline Vec3f out_of_frame(const BumpFrame& frame, Vec3f normal) {
  const Vec3d outer = frame.inward.transposed(widen(normal));
  return narrow(frame.keeps_length ? outer : normalize(outer));
}

// The pattern's value, through its slope map if it has one.
WFRT_HD inline float bump_height(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                 const PatternHit& surface) {
  const float position = map_position(scene, pattern, point, surface);
  if ((pattern.flags & has_slope_map) == 0) return position;
  const Blend blend = blend_at(scene, pattern.entries, position);
  const Vec3f from = scene.texturing.entries[blend.next].colour.colour;
  if (blend.single()) return from.x;
  const Vec3f to = scene.texturing.entries[blend.next + 1].colour.colour;
  const float u = blend.last_share;
  return mix(from.x, to.x, u * u * (3 - 2 * u)) + u * (1 - u) * (from.y * (1 - u) - to.y * u);
}

// By samples at the corners of a small tetrahedron.
WFRT_HD inline Vec3f height_gradient(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                     const PatternHit& surface) {
  const Vec3f corners[4] = {{0.942809041F, -0.333333333F, 0},
                            {-0.471404521F, -0.333333333F, 0.816496581F},
                            {-0.471404521F, -0.333333333F, -0.816496581F},
                            {0, 1, 0}};
  Vec3f sum;
  for (const Vec3f corner : corners) {
    sum += corner * bump_height(scene, pattern, point + widen(corner * pattern.accuracy), surface);
  }
  return sum / pattern.accuracy;
}

WFRT_HD inline Vec3f wrinkle_vector(const SceneView& scene, Vec3d point) {
  Vec3f sum;
  float amplitude = 1;
  for (int octave = 0; octave < 10; ++octave) {
    sum += abs(vector_noise_at(scene, point)) * amplitude;
    point *= 2;
    amplitude *= 0.5F;
  }
  return sum;
}

WFRT_HD inline Vec3f facet_normal(const SceneView& scene, const FacetParameters& facets, Vec3d point, Vec3f normal) {
  normal = normalize(normal);
  if (facets.coords == 0) return narrow(nearest_site(scene, widen(normal) / facets.size));
  const Vec3f tilt = vector_noise_at(scene, nearest_site(scene, point / facets.size));
  return normal + (tilt - normal * dot(tilt, normal)) * static_cast<float>(facets.coords);
}

// For a pattern without a map of normals.
WFRT_HD inline Vec3f changed_normal(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec3f normal,
                                    const PatternHit& surface) {
  const float size = pattern.bump_size;
  switch (pattern.kind) {
    case PatternKind::bumps: return normal + vector_noise_at(scene, point) * size;
    case PatternKind::dents:
      return normal +
             vector_noise_at(scene, point) * (size * static_cast<float>(raw_value(scene, pattern, point, surface)));
    case PatternKind::wrinkles: return normal + wrinkle_vector(scene, point) * size;
    case PatternKind::ripples:
    case PatternKind::waves: return normal + wave_sum(scene, pattern, point).slope * size;
    case PatternKind::quilted: return normal + quilt_vector(pattern, point) * size;
    case PatternKind::facets: return facet_normal(scene, pattern.parameters.as<FacetParameters>(), point, normal);
    case PatternKind::image: return image_bump(scene, pattern, point, normal, surface);
    default: return normal - height_gradient(scene, pattern, point, surface) * (0.1F * size);
  }
}

}  // namespace

WFRT_OUTLINE BumpFrame frame_within(const SceneView& scene, const Pattern& pattern, BumpFrame about) {
  for (Index i = pattern.warps.first; i < pattern.warps.end(); ++i) {
    const Warp& warp = scene.texturing.warps[i];
    if (warp.kind == WarpKind::transform) about.inward = about.inward.then(warp.parameters.as<Affine3d>());
  }
  about.keeps_length = about.keeps_length || (pattern.flags & no_bump_scale) != 0;
  return about;
}

WFRT_OUTLINE Vec3f surface_normal(const SceneView& scene, Index normal, const Vec3d& outer_point,
                                  const BumpFrame& frame, const PatternHit& surface) {
  // A map's frame waits for the results of all its entries.
  struct Frame {
    BumpFrame own;
    Vec3d point;
    Blend blend;
    Vec3f given, sum;
  };
  const auto& entries = scene.texturing.entries;
  MapStack<Frame> stack;
  Vec3d point = outer_point;
  // POV-Ray leaves a texture map's space after it has made the normal a unit vector, which shows under no_bump_scale.
  const bool map_apart =
      frame.of_map &&
      (frame.keeps_length || (normal != no_index && (scene.texturing.patterns[normal].flags & no_bump_scale) != 0));
  for (Vec3f value = map_apart ? into_frame(frame, surface.normal) : surface.normal;;) {
    if (normal != no_index) {
      const Pattern& pattern = scene.texturing.patterns[normal];
      // Bumps in uv space feel none of the transforms about them.
      const BumpFrame own =
          pattern.kind == PatternKind::uv_mapping
              ? BumpFrame{}
              : frame_within(scene, pattern,
                             stack.empty() && !map_apart
                                 ? frame
                                 : BumpFrame{{}, (stack.empty() ? frame : stack.top().own).keeps_length});
      value = into_frame(own, value);
      if (pattern.entries.count != 0 && (pattern.flags & has_slope_map) == 0) {
        const Blend blend = enter_map(scene, pattern, surface, point);
        stack.push({own, point, blend, value, {}});
        normal = entries[blend.next].child;
        continue;
      }
      value = out_of_frame(own, changed_normal(scene, pattern, pattern_point(scene, pattern, point), value, surface));
    }
    for (;; stack.pop()) {
      if (stack.empty()) {
        if (!(dot(value, value) > 0)) return surface.normal;
        return map_apart ? out_of_frame(frame, normalize(value)) : normalize(value);
      }
      Frame& map = stack.top();
      map.sum += value * map.blend.share(entries[map.blend.next]);
      if (++map.blend.next != map.blend.end) break;
      value = out_of_frame(map.own, map.sum);
    }
    normal = entries[stack.top().blend.next].child;
    point = stack.top().point;
    value = stack.top().given;
  }
}

WFRT_OUTLINE Vec3f bumped_normal(const SceneView& scene, Index normal_pattern, Vec3d point, Vec3f normal) {
  return surface_normal(scene, normal_pattern, point, {}, {.point = point, .normal = normal, .direction = -normal});
}

}  // namespace wfrt
