#include "core/texture/normal.h"

#include "core/texture/blend.h"
#include "core/texture/patterns/single_point.h"
#include "core/texture/pigment.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// A map of normals in single precision. Where lengths do not count, it is scaled so that no product overflows.
WFRT_HD Affine3f rounded_map(const Affine3d& map, double factor, bool keeps_length) {
  if (!keeps_length) factor = copysign(1 / max_component(max(abs(map.x), max(abs(map.y), abs(map.z)))), factor);
  return {narrow(map.x * factor), narrow(map.y * factor), narrow(map.z * factor), {}};
}

WFRT_HD_NOINLINE Float3 into_frame(const BumpFrame& frame, const Float3& normal) {
  const Affine3d& m = frame.inward;
  const Affine3d cofactors{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y), {}};
  const Float3 inner = rounded_map(cofactors, 1 / dot(m.x, cofactors.x), frame.keeps_length).vector(normal);
  return frame.keeps_length ? inner : normalize(inner);
}

WFRT_HD_NOINLINE Float3 out_of_frame(const BumpFrame& frame, const Float3& normal) {
  const Float3 outer = rounded_map(frame.inward, 1, frame.keeps_length).transposed(normal);
  return frame.keeps_length ? outer : normalize(outer);
}

// The pattern's value, through its slope map if it has one.
WFRT_HD Float bump_height(const SceneView& scene, const Pattern& pattern, const Double3& point, const PatternHit& hit,
                          Mask active) {
  const Float position = map_position(scene, pattern, point, &hit, active);
  if ((pattern.flags & has_slope_map) == 0) return position;
  const Blend blend = blend_at(scene, pattern.entries, position, active);
  const auto height_and_slope = [&](Index entry) {
    const Vec3f pair = scene.texturing.entries[entry].colour.colour;
    return Float2{pair.x, pair.y};
  };
  Float2 from, to;
  gather(from, blend.first, active, height_and_slope);
  gather(to, blend.last, active, height_and_slope);
  const Float u = blend.last_share;
  return mix(from.x, to.x, u * u * (3 - 2 * u)) + u * (1 - u) * (from.y * (1 - u) - to.y * u);
}

// By samples at the corners of a small tetrahedron.
WFRT_HD Float3 height_gradient(const SceneView& scene, const Pattern& pattern, const Double3& point,
                               const PatternHit& hit, Mask active) {
  const Vec3f corners[4] = {{0.942809041F, -0.333333333F, 0},
                            {-0.471404521F, -0.333333333F, 0.816496581F},
                            {-0.471404521F, -0.333333333F, -0.816496581F},
                            {0, 1, 0}};
  Float3 sum;
  WFRT_KEEP_LOOP
  for (const Vec3f corner : corners)
    sum += corner * bump_height(scene, pattern, point + widen(corner * pattern.accuracy), hit, active);
  return sum * (1 / pattern.accuracy);
}

WFRT_HD_NOINLINE Float3 facet_normal(const SceneView& scene, const FacetParameters& facets, const Double3& point,
                                     Float3 normal, Mask active) {
  normal = normalize(normal);
  if (facets.coords == 0) return narrow(nearest_site(scene, widen(normal) / facets.size, active));
  const Float3 tilt = vector_noise_at(scene, nearest_site(scene, point / facets.size, active), active);
  return normal + (tilt - normal * dot(tilt, normal)) * static_cast<float>(facets.coords);
}

// For a pattern without a map of normals. Some kinds have a formula of their own; the others are heights.
WFRT_HD_CALLED Float3 changed_normal(const SceneView& scene, const Pattern& pattern, Double3 point, Float3 normal,
                                     const PatternHit& hit, Mask active) {
  warp_point(scene, pattern, point, active);
  const PatternKind kind = pattern.kind;
  const float size = pattern.bump_size;
  if (kind == PatternKind::bumps) return normal + vector_noise_at(scene, point, active) * size;
  if (kind == PatternKind::dents)
    return normal +
           vector_noise_at(scene, point, active) * (size * Float(raw_value(scene, pattern, point, &hit, active)));
  if (kind == PatternKind::wrinkles) {
    const auto octave = [&](const Double3& p, int) { return abs(vector_noise_at(scene, p, active)); };
    return normal + sum_octaves({.octaves = 10}, point, octave) * size;
  }
  if (kind == PatternKind::ripples || kind == PatternKind::waves)
    return normal + wave_sum(scene, pattern, point).slope * size;
  if (kind == PatternKind::quilted) return normal + quilt_vector(pattern, point) * size;
  if (kind == PatternKind::facets)
    return facet_normal(scene, pattern.parameters.as<FacetParameters>(), point, normal, active);
  if (compiled_with(feature::nested_textures) && kind == PatternKind::image) {
    for_each_lane(active, [&](int lane) {
      set_lane(normal, lane,
               image_bump(scene, pattern, get_lane(point, lane), get_lane(normal, lane), get_lane(hit.uv, lane)));
    });
    return normal;
  }
  return normal - height_gradient(scene, pattern, point, hit, active) * (0.1F * size);
}

