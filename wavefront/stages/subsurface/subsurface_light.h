#pragma once

#include "core/shading/dipole.h"
#include "wavefront/stages/shadow/light_grid.h"
#include "wavefront/stages/shadow/shadow_ray.h"

namespace wfrt::inline WFRT_TARGET {

// The light that comes out of a translucent object at some hits. Rays from beneath each hit find where it went in.
template <class Tracer>
struct SubsurfaceLight {
  const SceneView& scene;
  const Tracer& tracer;
  Span<PlannedLight> lights;
  const RayLanes& ray;
  const SurfaceInteraction& hit;
  const ShadingPoint& point;
  const InteriorStack& interiors;
  Float ior;
  UInt seed;
  Dipole dipoles[3];
  Counters* counters;

  // Light that has scattered many times: the integral of the dipole's profile over the surface. Half of the rays go up,
  // and half down. They aim at points of two parallel planes, spread like each channel's profile in turn.
  WFRT_HD_NOINLINE Float3 diffused(Mask active) const {
    constexpr int lobes = 4, per_round = 2 * lobes;
    constexpr float spread_per_depth = 1.5F;
    const Float3 normal = normalize(hit.ray_offset);
    Float3 across, along;
    orthonormal_basis(normal, across, along);
    Float spreads[lobes];
    for (int c = 0; c < 3; ++c) spreads[c] = spread_per_depth * dipoles[c].real_depth;
    const Float depth = min((spreads[0] + spreads[1] + spreads[2]) / 3, thickness_along(-normal, active) / 2);
    spreads[3] = depth;  // which is even over all directions
    const Float3 origin = hit.position - normal * depth;

    const int rounds = (scene.settings.subsurface.diffusion_samples + per_round - 1) / per_round;
    Float3 sum;
    Float sought = 0, met = 0;  // solid angles
    for (int n = 0; n < rounds * per_round; ++n) {
      const int round = n / per_round;
      const UInt shift = hash_combine(seed, n % per_round);
      const Float share =
          (static_cast<float>(round) + 1 - unit_float(hash_combine(shift, 0))) / static_cast<float>(rounds);
      const Float squared_radius = square(spreads[n % lobes]) * max(1 / square(max(share, Float(1e-4F))) - 1, Float(0));
      const Float2 disc = sample_disc(Float2{squared_radius, r2_sequence(UInt(round), shift).x});
      const Float3 aim = across * disc.x + along * disc.y + normal * (n % per_round < lobes ? depth : -depth);
      Float density = 0;  // of rays, over the solid angle
      for (const Float& spread : spreads)
        density += spread / depth * power_3_2((squared_radius + square(depth)) / (squared_radius + square(spread)));

      Entry entry;
      const Mask found = find_entry(origin, normalize(aim), active, entry);
      sought += 1 / density;
      met += select(found, 1 / density, 0.0F);
      if (none(found)) continue;
      Float3 entering;
      for (const PlannedLight& light : lights) entering += entering_from(light, entry, n, found);
      const Float area = 2 * pi_f * square(entry.distance) / (density * static_cast<float>(rounds) * entry.cosine);
      const Float3 offset = entry.surface.position - hit.position;
      const Float squared = dot(offset, offset);
      const Float3 profile{dipoles[0].profile(squared), dipoles[1].profile(squared), dipoles[2].profile(squared)};
      sum = select(found, sum + entering * profile * area, sum);
    }
    // POV-Ray averages only the rays that meet a surface, which makes an endless plane twice as bright.
    return sum * select(met > 0, sought / met, 0.0F);
  }

