#include "wavefront/integrator/integrator.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

RayQueue ray_layout(const RenderPlan& plan, const QueueCapacities& capacities) {
  return {.has_extras = plan.needs_path_extras,
          .has_optics = plan.switches.dispersion || !plan.photons.shots.empty(),
          .interior_rows = capacities.interiors};
}

Index most_children(const RenderPlan& plan, const QueueCapacities& capacities) {
  return capacities.bounces * plan.rays_per_bounce;
}

Index beam_span_rows(const RenderPlan& plan) { return plan.scatters ? static_cast<Index>(plan.lights.size()) : 0; }

// The lanes of a SIMD register must be neighbouring slots, but a GPU's threads can take any.
bool sorts_hits(const RenderPlan& plan) { return lane_count == 1 && plan.switches.patterns; }

// The pool's size at first, in waves: one wave's children, and nearly two waves that were waiting.
Index first_pool_capacity(const RenderPlan& plan, const QueueCapacities& capacities) {
  return capacities.bounces > 0 ? most_children(plan, capacities) + 2 : 0;
}

}  // namespace

void WavefrontIntegrator::trace_wave(Index count, bool from_source, float* distances) {
  if (plan_.options.cancel != nullptr && *plan_.options.cancel) throw RenderCancelled();
  runner_.clear(counters_, sizeof(Counters));
  runner_.run(Intersect{.rays = wave_.rays(), .hits = hits_}, count);
  if (distances != nullptr) runner_.run(StoreDistances{.hits = hits_, .distances = distances}, count);
  if (pass_.outlines) {
    runner_.run(
        DrawOutlines{
            .chart = CameraChart(plan_.settings.camera), .behind_glass = !from_source, .wave = wave_, .hits = hits_},
        count);
  }
  // Neighbouring camera rays mostly meet the same texture as they are.
  shade(count, !from_source && sorts_hits(plan_) ? sort_hits(count) : nullptr);
  if (!pass_.photon_store.shots.empty()) {
    store_photons(count);
  } else if (pass_.indirect.sites == nullptr) {
    add_direct_light(count);
    if (!pass_.photons.surfaces.photons.empty()) {
      runner_.run(GatherPhotons{.map = pass_.photons.surfaces,
                                .wave = wave_,
                                .interactions = interactions_,
                                .points = points_,
                                .layers = layers_,
                                .radiances = radiances_},
                  count);
    }
    if (plan_.settings.look.floor.radius > 0 && pass_.occlusion.occlusions != nullptr)
      runner_.run(AddFloor{.map = pass_.occlusion, .wave = wave_, .hits = hits_, .radiances = radiances_}, count);
    runner_.run(Accumulate{.wave = wave_, .radiances = radiances_, .film = pass_.film}, count);
  }
  reflect_refract(count);
  finish_wave(count);
}

const Index* WavefrontIntegrator::sort_hits(Index count) {
  runner_.clear(hit_sort_.bin_sizes, HitSort::bins * sizeof(Index));
  runner_.run(BinHits{.hits = hits_, .sort = hit_sort_}, count);
  runner_.run(SortHits{.sort = hit_sort_}, count);
  return hit_sort_.slots;
}

