#pragma once

#include "core/camera/camera_ray.h"
#include "wavefront/stages/generate/mesh_camera.h"
#include "wavefront/stages/generate/samples.h"

namespace wfrt::inline WFRT_TARGET {

// Fills the wave with camera rays.
//   reads   a source of samples, from its item `first` on
//   writes  rays and their paths; the film's transparency where the projection leaves the picture blank
template <class Source>
struct Generate {
  static constexpr const char* name = "generate";
  static constexpr StageKind kind = StageKind::generate;

  Source source;
  Index first;
  FlatCamera flat_camera;
  MeshCameraRays mesh_camera;
  Vec2f pixel_size;
  Span<Index> camera_interiors;
  RayQueue wave;
  Film film;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    CameraSample sample = source(first + slot, active);
    active &= sample.cell != no_index;
    const Float2 view{sample.at.x * pixel_size.x - 0.5F, 0.5F - sample.at.y * pixel_size.y};
    CameraRay ray;
    Float weight = 1;
    float reach = farthest_hit;
    if (!compiled_with(feature::curved_camera) || scene.settings.camera.flat()) {
      ray = flat_camera.ray(view, sample.lens);
    } else if (compiled_with(feature::mesh_camera) && scene.settings.camera.projection == Projection::mesh) {
      for_each_lane(active, [&](int lane) {
        const Vec2f at = get_lane(sample.at, lane);
        const MeshCameraRay own =
            mesh_camera.ray(scene, static_cast<Index>(at.x), static_cast<Index>(at.y), get_lane(sample.number, lane));
        set_lane(ray.origin, lane, own.origin);
        set_lane(ray.direction, lane, own.direction);
        set_lane(weight, lane, own.weight);
      });
      const Mask blank = active && !is_nonzero(ray.direction);
      film.add(sample.cell, {.transparency = 1}, blank && weight <= 1);
      active &= !blank;
      if (scene.settings.camera.mesh.reach > 0) reach = scene.settings.camera.mesh.reach;
    } else {
      if (scene.settings.camera.bokeh != no_index) sample.lens = sample_bokeh(scene, sample.seed, active);
      ray = camera_ray(scene, view, sample.lens, active);
      const Mask blank = active && !is_nonzero(ray.direction);
      film.add(sample.cell, {.transparency = 1}, blank);
      active &= !blank;
    }
    wave.rays().store(slot, {.origin = ray.origin,
                             .t_min = nearest_hit,
                             .direction = normalize(ray.direction),
                             .t_max = select(active, reach, -1.0F)});
    wave.paths().store(slot, {.throughput = Float3::all(weight),
                              .alpha = weight,
                              .cell = select(active, sample.cell, UInt(no_index)),
                              .seed = sample.seed,
                              .sample = sample.number});
    if (wave.has_extras) wave.extras().store(slot, {});
    if (wave.optics()) wave.optics().store(slot, {});
    for (Index n = 0; n < wave.interior_rows; ++n)
      wave.interiors(slot).set(n, n < camera_interiors.size() ? camera_interiors[n] : no_index);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
