// The records that stages hand to each other, and the queues of one wave.
//
// A stage is a trivially copyable functor with a `name` and a `kind`. The backend owns the loop over its items.
//
// Most stages have operator()(scene, slot) for one item; the two that trace take a tracer as well.
// A grouped stage has over(scene, lanes) instead, which the CPU runs as SIMD: see lanes.h.
#pragma once

#include "core/interior_list.h"
#include "wavefront/film.h"
#include "wavefront/lanes.h"

namespace wfrt {

enum class StageKind { generate, intersect, shade, shadow, reflect_refract, film };
inline constexpr int stage_kinds = 6;

// POV-Ray's tolerances, along the ray.
inline constexpr float nearest_hit = 1e-4F;
inline constexpr float nearest_blocker = 1e-3F;
inline constexpr float farthest_hit = 1e7F;

// What a ray's colour counts for.
struct Path {
  Rgb weight = white();
  float alpha = 1;        // the weight of its transparency
  float importance = 1;   // decides only whether its children are traced
  Index cell = no_index;  // on the film; no_index marks a lane with no ray
  std::uint32_t level = 1;
  Seed seed = 0;
};

// More of a path, for the few scenes with radiosity or `reflection { exponent }`. These act on a ray's whole colour,
// which a wavefront never has in one place; so they act on each contribution, and `outer` is the weight from before
// them.
struct Response {
  Rgb outer = white();
  float power = 1;
  std::uint32_t gatherings = 0;  // diffuse bounces so far
  float effort = 1;              // this path's share of its pixel's gathering rays
  Index surveyed = no_index;     // the pixel of the survey that may know its hit's indirect light

  WFRT_HD Rgb applied(Rgb colour, const Radiosity& radiosity) const {
    if (power != 1) colour = {fast_pow(colour.x, power), fast_pow(colour.y, power), fast_pow(colour.z, power)};
    if (gatherings > 0) {
      if (radiosity.max_sample > 0 && largest(colour) > radiosity.max_sample)
        colour *= radiosity.max_sample / largest(colour);
      colour = mix(colour, Rgb::all(grey(colour)), radiosity.grey_threshold);
    }
    return colour * outer;
  }
};

struct RayQueue {
  Queue<Ray> rays;
  Queue<Path> paths;
  Queue<InteriorList> interiors;
  Queue<Response> responses;

  WFRT_HD InteriorList interiors_at(Slot slot) const { return interiors ? interiors[slot] : InteriorList{}; }
  WFRT_HD Response response_at(Slot slot) const { return responses ? responses[slot] : Response{}; }
  WFRT_HD void store_extras(Slot slot, const InteriorList& list, const Response& response) const {
    if (interiors) interiors.store(slot, list);
    if (responses) responses.store(slot, response);
  }
};

// A hit's need for light, in its ray's slot. Shadow rays are derived from it and never stored.
struct LitPoint {
  // What a gathering ray sees gets hard shadows and no highlights.
  static constexpr std::uint32_t no_global_lights = 1U << 31, gathered = 1U << 30, unlit = 1U << 29,
                                 group_bits = unlit - 1;

  Vec3f position;
  Vec3f lift;            // to a point that is safely off the surface, on the side of the arriving ray
  Vec3f facing;          // no light from behind this normal counts; zero if any may
  std::uint32_t lights;  // its light group and the flags above
  Seed seed;
};

// The rest of what shading needs to know of a hit.
struct Contact {
  Vec3f normal;                             // unperturbed, and turned to face the ray
  std::uint32_t behind = 0, two_sided = 0;  // masks
  Index interior = 0;
  Index layers = 0;  // none for a miss
  Index bounces = 0;
};

// What a skin puts into those two.
struct SkinTraits {
  std::uint32_t lights = 0, two_sided = 0;
  Index interior = 0;

  SkinTraits() = default;
  WFRT_HD explicit SkinTraits(const Skin& skin)
      : lights(skin.light_group | (mask_of((skin.flags & without_global_lights) != 0) & LitPoint::no_global_lights)),
        two_sided(mask_of((skin.flags & double_illuminate) != 0)),
        interior(skin.interior) {}
};

// Where a ray from a surface starts.
WFRT_HD inline Vec3f start_off(Vec3f position, Vec3f lift, Vec3f direction) {
  return position + select(dot(direction, lift) < 0, -lift, lift);
}

// One layer of a lit point's texture, with the path's weight folded in.
struct LitLayer {
  Rgb tint;   // weight times pigment
  Rgb gloss;  // weight of highlights
  float opacity;
  float film;  // its thickness, if the finish is iridescent
};

// The current light at a point, before shadows.
struct Incidence {
  Vec3f to_light;
  float distance;
  Rgb energy;
};

struct Shadowing {
  Rgb visibility;           // the sum so far
  float reach;              // the length of its shadow rays; 0 when it needs no more
  float darkest, lightest;  // of its samples so far
};

enum class BounceKind : std::uint32_t { reflect, transmit, diffuse };

// A ray that the shade stage asks for.
struct Bounce {
  BounceKind kind = BounceKind::reflect;
  Vec3f normal;
  Rgb weight;  // this and alpha are shares of the arriving ray's
  float alpha = 0;
  float importance = 0;
  float bend = 1;  // a transmitted ray's ratio of indices; the power of a reflected ray's colour

  WFRT_HD bool goes_as(const Bounce& other) const {
    return (kind == other.kind) & (largest(abs(normal - other.normal)) == 0) & (bend == other.bend);
  }
  WFRT_HD Bounce joined(const Bounce& other) const {
    return {kind, normal, weight + other.weight, alpha + other.alpha, max(importance, other.importance), bend};
  }
};

// Asks for one block of gathering rays: points [first, first + 16) of the even sequence that `shift` picks.
struct Gathering {
  Vec3f origin, normal;
  Rgb outer;
  float importance;
  Index cell;
  std::uint32_t level;
  std::uint32_t first;
  Seed shift, seed;
  InteriorList interiors;
};

// The indirect light at the surface that a pixel's centre sees.
struct Survey {
  Vec3f position;
  Vec3f normal;  // zero if it saw no diffuse surface
  Rgb light;
};

// Lives with the queues, is cleared before a wave and read once after it.
struct Counters {
  Index bounces, gatherings;
  Index reflected, diffuse;
  std::int64_t shadow_rays;
};

// All that belongs to a ray is in that ray's slot.
struct Wave {
  RayQueue rays;
  Queue<Hit> hits;
  Queue<LitPoint> points;
  Queue<Contact> contacts;
  QueueList<LayerSample> samples;
  QueueList<LitLayer> layers;
  QueueList<Bounce> bounces;
  Queue<Incidence> incidences;
  Queue<Shadowing> shadowings;
  Queue<Rgb> radiances;         // with the path's weight folded in
  Queue<Gathering> gatherings;  // a stack that outlives the wave
  Index gatherings_top = 0;
  Survey* surveys = nullptr;  // row by row over `surveyed`
  Rect surveyed;
  Counters* counters = nullptr;
  Film film;

  WFRT_HD bool is_lit(Slot point) const { return (points[point].lights & LitPoint::unlit) == 0; }
  WFRT_HD void set_unlit(Slot point) const { points.store_word<offsetof(LitPoint, lights)>(point, LitPoint::unlit); }

  WFRT_HD Rgb shadowed_energy(Slot point) const { return incidences[point].energy * shadowings[point].visibility; }

  template <class Place>
  WFRT_HD void add_radiance(Place slot, Rgb colour) const {
    radiances.store(slot, radiances[slot] + colour);
  }
};

}  // namespace wfrt
