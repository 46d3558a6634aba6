// The records that stages hand to each other. All that belongs to a ray is in that ray's slot of the wave.
#pragma once

#include "core/shading/interior_stack.h"
#include "wavefront/queues/film.h"
#include "wavefront/queues/path_queue.h"

namespace wfrt::inline WFRT_TARGET {

// More of a path, for the few scenes with radiosity or `reflection { exponent }`. These act on a ray's whole colour,
// which a wavefront never has in one place; so they act on each contribution.
struct PathExtra {
  Float3 outer_throughput = white();  // from before they apply
  Float exponent = 1;
  UInt diffuse_depth = 0;  // gather rays so far
};

// More of a path, for scenes with dispersion or photons.
struct PathOptics {
  static constexpr float white_light = 1;

  Float band = white_light;  // or its place in the spectrum, from red at -1/2 to violet at 1/2
  // For a photon.
  Float distance = 0;  // from its light to the ray's origin
  UInt struck = 0;     // whether it has reached its target
};

// Rays with their paths, as one set of rows. A scene has only the rows that it needs.
struct RayQueue {
  std::uint32_t* rows = nullptr;
  Index stride = 0;
  bool has_extras = false, has_optics = false;
  Index interior_rows = 0;

  WFRT_HD Queue<RayLanes> rays() const { return {rows, stride}; }
  WFRT_HD PathQueue paths() const { return {row(ray_rows), stride}; }
  WFRT_HD Queue<PathExtra> extras() const { return {has_extras ? row(ray_rows + path_rows) : nullptr, stride}; }
  WFRT_HD Queue<PathOptics> optics() const {
    return {optics_rows() > 0 ? row(row_count() - interior_rows - optics_rows()) : nullptr, stride};
  }
  WFRT_HD InteriorStack interiors(Index slot) const {
    return {row(row_count() - interior_rows) + slot, stride, interior_rows};
  }

  WFRT_HD Index row_count() const {
    return ray_rows + path_rows + (has_extras ? Queue<PathExtra>::words : 0) + optics_rows() + interior_rows;
  }
  WFRT_HD std::uint32_t* row(Index n) const { return rows + std::size_t{n} * stride; }

  // The lanes whose rays gather indirect light.
  WFRT_INLINE Mask gathering(Index slot) const {
    if (!compiled_with(feature::radiosity) || !has_extras) return false;
    return extras().load(slot, &PathExtra::diffuse_depth) != 0U;
  }

 private:
  WFRT_HD Index optics_rows() const {
    return compiled_with(feature::dispersion | feature::photons) && has_optics ? Queue<PathOptics>::words : 0;
  }

  static constexpr Index ray_rows = Queue<RayLanes>::words, path_rows = Queue<Path>::words;
};

// Where a hit is, for the rays that leave it.
struct SurfaceInteraction {
  Float3 position;
  Float3 ray_offset;  // to a point that is safely off the surface, on the side of the arriving ray
};

// A hit's need for direct light.
struct ShadingPoint {
  // What a gather ray sees gets hard shadows and no highlights.
  static constexpr std::uint32_t no_global_lights = 1U << 31, gathered = 1U << 30, two_sided = 1U << 29,
                                 collects_photons = 1U << 28, group_bits = collects_photons - 1;

  UInt layer_count = 0;  // 0 if it needs no light
  UInt flags = 0;        // with its light group
  Float3 cull_normal;    // lights behind this normal get no shadow ray; zero if any may count
};

// One layer of a hit's texture, with the path's throughput folded in.
struct LitLayer {
  Float3 normal;
  UInt finish;
  Float3 diffuse_weight;   // throughput times pigment
  Float3 specular_weight;  // the throughput of highlights
  Float opacity;
  Float film_thickness;  // if the finish is iridescent
};

enum class BounceKind : std::uint32_t { reflect, transmit, diffuse, disperse, dropped };

// A ray that the shade stage asks for.
struct Bounce {
  UInt kind;
  Float3 normal;
  Float3 weight;  // this and alpha are shares of the arriving ray's
  Float alpha = 0;
  Float importance = 0;
  Float eta = 1;       // of a transmitted ray, and of a photon that is totally reflected
  Float exponent = 1;  // of a reflected ray's colour

  WFRT_INLINE Mask can_merge(const Bounce& other) const {
    return kind == other.kind && normal == other.normal && eta == other.eta && exponent == other.exponent;
  }
  WFRT_INLINE Bounce merged(Bounce other) const {
    other.weight += weight;
    other.alpha += alpha;
    other.importance = max(importance, other.importance);
    return other;
  }
};

// What a hit's bounces share.
struct BounceOrigin {
  UInt count = 0;
  Float3 normal;  // unperturbed, and turned to face the ray
  UInt interior = 0;
};

// Asks for one block of gather rays, out of `count` that a hit without irradiance records sends.
struct GatherRequest {
  Vec3f origin, normal;
  Rgb throughput;
  float importance;
  Index cell, depth;
  Index first, count;
  Seed seed;
};

// Queues start small. A stage that finds one full sets its bit, and the batch is rendered again with more room.
enum Overflow : std::uint32_t {
  layer_overflow = 1,
  bounce_overflow = 2,
  interior_overflow = 4,
  site_overflow = 8,
  shadow_interior_overflow = 16,
};

// Lives with the queues, is cleared before a wave and read once after it.
struct Counters {
  Index spawned_rays, gather_requests;
  std::uint32_t overflows;
  std::uint64_t shadow_rays, reflected_rays, diffuse_rays;
};

}  // namespace wfrt::inline WFRT_TARGET
