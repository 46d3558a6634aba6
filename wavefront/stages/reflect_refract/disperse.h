#pragma once

#include "core/shading/spectrum.h"
#include "wavefront/stages/reflect_refract/reflect_refract.h"

namespace wfrt::inline WFRT_TARGET {

// Splits the white rays that cross a dispersive surface into a ray for each band of the spectrum. It runs after all
// other kinds of bounce, since it hands each band on through the parent's slot.
//   reads   as ReflectRefract does
//   writes  the parents' bands
//   queues  rays
struct Disperse {
  static constexpr const char* name = "disperse";
  static constexpr StageKind kind = StageKind::reflect_refract;

  ReflectRefract bouncer;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::dispersion)) {
      if (none(active &= bouncer.origins.load(slot, &BounceOrigin::count) != 0U)) return;
      const BounceOrigin origin = bouncer.origins.load(slot);
      for (int n = 0; any(active &= Int(origin.count) > n); ++n) {
        const Bounce bounce = bouncer.bounces[n].load(slot);
        for_each_unique(origin.interior, active && bounce.kind == static_cast<std::uint32_t>(BounceKind::disperse),
                        [&](Index interior, Mask lanes) { split(scene, slot, bounce, n, interior, lanes); });
      }
    }
  }

 private:
  WFRT_INLINE void split(const SceneView& scene, Index slot, const Bounce& whole, Index n, Index interior,
                         Mask active) const {
    const RayQueue& wave = bouncer.wave;
    const Index bands = scene.interiors[interior].dispersion_samples;
    const float width = 1 / static_cast<float>(bands);
    const Float dispersion = wave.interiors(slot).relative_dispersion(scene, interior, active);
    const Float cosine = dot(wave.rays().load(slot, &RayLanes::direction), whole.normal);
    for (Index k = 0; k < bands; ++k) {
      const float from = static_cast<float>(k) * width, band = from + width / 2 - 0.5F;
      Bounce bounce = whole;
      bounce.weight *= spectrum_up_to(from + width) - spectrum_up_to(from);
      bounce.eta *= fast_pow(dispersion, band);
      wave.optics().store(slot, &PathOptics::band, band);
      const Mask totally_reflected = refracted_cosine_squared(cosine, bounce.eta) < 0;
      bounce.alpha = select(totally_reflected, 0.0F, bounce.alpha * width);
      WFRT_KEEP_LOOP
      for (int reflects = 0; reflects < 2; ++reflects) {
        if (const Mask lanes = active && totally_reflected == Mask(reflects != 0); any(lanes))
          bouncer.spawn(scene.settings, slot, reflects != 0 ? BounceKind::reflect : BounceKind::transmit, bounce,
                        hash_combine(n, k), lanes);
      }
    }
  }
};

}  // namespace wfrt::inline WFRT_TARGET
