#include "wavefront/integrator/irradiance_prepass.h"

#include <algorithm>
#include <tuple>

#include "wavefront/integrator/irradiance_fit.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Each pass has twice as many points as the one before.
constexpr float spacing_ratio = 1.41421356F;
// Across the picture's longer side.
constexpr float coarsest_points = 20;
// In spacings of a pass. Records of this radius overlap enough wherever that pass puts them.
constexpr float covering_radius = 2.2F;

float finest_points(const Radiosity& radiosity) {
  constexpr float at_default = 160, default_reuse = 0.015F;
  return at_default * clamp(default_reuse / max(radiosity.minimum_reuse, 1e-6F), 1.0F, 3.0F);
}

// Records share their light with their neighbours, so half of POV-Ray's count mostly does.
constexpr float least_share_of_count = 0.5F, most_share_of_count = 2;
constexpr int least_rays = 48;

Index in_whole_blocks(float rays) { return blocks_for(static_cast<Index>(rays)) * block_size; }

// How many times as many rays these records would need to show no blotches. Small, bright sources need the most.
float wanted_ray_factor(const std::vector<IrradianceSite>& sites, const std::vector<GatheredLight>& lights) {
  constexpr float tolerated_noise = 3.5F / 255;  // which leaves about one level in the picture
  float variance = 0;
  for (std::size_t i = 0; i < sites.size(); ++i) variance += sites[i].importance * square(lights[i].noise);
  return variance / static_cast<float>(sites.size()) / square(tolerated_noise);
}

// How wide a pixel is at this point.
float pixel_width_at(const RenderPlan& plan, Vec3f position) {
  const Camera& camera = plan.settings.camera;
  const float width = length(camera.right) / static_cast<float>(plan.options.width);
  if (camera.projection == Projection::orthographic) return width;
  const float distance = length(position - narrow(camera.location));
  if (camera.projection == Projection::perspective) return distance * width / length(camera.direction);
  return distance * radians(max(camera.angle, 90.0F)) / static_cast<float>(plan.options.width);
}

auto sorting_key(const IrradianceSite& site) {
  return std::tie(site.seed, site.position.x, site.position.y, site.position.z);
}

}  // namespace

IrradiancePrepass::IrradiancePrepass(Workers& workers, const RenderPlan& plan, const PhotonMaps& photons,
                                     PixelSink& sink)
    : workers_(workers), plan_(plan), photons_(photons), storage_(workers.first().runner) {
  if (!plan.switches.radiosity) return;
  const auto side = static_cast<float>(max(plan.options.width, plan.options.height));
  finest_spacing_ = max(side / finest_points(plan.settings.radiosity), 1.0F);
  Seed passes = 1;
  for (coarsest_spacing_ = finest_spacing_; coarsest_spacing_ * coarsest_points < side; ++passes)
    coarsest_spacing_ *= spacing_ratio;
  float spacing = coarsest_spacing_;
  const auto count = static_cast<float>(plan.settings.radiosity.count);
  Index rays = in_whole_blocks(max(count * least_share_of_count, float{least_rays}));
  for (Seed pass = 0; pass < passes; ++pass, spacing /= spacing_ratio) {
    sink.report_prepass("radiosity", static_cast<double>(pass) / passes);
    const std::vector<IrradianceSite> sites = find_sites(spacing, pass);
    if (sites.empty()) continue;
    std::vector<GatheredLight> lights = gather(sites, rays);
    // The coarsest records set the rays of all. Were each to judge itself, those that missed a source would stay dark.
    if (records_.empty()) {
      const Index wanted = in_whole_blocks(
          min(count * most_share_of_count, static_cast<float>(rays) * wanted_ray_factor(sites, lights)));
      if (wanted >= rays + rays / 4) lights = gather(sites, rays = wanted);
    }
    for (std::size_t i = 0; i < sites.size(); ++i) records_.push_back(make_record(sites[i], lights[i]));
    rebuild_cache();
  }
  if (records_.empty()) return;
  fit_to_neighbours(records_);
  rebuild_cache();
}

