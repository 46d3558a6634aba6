// Runs waves of rays through the stages until no ray is left. This is host code, the same for every backend.
#pragma once

#include "wavefront/integrator/runner.h"

namespace wfrt::inline WFRT_TARGET {

// A stage found a queue too small. What the integrator has added to the film is then incomplete.
struct QueueOverflow {
  std::uint32_t queues;  // Overflow bits
};

// How one source's rays are traced.
struct Pass {
  Film film;
  LightSampling light_sampling = LightSampling::dense;
  IndirectLight indirect;      // if it takes sites, the pass only looks for those
  float* distances = nullptr;  // gets the distance to the hit of each ray from the source
  PhotonMaps photons;
  PhotonStore photon_store;  // if it has shots, the rays are photons
  OcclusionMap occlusion;
  bool outlines = false;
};

class WavefrontIntegrator {
 public:
  WavefrontIntegrator(Runner& runner, const RenderPlan& plan, const QueueCapacities& capacities, Index wave_size);

  // The memory that it takes for each ray of a wave, if its stacks do not grow.
  static std::size_t bytes_per_ray(const RenderPlan& plan, const QueueCapacities& capacities);

  // Adds the first `count` items of a source, and all rays that they lead to, to the film.
  template <class Source>
  void render_samples(const Source& source, std::uint64_t count, const Pass& pass) {
    pass_ = pass;
    for (std::uint64_t next = 0; next < count;) {
      while (has_full_wave()) trace_waiting_rays();
      const auto size = static_cast<Index>(min<std::uint64_t>(count - next, wave_with_room()));
      generate(source, static_cast<Index>(next), size);
      trace_wave(size, true, pass.distances != nullptr ? pass.distances + next : nullptr);
      next += size;
    }
    while (pool_size_ > 0 || gather_request_count_ > 0) trace_waiting_rays();
  }

 private:
  template <class Source>
  void generate(const Source& source, Index first, Index count) {
    if constexpr (std::is_same_v<Source, SiteRays>) {
      runner_.run(GenerateSiteRays{.source = source, .first = first, .wave = wave_}, count);
    } else if constexpr (std::is_same_v<Source, PhotonRays>) {
      runner_.run(ShootPhotons{.source = source, .first = first, .lights = lights_, .wave = wave_}, count);
    } else {
      const Vec2f pixel_size{1 / static_cast<float>(plan_.options.width), 1 / static_cast<float>(plan_.options.height)};
      runner_.run(Generate<Source>{.source = source,
                                   .first = first,
                                   .flat_camera = FlatCamera(plan_.settings.camera),
                                   .mesh_camera = mesh_camera_,
                                   .pixel_size = pixel_size,
                                   .camera_interiors = camera_interiors_,
                                   .wave = wave_,
                                   .film = pass_.film},
                  count);
    }
    runner_.workload.count(StageKind::generate, count);
  }

  // Full waves are the most efficient, so rays wait until there are enough of them or nothing else is left.
  bool has_full_wave() const { return pool_size_ >= wave_size_ || gather_request_count_ * block_size >= wave_size_; }
  void trace_waiting_rays();
  Index wave_with_room();

  void trace_wave(Index count, bool from_source, float* distances);
  const Index* sort_hits(Index count);
  void shade(Index count, const Index* sorted_slots);
  void store_photons(Index count);
  void add_direct_light(Index count);
  void add_area_light(const AreaLightPlan& plan, Index*& request_count, Index count);
  void reflect_refract(Index count);
  void finish_wave(Index count);

  RayQueue make_ray_queue(Index capacity);
  void make_room_for_gather_requests(Index count);

  Runner& runner_;
  const RenderPlan& plan_;
  QueueCapacities capacities_;
  Index wave_size_;
  Storage storage_;
  Pass pass_;

  Span<Index> camera_interiors_;
  Span<PlannedLight> lights_;
  MeshCameraRays mesh_camera_;

  // The queues of one wave.
  RayQueue wave_;
  Queue<HitLanes> hits_;
  Queue<Float> dimmings_;
  Queue<Radiance> radiances_;
  Queue<SurfaceInteraction> interactions_;
  Queue<ShadingPoint> points_;
  QueueList<LitLayer> layers_;
  Queue<BounceOrigin> bounce_origins_;
  QueueList<Bounce> bounces_;
  QueueList<BeamSpan> beam_spans_;
  AreaQueues area_{};
  HitSort hit_sort_;
  Counters* counters_;
  Index* request_counts_ = nullptr;  // one for each round of each area light
  std::size_t area_rounds_ = 0;

  // Rays and requests that wait for a later wave, as two stacks.
  RayQueue pool_;
  Index pool_size_ = 0, pool_capacity_ = 0;
  GatherRequest* gather_requests_ = nullptr;
  Index gather_request_count_ = 0, gather_request_capacity_ = 0;
};

}  // namespace wfrt::inline WFRT_TARGET
