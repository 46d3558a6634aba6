// An area light's shadows, in rounds. SampleAreaLight asks for the points of the light that hits still need,
// TraceAreaSamples traces them, and SampleAreaLight judges what they saw. The requests are compact, so the hits in a
// penumbra keep all threads busy.
#pragma once

#include "wavefront/stages/shadow/light_grid.h"
#include "wavefront/stages/shadow/shadow_ray.h"

namespace wfrt::inline WFRT_TARGET {

struct AreaLightState {
  LightSample centre;
  Float3 visibility;  // the sum so far
  UInt progress;      // one of these:

  static constexpr std::uint32_t unlit = 0, open = 1, settled = 2;
};

// Some lanes of one slot want one point of the light.
struct AreaRequest {
  Index slot;
  std::uint32_t lanes;
  Index sample;
};

struct AreaQueues {
  Queue<AreaLightState> states;
  QueueList<Float3> visibilities;  // a row for each AreaSample
  QueueList<UInt> splits;          // a row for each AreaCell that can be split
  AreaRequest* requests;
  const AreaSample* samples;
  const AreaCell* cells;
};

// Judges the last round and asks for the next. The first call samples the light's centre, and the last adds the light.
//   reads   rays and their paths, interactions, shading points and their layers, visibilities
//   writes  states, splits; at last radiances
//   queues  requests
struct SampleAreaLight {
  static constexpr const char* name = "sample_area_light";
  static constexpr StageKind kind = StageKind::shadow;

  PlannedLight light;
  AreaRound last, next;  // the round to judge, and the one to ask for
  bool starts, ends;     // whether there is no last round, and no next one
  RayQueue wave;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  QueueList<LitLayer> layers;
  AreaQueues area;
  Index* request_count;
  Queue<Radiance> radiances;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    if (starts) start(slot, active);
    const UInt progress = area.states.load(slot, &AreaLightState::progress);
    Mask open = active && progress == AreaLightState::open;
    if (!starts && any(open)) {
      const Mask goes_on = judge(slot, open);
      area.states.store(slot, &AreaLightState::progress,
                        select(open && !goes_on, UInt(AreaLightState::settled), progress));
      open = goes_on;
    }
    if (!ends && any(open)) request(slot, open);
    if (const Mask lit = active && progress != AreaLightState::unlit; ends && any(lit)) add_light(scene, slot, lit);
  }

 private:
  WFRT_INLINE void start(Index slot, Mask active) const {
    active &= points.load(slot, &ShadingPoint::layer_count) != 0U;
    if (none(active)) return area.states.store(slot, &AreaLightState::progress, UInt(AreaLightState::unlit));
    const ShadingPoint point = points.load(slot);
    const LightSample centre =
        sample_light(light, light.rounded_position, interactions.load(slot, &SurfaceInteraction::position));
    active &= is_lit_by(light, point) && !has_flag(point.flags, ShadingPoint::gathered) &&
              (light.area.illumination || can_show(centre, point));
    area.states.store(slot,
                      {.centre = centre, .progress = select(active, AreaLightState::open, AreaLightState::unlit)});
  }

  WFRT_INLINE Mask was_split(Index cell, Index slot) const {
    return cell == no_index ? Mask(true) : area.splits[cell].load(slot) != 0U;
  }

  // Returns the lanes that need another round.
  WFRT_INLINE Mask judge(Index slot, Mask open) const {
    // POV-Ray splits a cell if the light at two corners on one side differs by more than this, summed over the
    // channels.
    constexpr float most_difference = 0.1F;
    const AreaLightState state = area.states.load(slot);
    Float3 sum = state.visibility;
    Mask goes_on = last.cells.count == 0 && open;
    for (Index n = last.samples.first; last.cells.count == 0 && n < last.samples.end(); ++n)
      sum += area.visibilities[area.samples[n].row].load(slot) * area.samples[n].weight;
    for (Index n = last.cells.first; n < last.cells.end(); ++n) {
      const AreaCell& cell = area.cells[n];
      const Mask lanes = open && was_split(cell.parent, slot);
      Mask splits = false;
      if (any(lanes)) {
        Float3 corners[4];
        for (int i = 0; i < 4; ++i) corners[i] = area.visibilities[cell.corners[i]].load(slot);
        const auto differ = [&](int a, int b) {
          return dot(abs(corners[a] - corners[b]), abs(state.centre.radiance)) > most_difference;
        };
        if (cell.own != no_index) splits = lanes && (differ(0, 1) || differ(2, 3) || differ(0, 2) || differ(1, 3));
        sum = select(lanes && !splits, sum + (corners[0] + corners[1] + corners[2] + corners[3]) * (cell.weight / 4),
                     sum);
      }
      if (cell.own != no_index) area.splits[cell.own].store(slot, select(splits, 1U, 0U));
      goes_on |= splits;
    }
    area.states.store(slot, &AreaLightState::visibility, select(open, sum, state.visibility));
    return goes_on;
  }