WFRT_HD bool has_normal_map(const Pattern& pattern) {
  return pattern.entries.count != 0 && (pattern.flags & has_slope_map) == 0;
}

// A map of normals waits for the results of all its entries.
WFRT_HD_NOINLINE Float3 walk_normal(const SceneView& scene, Index normal, Double3 point, Float3 value,
                                    const BumpFrame& outermost, const PatternHit& hit, Mask active) {
  struct Frame {
    BumpFrame own;
    MapCursor cursor;
    Double3 point;
    Float3 given, sum;
    Float share;  // of the entry that is being walked
    Mask lanes;
  };
  MapStack<Frame> stack;
  for (;;) {
    bool entered = false;
    if (normal != no_index) {
      const Pattern& pattern = scene.texturing.patterns[normal];
      // Bumps in uv space feel none of the transforms about them.
      const BumpFrame own =
          pattern.kind == PatternKind::uv_mapping
              ? BumpFrame{}
              : frame_within(scene, pattern, stack.empty() ? outermost : BumpFrame{{}, stack.top().own.keeps_length});
      value = into_frame(own, value);
      entered = has_normal_map(pattern);
      if (entered) {
        const MapCursor cursor = enter_map(scene, pattern, &hit, point, active, [&](const Double3& inner) {
          return map_position(scene, pattern, inner, &hit, active);
        });
        stack.push() = {.own = own, .cursor = cursor, .point = point, .given = value};
      } else {
        value = out_of_frame(own, changed_normal(scene, pattern, point, value, hit, active));
      }
    }
    for (; !entered; stack.pop()) {
      if (stack.empty()) return value;
      Frame& map = stack.top();
      map.sum = select(map.lanes, map.sum + value * map.share, map.sum);
      if (!map.cursor.done()) break;
      value = out_of_frame(map.own, map.sum);
    }
    Frame& map = stack.top();
    const MapCursor::Step step = map.cursor.take(scene);
    normal = step.entry.child;
    map.share = step.share;
    active = map.lanes = step.lanes;
    point = map.point;
    value = map.given;
  }
}

}  // namespace

WFRT_HD_NOINLINE BumpFrame frame_within(const SceneView& scene, const Pattern& pattern, const BumpFrame& about) {
  BumpFrame frame{about.inward, about.keeps_length || (pattern.flags & no_bump_scale) != 0};
  for (Index i = pattern.warps.first; i < pattern.warps.end(); ++i) {
    const Warp& warp = scene.texturing.warps[i];
    if (warp.kind == WarpKind::transform) frame.inward = frame.inward.then(warp.parameters.as<Affine3d>());
  }
  return frame;
}

WFRT_HD_NOINLINE Float3 perturbed_normal(const SceneView& scene, Index normal, const Double3& point,
                                         const BumpFrame& frame, const PatternHit& hit, Mask active) {
  const Pattern& pattern = scene.texturing.patterns[normal];
  // POV-Ray leaves a texture map's space after it has made the normal a unit vector, which shows under no_bump_scale.
  const bool map_apart = frame.of_map && (frame.keeps_length || (pattern.flags & no_bump_scale) != 0);
  const BumpFrame about = map_apart ? BumpFrame{{}, frame.keeps_length} : frame;
  Float3 value = map_apart ? into_frame(frame, hit.normal) : hit.normal;
  if (compiled_with(feature::nested_textures) && has_normal_map(pattern)) {
    value = walk_normal(scene, normal, point, value, about, hit, active);
  } else {
    const BumpFrame own = frame_within(scene, pattern, about);
    value = out_of_frame(own, changed_normal(scene, pattern, point, into_frame(own, value), hit, active));
  }
  return select(dot(value, value) > 0, map_apart ? out_of_frame(frame, normalize(value)) : normalize(value),
                hit.normal);
}

}  // namespace wfrt::inline WFRT_TARGET
