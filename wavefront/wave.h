// The records that stages hand to each other, and the queues of one wave.
//
// A stage is a trivially copyable functor with a `name`, a `kind`, and operator()(scene, slot) for one item; the two
// that trace take a tracer as well. The backend owns the loop. A `wide` stage has no branches and writes only its own
// slot, so the CPU runs it as SIMD over whole blocks, the unused lanes of the last one included. If it has
// `needed(slot)`, the CPU skips the blocks where that is false in all lanes.
#pragma once

#include "core/interior_list.h"
#include "wavefront/film.h"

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
  static constexpr std::uint32_t no_global_lights = 1U << 31, hard_shadows = 1U << 30, unlit = 1U << 29,
                                 group_bits = unlit - 1;

  Vec3f position;
  Vec3f lift;            // to a point that is safely off the surface, on the side of the arriving ray
  Vec3f facing;          // no light from behind this normal counts; zero if any may
  std::uint32_t lights;  // its light group and the flags above
  Seed seed;

  static WFRT_HD std::uint32_t lights_of(const Skin& skin) {
    return skin.light_group | ((skin.flags & without_global_lights) != 0 ? no_global_lights : 0);
  }
};

// Where a ray from a surface starts.
WFRT_HD inline Vec3f start_off(Vec3f position, Vec3f lift, Vec3f direction) {
  return position + select(dot(direction, lift) < 0, -lift, lift);
}

// One layer of a lit point's texture, with the path's weight folded in.
struct LitLayer {
  Vec3f normal;
  Vec3f direction;
  Rgb tint;   // weight times pigment
  Rgb gloss;  // weight of highlights
  float diffuse, brilliance, phong, phong_size, specular, specular_size, metallic;
};

// `sheen` tints the highlights.
WFRT_HD inline LitLayer lit_layer(const Finish& finish, Vec3f normal, Vec3f direction, Rgb weight, Rgb pigment,
                                  float opacity, Rgb sheen) {
  return {normal,
          direction,
          weight * pigment,
          weight * sheen * finish.highlight_tint,
          opacity * finish.diffuse,
          finish.brilliance,
          max(finish.phong, 0.0F),
          finish.phong_size,
          max(finish.specular, 0.0F),
          finish.specular_size,
          finish.metallic};
}

// More of a layer. Without it, a point has one layer, in the same slot.
struct LayerExtra {
  Index point;
  float back_diffuse;
  float two_sided;  // 1 or 0
  float grain;
  float irid, irid_thickness;
};

struct Radiance {
  Rgb colour;
  Index cell;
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
  BounceKind kind;
  Index ray;
  Vec3f position, lift;
  Vec3f normal, unperturbed;
  Rgb weight;
  float alpha;
  float importance;
  float bend;  // a transmitted ray's ratio of indices; the power of a reflected ray's colour
  Index interior;
  Seed seed;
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
  Index layers, bounces, gatherings;
  Index reflected, diffuse;
  std::int64_t shadow_rays;
};

struct Wave {
  RayQueue rays;
  Queue<Hit> hits;
  Queue<LitPoint> points;
  Queue<Incidence> incidences;
  Queue<Shadowing> shadowings;
  Queue<LitLayer> layers;
  Queue<LayerExtra> layer_extras;
  Queue<Incidence> layer_incidences;  // with layer_extras: each layer's copy of its point's, after shadows
  Queue<Radiance> radiances;
  Queue<Bounce> bounces;
  Queue<Gathering> gatherings;  // a stack that outlives the wave
  Index gatherings_top = 0;
  Survey* surveys = nullptr;  // row by row over `surveyed`
  Rect surveyed;
  Counters* counters = nullptr;
  Film film;

  WFRT_HD bool is_lit(Slot point) const { return (points[point].lights & LitPoint::unlit) == 0; }
  template <class Place>
  WFRT_HD void set_unlit(Place point) const {
    points.store_word<offsetof(LitPoint, lights)>(point, LitPoint::unlit);
  }

  WFRT_HD Incidence shadowed_incidence(Slot point) const {
    Incidence incidence = incidences[point];
    incidence.energy *= shadowings[point].visibility;
    return incidence;
  }

  WFRT_HD void contribute(const SceneView& scene, Index cell, Rgb colour, const Response& response) const {
    if (response.power != 1)
      colour = {fast_pow(colour.x, response.power), fast_pow(colour.y, response.power),
                fast_pow(colour.z, response.power)};
    if (const Radiosity& radiosity = scene.settings.radiosity; response.gatherings > 0) {
      if (radiosity.max_sample > 0 && largest(colour) > radiosity.max_sample)
        colour *= radiosity.max_sample / largest(colour);
      colour = mix(colour, Rgb::all(grey(colour)), radiosity.grey_threshold);
    }
    film.add(cell, colour * response.outer);
  }
};

// How many items a launch has: `most`, or what `exact` holds on the device when the launch begins.
struct Count {
  Index most;
  const Index* exact = nullptr;
};

}  // namespace wfrt