void WavefrontIntegrator::shade(Index count, const Index* sorted_slots) {
  ShadingSwitches switches = plan_.switches;
  switches.caustics = !pass_.photons.surfaces.photons.empty();
  switches.shooting = !pass_.photon_store.shots.empty();
  if (switches.shooting) switches.fog = switches.media = switches.radiosity = false;
  if (pass_.indirect.sites != nullptr) switches.media = false;
  if (switches.fog) runner_.run(ApplyFog{.wave = wave_, .hits = hits_, .radiances = radiances_}, count);
  if (switches.media) {
    runner_.run(ApplyMedia{.after_fog = switches.fog,
                           .sources = {.lights = lights_, .spans = beam_spans_, .photons = pass_.photons},
                           .wave = wave_,
                           .hits = hits_,
                           .radiances = radiances_,
                           .counters = counters_},
                count);
  }
  const Queue<Float> dimmings = pass_.occlusion.occlusions != nullptr ? dimmings_ : Queue<Float>{};
  if (dimmings) {
    runner_.run(LookUpOcclusion{.map = pass_.occlusion,
                                .any_clear = plan_.transmits,
                                .rays = wave_.rays(),
                                .hits = hits_,
                                .dimmings = dimmings},
                count);
  }
  if (switches.radiosity) make_room_for_gather_requests(count * most_gather_blocks);
  IndirectLight indirect = pass_.indirect;
  indirect.requests = gather_requests_ + gather_request_count_;
  runner_.run(Shade{.switches = switches,
                    .wave = wave_,
                    .hits = hits_,
                    .dimmings = dimmings,
                    .radiances = radiances_,
                    .interactions = interactions_,
                    .points = points_,
                    .layers = layers_,
                    .bounce_origins = bounce_origins_,
                    .bounces = bounces_,
                    .indirect = indirect,
                    .counters = counters_,
                    .sorted_slots = sorted_slots},
              count);
}

void WavefrontIntegrator::store_photons(Index count) {
  runner_.run(StorePhotons{.store = pass_.photon_store,
                           .lights = lights_,
                           .wave = wave_,
                           .hits = hits_,
                           .interactions = interactions_,
                           .origins = bounce_origins_,
                           .bounces = bounces_},
              count);
}

void WavefrontIntegrator::add_direct_light(Index count) {
  if (plan_.lights.size() > plan_.area_lights.size() || (plan_.switches.radiosity && !plan_.lights.empty())) {
    runner_.run(AddPointLights{.lights = lights_,
                               .wave = wave_,
                               .interactions = interactions_,
                               .points = points_,
                               .layers = layers_,
                               .radiances = radiances_,
                               .counters = counters_},
                count);
  }
  if (plan_.settings.subsurface.enabled) {
    runner_.run(AddSubsurface{.lights = lights_,
                              .wave = wave_,
                              .hits = hits_,
                              .interactions = interactions_,
                              .points = points_,
                              .layers = layers_,
                              .radiances = radiances_,
                              .counters = counters_},
                count);
  }
  if (plan_.area_lights.empty()) return;
  runner_.clear(request_counts_, area_rounds_ * sizeof(Index));
  Index* request_count = request_counts_;
  for (const AreaLightPlan& plan : plan_.area_lights) add_area_light(plan, request_count, count);
}

void WavefrontIntegrator::add_area_light(const AreaLightPlan& plan, Index*& request_count, Index count) {
  const AreaPlan& sampling = plan.with(pass_.light_sampling);
  const PlannedLight& light = plan_.lights[plan.light];
  SampleAreaLight step{.light = light,
                       .starts = true,
                       .ends = false,
                       .wave = wave_,
                       .interactions = interactions_,
                       .points = points_,
                       .layers = layers_,
                       .area = area_,
                       .radiances = radiances_};
  for (const AreaRound& round : sampling.rounds) {
    step.next = round;
    step.request_count = request_count++;
    runner_.run(step, count);
    runner_.run(TraceAreaSamples{.light = light,
                                 .sparse_samples = sampling.sparse_samples,
                                 .wave = wave_,
                                 .interactions = interactions_,
                                 .points = points_,
                                 .area = area_,
                                 .item_count = step.request_count,
                                 .counters = counters_},
                (count + lane_count - 1) / lane_count * round.samples.count);
    step.last = round;
    step.starts = false;
  }
  step.ends = true;
  runner_.run(step, count);
}

