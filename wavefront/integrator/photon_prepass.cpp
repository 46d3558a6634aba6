#include "wavefront/integrator/photon_prepass.h"

#include <mutex>

namespace wfrt::inline WFRT_TARGET {
namespace {

struct StoredPhotons {
  std::vector<Photon> surfaces, media;
};

void check_stored_count(std::size_t count) {
  if (count > std::size_t{max_photons})
    throw RenderLimitError("too many photons would be stored: the limit is " + std::to_string(max_photons));
}

// Shoots them again if the lists turn out too short.
StoredPhotons shoot(Worker& worker, const PhotonRays& source, Index count) {
  Runner& runner = worker.runner;
  for (Index& capacity = worker.capacities.photons = max(worker.capacities.photons, 2 * count);;) {
    Storage storage(runner);
    Index* counts = storage.array<Index>(2);
    const Index trail_capacity = worker.plan.settings.photons.medium_steps > 0 ? capacity : 0;
    const PhotonStore store{.shots = source.shots,
                            .surfaces = {storage.array<Photon>(capacity), counts, capacity},
                            .media = {storage.array<Photon>(trail_capacity), counts + 1, trail_capacity}};
    worker.attempt([&](WavefrontIntegrator& integrator) {
      runner.clear(counts, 2 * sizeof(Index));
      integrator.render_samples(source, count, {.photon_store = store});
    });
    const std::vector<Index> stored = runner.read(counts, 2);
    const Index most = max(stored[0], stored[1]);
    if (most <= capacity)
      return {runner.read(store.surfaces.photons, stored[0]), runner.read(store.media.photons, stored[1])};
    check_stored_count(most);
    capacity = most + most / 2;
  }
}

}  // namespace

PhotonPrepass::PhotonPrepass(Workers& workers, const RenderPlan& plan, PixelSink& sink)
    : storage_(workers.first().runner) {
  const Index count = plan.photons.count();
  if (count == 0) return;
  const PhotonRays all{.shots = storage_.copy_of(plan.photons.shots),
                       .interiors = storage_.copy_of(plan.photons.interiors)};
  const Index job_size = blocks_for(workers.sizes().prepass_rays) * block_size;
  StoredPhotons stored;
  const Index jobs = (count + job_size - 1) / job_size;
  Index jobs_done = 0;
  std::mutex mutex;
  workers.for_each(jobs, [&](Worker& worker, Index job) {
    PhotonRays source = all;
    source.first = job * job_size;
    const StoredPhotons own = shoot(worker, source, min(job_size, count - source.first));
    const std::scoped_lock lock(mutex);
    check_stored_count(stored.surfaces.size() + stored.media.size() + own.surfaces.size() + own.media.size());
    stored.surfaces.insert(stored.surfaces.end(), own.surfaces.begin(), own.surfaces.end());
    stored.media.insert(stored.media.end(), own.media.begin(), own.media.end());
    sink.report_prepass("photons", static_cast<double>(++jobs_done) / jobs);
  });
  const PhotonSettings& settings = plan.settings.photons;
  // Photons lie evenly and fade towards their rims, so half as many as POV-Ray gathers look as smooth.
  const int overlap = (settings.gathered + 1) / 2;
  const int volume_overlap = 3 * overlap;  // those along a trail lie less evenly
  maps_.surfaces = make_map(std::move(stored.surfaces),
                            {.in_volume = false, .overlap = overlap, .most_radius = settings.surface_radius});
  maps_.media = make_map(std::move(stored.media),
                         {.in_volume = true, .overlap = volume_overlap, .most_radius = settings.medium_radius});
}

PhotonMap PhotonPrepass::make_map(std::vector<Photon> photons, const PhotonSpread& spread) {
  const std::vector<PointNode> nodes = build_photon_tree(photons, spread);
  return {.nodes = storage_.copy_of(nodes), .photons = storage_.copy_of(photons)};
}

}  // namespace wfrt::inline WFRT_TARGET