  // Light that has scattered once, somewhere on the refracted ray.
  WFRT_HD_NOINLINE Float3 scattered_once(Mask active) const {
    const Float3 normal = normalize(hit.ray_offset), inward = normalize(refract(ray.direction, normal, 1 / ior));
    const Float thickness = thickness_along(inward, active);
    const Float3 albedo{dipoles[0].albedo, dipoles[1].albedo, dipoles[2].albedo};
    const Float3 extinction{1 / dipoles[0].real_depth, 1 / dipoles[1].real_depth, 1 / dipoles[2].real_depth};
    const int rounds = (scene.settings.subsurface.single_samples + 2) / 3;
    Float3 sum;
    for (int n = 0; n < 3 * rounds; ++n) {
      const int round = n / 3;
      const Float share =
          (static_cast<float>(round) + 1 - unit_float(hash_combine(~seed, n))) / static_cast<float>(rounds);
      const Float travelled = -log(share) * dipoles[n % 3].real_depth;
      const Float3 densities = extinction * fast_exp(extinction * -travelled);
      const Float3 weight = densities * (1 / (dot(densities, white()) * static_cast<float>(rounds)));
      const Float3 origin = hit.position - hit.ray_offset + inward * travelled;
      for (const PlannedLight& light : lights) {
        const Float3 to_light = sample_light(light, light.rounded_position, origin).to_light;
        Entry entry;
        const Mask found =
            find_entry(origin, to_light, active && travelled < thickness && is_lit_by(light, point), entry);
        if (none(found)) continue;
        // The ray to the light is not bent, so its length is corrected by Snell's law.
        const Float bent = sqrt(max(refracted_cosine_squared(entry.cosine, 1 / ior), Float(1e-6F)));
        const Float path = travelled + entry.distance * entry.cosine / bent;
        const Float slant = abs(dot(inward, entry.normal)) / bent;
        sum = select(found,
                     sum + entering_from(light, entry, n, found) * weight * albedo * fast_exp(extinction * -path) *
                               (0.25F / (1 + slant)),
                     sum);
      }
    }
    return sum;
  }

 private:
  // Where a ray from within meets the surface.
  struct Entry {
    SurfaceInteraction surface;
    Float3 normal;  // outward
    Float distance = 0, cosine = 1;
  };

  WFRT_INLINE static Float power_3_2(Float x) { return x * sqrt(x); }

  WFRT_INLINE Float thickness_along(const Float3& direction, Mask active) const {
    Entry entry;
    const Mask found = find_entry(hit.position - hit.ray_offset, direction, active, entry);
    return select(found, entry.distance, infinity);
  }

  WFRT_HD_NOINLINE Mask find_entry(const Float3& origin, const Float3& direction, Mask active, Entry& entry) const {
    constexpr float least_cosine = 1e-4F;
    if (none(active)) return active;
    const RayLanes probe{origin, 0, direction, farthest_hit, ray.kind};
    const HitLanes found = tracer.nearest(scene, probe, active);
    if (none(active &= found.found())) return active;
    Surface surface;
    find_surface(scene, probe, found, false, active, surface);
    entry = {.surface = {surface.position, ray_offset(surface, direction, scene.settings.surface_offset)},
             .normal = select(dot(surface.normal, direction) < 0, -surface.normal, surface.normal),
             .distance = found.t,
             .cosine = max(abs(dot(surface.geometric_normal, direction)), Float(least_cosine))};
    return active;
  }

  // The light's irradiance just beneath the surface. Each sample sees one point of an area light.
  WFRT_HD_NOINLINE Float3 entering_from(const PlannedLight& light, const Entry& entry, Index n, Mask active) const {
    const LightSample sample = sample_light(light, light.rounded_position, entry.surface.position);
    const Float cosine = dot(entry.normal, sample.to_light);
    active &= is_lit_by(light, point) && cosine > 0 && is_nonzero(sample.radiance);
    if (none(active)) return {};
    RayLanes shadow = shadow_ray_from(scene, entry.surface, sample.to_light, sample.distance);
    if (light.is_area()) aim_at_area(light, sample, 0, 1, hash_combine(seed + 1U, n), shadow);
    if (light.casts_shadows) count_up(&counters->shadow_rays, count_lanes(active));
    const Float3 arriving =
        sample.radiance * transmittance(scene, tracer, light, shadow, interiors, active, false, counters);
    return select(active, arriving * (cosine * (1 - fresnel_dielectric(cosine, ior))), Vec3f{});
  }
};

}  // namespace wfrt::inline WFRT_TARGET