  WFRT_INLINE void request(Index slot, Mask open) const {
    for (Index n = next.samples.first; n < next.samples.end(); ++n) {
      const AreaSample& sample = area.samples[n];
      const Mask lanes = open && (was_split(sample.parents[0], slot) || was_split(sample.parents[1], slot));
      if (any(lanes))
        area.requests[push_index(request_count)] = {.slot = slot, .lanes = mask_to_bits(lanes), .sample = n};
    }
  }

  WFRT_HD_CALLED void add_light(const SceneView& scene, Index slot, Mask active) const {
    const AreaLightState state = area.states.load(slot);
    active &= is_nonzero(state.visibility);
    if (none(active)) return;
    const ShadingPoint point = points.load(slot);
    const Float3 direction = wave.rays().load(slot, &RayLanes::direction);
    const PathQueue paths = wave.paths();
    const LitSurface surface{scene, layers, paths, slot, point, direction};
    // With area_illumination, each point of the grid shines on its own, under the one shadow.
    const int count = light.area.illumination ? light.area.points() : 1;
    Float3 sum;
    for (int n = 0; n < count; ++n) {
      LightSample sample = state.centre;
      if (light.area.illumination) {
        const int across = light.area.count_a, along = light.area.count_b;
        const Vec3f place =
            place_in_light(light.area, convert<float>(Vec3<int>{n % across, n / across % along, n / across / along}));
        sample = sample_light(light, light.rounded_position + light.area.axes().vector(place),
                              interactions.load(slot, &SurfaceInteraction::position));
      }
      sum += surface.bsdf(sample.to_light, !light.shadowless, active) * sample.radiance;
    }
    const Float3 before = radiances.load(slot, &Radiance::colour);
    radiances.store(slot, &Radiance::colour,
                    select(active, before + sum * state.visibility * (1 / static_cast<float>(count)), before));
  }
};

// Traces a shadow ray for each lane of each request. An item is a request.
//   reads   requests, states, interactions, paths
//   writes  visibilities
struct TraceAreaSamples {
  static constexpr const char* name = "trace_area_samples";
  static constexpr StageKind kind = StageKind::shadow;

  PlannedLight light;
  Index sparse_samples;
  RayQueue wave;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  AreaQueues area;
  const Index* item_count;
  Counters* counters;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index item) const {
    const AreaRequest request = area.requests[item];
    const Mask lanes = mask_from_bits(request.lanes);
    const LightSample centre = area.states.load(request.slot, &AreaLightState::centre);
    const Float3 path = centre.to_light * (light.parallel ? light.target_distance : centre.distance) +
                        offset_of(request, centre.to_light);
    const Float distance = length(path);
    const RayLanes ray = shadow_ray_from(scene, interactions.load(request.slot), path * (1 / max(distance, 1e-19F)),
                                         light.parallel ? centre.distance : distance);
    const Mask collects_photons =
        compiled_with(feature::photons) && light.needs.photons
            ? has_flag(points.load(request.slot, &ShadingPoint::flags), ShadingPoint::collects_photons)
            : Mask(false);
    area.visibilities[area.samples[request.sample].row].store(
        request.slot,
        transmittance(scene, tracer, light, ray, wave.interiors(request.slot), lanes, collects_photons, counters));
    if (light.casts_shadows) count_up(&counters->shadow_rays, count_lanes(lanes));
  }

 private:
  // From the light's centre to the requested point.
  WFRT_INLINE Float3 offset_of(const AreaRequest& request, const Float3& to_light) const {
    const LightArea& shape = light.area;
    const Vec3f planned = area.samples[request.sample].index;
    Float3 index = planned;
    if (sparse_samples > 0) {
      const UInt n = wave.paths().load(request.slot, &Path::sample) * sparse_samples + static_cast<Index>(planned.x);
      constexpr Seed middle = 0x80008000U;  // a half on both axes, so that the first point is the light's centre
      const Float2 u = r2_sequence(n, middle);
      index = {weighted_index(u.x, shape.count_a), weighted_index(u.y, shape.count_b), 0};
    }
    if (shape.jitter) {
      const Float2 jitter = unit_pair(hash_combine(wave.paths().load(request.slot, &Path::seed), request.sample));
      index += Float3{jitter.x - 0.5F, jitter.y - 0.5F, 0};
    }
    return offset_in_light(shape, index, to_light);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