std::vector<IrradianceSite> IrradiancePrepass::find_sites(float spacing, Seed pass) {
  const Vec2f picture{static_cast<float>(plan_.options.width), static_cast<float>(plan_.options.height)};
  const PixelGrid squares{
      {0, 0, static_cast<int>(ceil(picture.x / spacing)), static_cast<int>(ceil(picture.y / spacing))}};
  const Index job_blocks = blocks_for(workers_.sizes().prepass_rays);
  std::vector<std::vector<IrradianceSite>> found((squares.blocks() + job_blocks - 1) / job_blocks);
  workers_.for_each(static_cast<Index>(found.size()), [&](Worker& worker, Index job) {
    const PrepassSamples samples{
        .squares = squares, .first_block = job * job_blocks, .spacing = spacing, .picture = picture, .pass = pass};
    const Index rays = min(job_blocks, squares.blocks() - samples.first_block) * block_size;
    worker.attempt([&](WavefrontIntegrator& integrator) {
      Storage storage(worker.runner);
      const Index capacity = rays * worker.capacities.sites;
      const Pass placing{.film = {storage.array<Film::Cell>(1)},
                         .indirect = {.cache = cache_,
                                      .sites = storage.array<IrradianceSite>(capacity),
                                      .site_count = storage.array<Index>(1),
                                      .site_capacity = capacity}};
      worker.runner.clear(placing.film.cells, sizeof(Film::Cell));
      worker.runner.clear(placing.indirect.site_count, sizeof(Index));
      integrator.render_samples(samples, rays, placing);
      worker.runner.workload.rays.camera += rays;
      found[job] = worker.runner.read(placing.indirect.sites, worker.runner.read(placing.indirect.site_count));
    });
  });
  std::vector<IrradianceSite> sites;
  for (const auto& some : found) sites.insert(sites.end(), some.begin(), some.end());
  // Threads find them in any order, which must not show in the records' sums.
  std::sort(sites.begin(), sites.end(), [](const auto& a, const auto& b) { return sorting_key(a) < sorting_key(b); });
  return sites;
}

std::vector<GatheredLight> IrradiancePrepass::gather(const std::vector<IrradianceSite>& sites, Index per_site) {
  const Index job_sites = max(workers_.sizes().prepass_rays / per_site, 1U);
  std::vector<GatheredLight> lights(sites.size());
  workers_.for_each(static_cast<Index>((sites.size() + job_sites - 1) / job_sites), [&](Worker& worker, Index job) {
    const std::size_t first = std::size_t{job} * job_sites;
    const std::vector<IrradianceSite> own(&sites[first], sites.data() + min(first + job_sites, sites.size()));
    const auto count = static_cast<Index>(own.size()), rays = count * per_site;
    Storage storage(worker.runner);
    const ReduceSiteRays reduce{.source = {.sites = storage.copy_of(own).data(), .per_site = per_site},
                                .film = {storage.array<Film::Cell>(rays)},
                                .distances = storage.array<float>(rays),
                                .lights = storage.array<GatheredLight>(count)};
    worker.attempt([&](WavefrontIntegrator& integrator) {
      worker.runner.clear(reduce.film.cells, rays * sizeof(Film::Cell));
      integrator.render_samples(reduce.source, rays,
                                {.film = reduce.film, .distances = reduce.distances, .photons = photons_});
      worker.runner.workload.rays.gathering += rays;
    });
    worker.runner.run(reduce, count);
    worker.runner.download(&lights[first], reduce.lights, count * sizeof(GatheredLight));
  });
  return lights;
}

IrradianceRecord IrradiancePrepass::make_record(const IrradianceSite& site, const GatheredLight& light) const {
  const float error_bound = clamp(plan_.settings.radiosity.error_bound, 0.02F, 1.0F);
  const float side = static_cast<float>(max(plan_.options.width, plan_.options.height));
  const float unit = pixel_width_at(plan_, site.position) * covering_radius;
  // The passes' points lie farther apart on a surface that is seen aslant, and what shows faintly needs fewer.
  const float demand = max(site.facing, 0.05F) * max(site.importance, 1.0F / 64);
  const float least = max(unit * finest_spacing_ / sqrt(demand), 1e-30F);
  // Light also changes where nothing is near, as beside a bright patch.
  const float most = unit * side / coarsest_points * error_bound / sqrt(max(site.facing, 0.25F));
  const float radius = max(min(error_bound * light.mean_distance, most), least);
  return {.position = site.position,
          .inverse_radius = 1 / radius,
          .normal = site.normal,
          .importance = site.importance,
          .irradiance = light.irradiance,
          .rotational_gradient = {light.gradient[0], light.gradient[1], light.gradient[2]}};
}

void IrradiancePrepass::rebuild_cache() {
  std::vector<ItemSphere> spheres;
  spheres.reserve(records_.size());
  for (const IrradianceRecord& record : records_) spheres.push_back({record.position, 1 / record.inverse_radius});
  const PointTree tree = build_point_tree(spheres);
  std::vector<IrradianceRecord> ordered;
  ordered.reserve(records_.size());
  for (const Index item : tree.order) ordered.push_back(records_[item]);
  storage_ = Storage(workers_.first().runner);
  cache_ = {.nodes = storage_.copy_of(tree.nodes), .records = storage_.copy_of(ordered)};
}

}  // namespace wfrt::inline WFRT_TARGET