void WavefrontIntegrator::reflect_refract(Index count) {
  const auto stage = [&](BounceKind kind) {
    return ReflectRefract{.bounce_kind = kind,
                          .wave = wave_,
                          .interactions = interactions_,
                          .origins = bounce_origins_,
                          .bounces = bounces_,
                          .pool = pool_,
                          .pool_size = pool_size_,
                          .counters = counters_};
  };
  if (plan_.switches.radiosity) runner_.run(stage(BounceKind::diffuse), count);
  if (plan_.reflects || plan_.transmits) runner_.run(stage(BounceKind::reflect), count);
  if (plan_.transmits) runner_.run(stage(BounceKind::transmit), count);
  if (plan_.transmits && plan_.switches.dispersion) runner_.run(Disperse{stage(BounceKind::disperse)}, count);
}

void WavefrontIntegrator::finish_wave(Index count) {
  const Counters counters = runner_.read(counters_);
  if (counters.overflows != 0) throw QueueOverflow{counters.overflows};
  pool_size_ += counters.spawned_rays;
  gather_request_count_ += counters.gather_requests;

  Workload& work = runner_.workload;
  work.count(StageKind::intersect, count);
  work.count(StageKind::shade, count);
  work.count(StageKind::shadow, counters.shadow_rays);
  work.count(StageKind::reflect_refract, counters.spawned_rays);
  work.rays.shadow += counters.shadow_rays;
  work.rays.reflected += counters.reflected_rays;
  work.rays.gathering += counters.diffuse_rays;
  work.rays.refracted += counters.spawned_rays - counters.reflected_rays - counters.diffuse_rays;
}

void WavefrontIntegrator::trace_waiting_rays() {
  Index count = wave_with_room();
  if (pool_size_ >= wave_size_ || gather_request_count_ == 0) {
    count = min(count, pool_size_);
    pool_size_ -= count;
    runner_.run(PopRays{.pool = pool_, .first = pool_size_, .wave = wave_}, count);
  } else {
    count = min(count, gather_request_count_ * block_size);
    gather_request_count_ -= count / block_size;
    runner_.run(GenerateGatherRays{.requests = gather_requests_ + gather_request_count_, .wave = wave_}, count);
    runner_.workload.rays.gathering += count;
  }
  trace_wave(count, false, nullptr);
}

// The most rays, in whole blocks, whose children are sure to fit into the pool. Smaller waves keep memory small; but
// below an eighth of a wave the pool grows, since nothing bounds the length of a path through clear surfaces.
Index WavefrontIntegrator::wave_with_room() {
  if (capacities_.bounces == 0) return wave_size_;
  const Index children = most_children(plan_, capacities_);
  while ((pool_capacity_ - pool_size_) / children < max(wave_size_ / 8, block_size)) {
    const RayQueue old = std::exchange(pool_, make_ray_queue(pool_capacity_ *= 2));
    for (Index row = 0; row < old.row_count(); ++row)
      runner_.copy(pool_.row(row), old.row(row), pool_size_ * sizeof(Index));
    storage_.release(old.rows);
  }
  return min(wave_size_, (pool_capacity_ - pool_size_) / children / block_size * block_size);
}

void WavefrontIntegrator::make_room_for_gather_requests(Index count) {
  if (gather_request_count_ + count <= gather_request_capacity_) return;
  gather_request_capacity_ =
      2 * gather_request_count_ + max(count, wave_size_ * most_gather_blocks) + wave_size_ / block_size;
  GatherRequest* old = std::exchange(gather_requests_, storage_.array<GatherRequest>(gather_request_capacity_));
  if (gather_request_count_ > 0) runner_.copy(gather_requests_, old, gather_request_count_ * sizeof(GatherRequest));
  storage_.release(old);
}

RayQueue WavefrontIntegrator::make_ray_queue(Index capacity) {
  RayQueue queue = ray_layout(plan_, capacities_);
  const Queue<UInt> rows = storage_.queue<UInt>(capacity, queue.row_count());
  queue.rows = rows.rows;
  queue.stride = rows.stride;
  return queue;
}

