#include "core/shading/media.h"

#include "core/shading/medium_march.h"
#include "core/texture/pigment.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// POV-Ray's, which have no factor of 1 / 4 pi.
WFRT_INLINE Float phase_of(const Medium& medium, Float cosine) {
  const auto eighth_power = [](Float x) { return square(square(square(x))); };
  const float e = medium.eccentricity;
  switch (medium.phase) {
    case PhaseFunction::isotropic: break;
    case PhaseFunction::mie_hazy: return 0.5767F * (1 + 9 * eighth_power(0.5F * (1 + cosine)));
    case PhaseFunction::mie_murky: return 0.4957F * (1 + 50 * square(square(eighth_power(0.5F * (1 + cosine)))));
    case PhaseFunction::rayleigh: return 0.7994F * (1 + square(cosine));
    case PhaseFunction::henyey_greenstein: {
      const Float base = max(1 + e * e - 2 * e * cosine, Float(1e-12F));
      return (1 - e * e) / (base * sqrt(base));
    }
  }
  return 1;
}

WFRT_INLINE void add_coefficients(MediumCoefficients& sum, const Medium& medium, const Float3& density) {
  sum.emission += density * medium.emission;
  sum.scattering += density * medium.scattering;
  sum.extinction += density * medium.extinction;
}

}  // namespace

WFRT_HD_NOINLINE MediumSet::MediumSet(const SceneView& scene, const Index* interiors, Index stride, Index count)
    : scene_(scene), interiors_(interiors), stride_(stride), interior_count_(count) {
  for_each([&](const Medium& medium) {
    if (count_++ == 0 || medium.sampling.intervals > sampling.intervals) sampling = medium.sampling;
    if (medium.densities.count == 0) add_coefficients(plain, medium, white());
    homogeneous = homogeneous && medium.densities.count == 0;
    emits = emits || is_nonzero(medium.emission);
    scatters = scatters || is_nonzero(medium.scattering);
    collects_photons = collects_photons || (is_nonzero(medium.scattering) && medium.collects_photons);
  });
}

WFRT_HD_NOINLINE MediumCoefficients MediumSet::at(const Float3& position, Mask active) const {
  MediumCoefficients sum = plain;
  if (homogeneous) return sum;
  for_each([&](const Medium& medium) {
    if (medium.densities.count == 0) return;
    const Double3 point = scene_.frames[medium.frame].point(widen(position));
    Float3 density = white();
    Mask dense = active;
    for (Index n = medium.densities.first; n < medium.densities.end() && any(dense); ++n) {
      density = select(dense, density * pigment_at(scene_, scene_.densities[n], point, nullptr, dense).colour, density);
      dense &= is_nonzero(density);
    }
    add_coefficients(sum, medium, density);
  });
  return sum;
}

WFRT_HD_NOINLINE Float MediumSet::phase(Float cosine) const {
  Float sum = 0;
  for_each([&](const Medium& medium) { sum += phase_of(medium, cosine); });
  return sum * (1 / static_cast<float>(count_));
}

WFRT_HD_NOINLINE Float3 MediumSet::transmittance(const RayLanes& ray, Float from, Float to, Mask active) const {
  const Float length = max(to - from, Float(0));
  if (homogeneous) return fast_exp(plain.extinction * -length);
  const auto sample_at = [&](Float t, Mask lanes) {
    return MediumSample{.extinction = at(ray.origin + ray.direction * t, lanes).extinction};
  };
  const UInt seed = hash_combine(std::bit_cast<UInt>(ray.origin.x), std::bit_cast<UInt>(to));
  MediumMarch march(sampling, sample_at, seed);
  const Float step = length * (1 / static_cast<float>(sampling.intervals));
  for (int n = 0; n < sampling.intervals; ++n) march.add_interval(from + step * static_cast<float>(n), step, active);
  return march.segment.transmittance;
}

}  // namespace wfrt::inline WFRT_TARGET
