#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Adds each ray's radiance to its cell.
//   reads   radiances, paths
//   writes  the film
struct Accumulate {
  static constexpr const char* name = "accumulate";
  static constexpr StageKind kind = StageKind::film;

  RayQueue wave;
  Queue<Radiance> radiances;
  Film film;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    const UInt cell = wave.paths().load(slot, &Path::cell);
    Radiance radiance = radiances.load(slot);
    active &= cell != no_index && (is_nonzero(radiance.colour) || radiance.transparency != 0);
    if (none(active)) return;
    if (compiled_with(feature::radiosity) && wave.has_extras)
      radiance.colour = respond(wave.extras().load(slot), scene.settings.radiosity, radiance.colour);
    film.add(cell, radiance, active);
  }

 private:
  WFRT_INLINE static Float3 respond(const PathExtra& response, const Radiosity& radiosity, Float3 colour) {
    if (const Mask raised = response.exponent != 1; any(raised))
      colour = select(raised, fast_pow(colour, response.exponent), colour);
    const Mask gathered = response.diffuse_depth != 0U;
    if (radiosity.max_sample > 0)
      colour = select(gathered && max_component(colour) > radiosity.max_sample,
                      colour * (radiosity.max_sample / max_component(colour)), colour);
    if (radiosity.grey_threshold != 0)
      colour = select(gathered, mix(colour, Float3::all(luminance(colour)), radiosity.grey_threshold), colour);
    return colour * response.outer_throughput;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