WavefrontIntegrator::WavefrontIntegrator(Runner& runner, const RenderPlan& plan, const QueueCapacities& capacities,
                                         Index wave_size)
    : runner_(runner),
      plan_(plan),
      capacities_(capacities),
      wave_size_(blocks_for(wave_size) * block_size),
      storage_(runner) {
  camera_interiors_ = storage_.copy_of(plan.camera_interiors);
  lights_ = storage_.copy_of(plan.lights);
  mesh_camera_ = {.width = plan.options.width,
                  .height = plan.options.height,
                  .nodes = storage_.copy_of(plan.camera_faces.nodes),
                  .order = storage_.copy_of(plan.camera_faces.order)};
  wave_ = make_ray_queue(wave_size_);
  hits_ = storage_.queue<HitLanes>(wave_size_);
  if (plan.settings.look.occlusion_reach > 0) dimmings_ = storage_.queue<Float>(wave_size_);
  radiances_ = storage_.queue<Radiance>(wave_size_);
  interactions_ = storage_.queue<SurfaceInteraction>(wave_size_);
  points_ = storage_.queue<ShadingPoint>(wave_size_);
  layers_ = storage_.list<LitLayer>(wave_size_, capacities.layers);
  beam_spans_ = storage_.list<BeamSpan>(wave_size_, beam_span_rows(plan));
  if (capacities.bounces > 0) {
    bounce_origins_ = storage_.queue<BounceOrigin>(wave_size_);
    bounces_ = storage_.list<Bounce>(wave_size_, capacities.bounces);
    pool_capacity_ = wave_size_ * first_pool_capacity(plan, capacities);
    pool_ = make_ray_queue(pool_capacity_);
  }

  if (sorts_hits(plan)) {
    hit_sort_ = {.bin_sizes = storage_.array<Index>(HitSort::bins),
                 .places = storage_.array<HitPlace>(wave_size_),
                 .slots = storage_.array<Index>(wave_size_)};
  }

  counters_ = storage_.array<Counters>(1);
  for (const AreaLightPlan& light : plan.area_lights)
    area_rounds_ += max(light.dense.rounds.size(), light.sparse.rounds.size());
  if (area_rounds_ == 0) return;
  request_counts_ = storage_.array<Index>(area_rounds_);
  const AreaTables& tables = plan.area_tables;
  area_ = {.states = storage_.queue<AreaLightState>(wave_size_),
           .visibilities = storage_.list<Float3>(wave_size_, tables.visibility_rows),
           .splits = storage_.list<UInt>(wave_size_, tables.split_rows),
           .requests = storage_.array<AreaRequest>(std::size_t{wave_size_} / lane_count * tables.most_round_samples),
           .samples = storage_.copy_of(tables.samples).data(),
           .cells = storage_.copy_of(tables.cells).data()};
}

std::size_t WavefrontIntegrator::bytes_per_ray(const RenderPlan& plan, const QueueCapacities& capacities) {
  const AreaTables& tables = plan.area_tables;
  // The pool has room to double once.
  const std::size_t ray_words =
      std::size_t{ray_layout(plan, capacities).row_count()} * (1 + 3 * first_pool_capacity(plan, capacities));
  const std::size_t packet_bytes =
      sizeof(HitLanes) + sizeof(Radiance) + sizeof(SurfaceInteraction) + sizeof(ShadingPoint) +
      (plan.settings.look.occlusion_reach > 0 ? sizeof(Float) : 0) + capacities.layers * sizeof(LitLayer) +
      beam_span_rows(plan) * sizeof(BeamSpan) +
      (capacities.bounces > 0 ? sizeof(BounceOrigin) + capacities.bounces * sizeof(Bounce) : 0) +
      (plan.area_lights.empty() ? 0 : sizeof(AreaLightState)) + tables.visibility_rows * sizeof(Float3) +
      tables.split_rows * sizeof(UInt) + tables.most_round_samples * sizeof(AreaRequest);
  return ray_words * sizeof(Index) + packet_bytes / lane_count +
         (sorts_hits(plan) ? sizeof(HitPlace) + sizeof(Index) : 0) +
         (plan.switches.radiosity ? 3 * most_gather_blocks * sizeof(GatherRequest) : 0);
}

}  // namespace wfrt::inline WFRT_TARGET
