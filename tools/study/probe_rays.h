// The rays by which accelerators are measured: one through each pixel, and from its hit one to each light.
#pragma once

#include <optional>
#include <vector>

#include "core/camera/camera_ray.h"
#include "wavefront/backend.h"

namespace wfrt {

// None where the projection leaves the picture blank.
inline std::optional<Ray> ray_through_pixel(const SceneView& scene, const RenderOptions& options, int x, int y) {
  const CameraRay ray =
      camera_ray(scene, {(x + 0.5F) / options.width - 0.5F, 0.5F - (y + 0.5F) / options.height}, {}, true);
  if (ray.direction == Vec3f{}) return {};
  return Ray{ray.origin, nearest_hit, normalize(ray.direction), farthest_hit};
}

inline Vec3f just_before(const Ray& ray, const Hit& hit) { return ray.origin + ray.direction * (hit.t * (1 - 1e-5F)); }

inline std::vector<Ray> rays_to_lights(const SceneView& scene, const Ray& ray, const Hit& hit) {
  std::vector<Ray> rays;
  if (!hit.found()) return rays;
  const Vec3f before_hit = just_before(ray, hit);
  for (const Light& light : scene.lights) {
    if (light.shadowless) continue;
    const Vec3f way = narrow(light.position) - before_hit;
    rays.push_back({before_hit, 0, light.parallel ? -light.axis : normalize(way), length(way), shadow_ray});
  }
  return rays;
}

}  // namespace wfrt
