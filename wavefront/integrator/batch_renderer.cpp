#include "wavefront/integrator/batch_renderer.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

bool by_squares(const RenderPlan& plan) {
  return plan.options.anti_aliasing && plan.options.anti_aliasing->method == 2;
}

// The variance at which a pixel's blur has converged. POV-Ray's defaults give a standard error of 2 levels.
float blur_variance_limit(const Camera& camera) {
  constexpr float per_variance = 128 * square(2.0F / 255);
  // An estimate must be this much below the limit: the square of the normal distribution's quantile, roughly.
  const auto squared_quantile = [](float confidence) { return -log(1 - clamp(confidence, 0.5F, 1 - 1e-7F)); };
  return camera.blur_variance * per_variance * squared_quantile(0.9F) / squared_quantile(camera.blur_confidence);
}

}  // namespace

BatchRenderer::BatchRenderer(Worker& worker, const Prepasses& prepasses, const Rect& largest)
    : worker_(worker),
      runner_(worker.runner),
      plan_(worker.plan),
      aa_(plan_.options.anti_aliasing),
      prepasses_(prepasses),
      storage_(runner_) {
  const PixelGrid grid{grown(largest, plan_.batch_margin() / 2)};
  Index film_cells = grid.cells();
  if (aa_) aa_samples_ = storage_.queue<AaSample>(grid.cells() + grid.stride());
  if (by_squares(plan_)) {
    squares_at_once_ = blocks_for(grid.cells() / 8) * block_size;
    open_squares_ = storage_.queue<Square>(squares_at_once_);
    squares_ = storage_.queue<Square>(grid.cells() + 3 * squares_at_once_ * static_cast<Index>(aa_->depth));
    film_cells += SquareSamples::per_square * squares_at_once_;
  } else if (aa_) {
    edges_ = storage_.queue<UInt>(grid.cells());
  } else if (plan_.adaptive_blur) {
    for (Index*& list : blur_blocks_) list = storage_.array<Index>(grid.blocks());
    film_cells *= 2;
  }
  if (edges_ || plan_.adaptive_blur) sample_counts_ = storage_.array<float>(grid.cells());
  film_.cells = storage_.array<Film::Cell>(film_cells);
  count_ = storage_.array<Index>(1);
  pixels_ = storage_.array<Pixel>(largest.area());
}

std::size_t BatchRenderer::bytes_per_pixel(const RenderPlan& plan) {
  const std::size_t bytes = sizeof(Film::Cell) + sizeof(Pixel);
  const auto& aa = plan.options.anti_aliasing;
  if (!aa) return plan.adaptive_blur ? bytes + sizeof(Film::Cell) + 2 * sizeof(float) : bytes;
  const std::size_t more =
      by_squares(plan) ? sizeof(Film::Cell) + sizeof(Square) / lane_count * (2 + aa->depth / 2) : 2 * sizeof(float);
  return bytes + sizeof(AaSample) / lane_count + more;
}

const Pixel* BatchRenderer::render(const Rect& batch) {
  const PixelGrid grid = traced_grid(batch);
  Range samples{0, by_squares(plan_) ? 1 : plan_.pixel_samples};
  if (const auto& range = plan_.options.sample_range) {
    samples.first = min(range->first, samples.count - 1);
    samples.count = clamp(range->count, 1, samples.count - samples.first);
  }
  worker_.attempt([&](WavefrontIntegrator& integrator) {
    if (plan_.adaptive_blur) return render_blurred(integrator, grid);
    render_evenly(integrator, by_squares(plan_) ? GridSamples{.grid = grid, .centre = 0}
                                                : GridSamples{.grid = grid,
                                                              .samples = samples,
                                                              .side = plan_.options.samples,
                                                              .blurred = plan_.settings.camera.blurred()});
    if (!aa_) return;
    runner_.run(ReadAaSamples{.film = film_,
                              .rays_per_cell = static_cast<float>(samples.count),
                              .gamma = aa_->gamma,
                              .samples = aa_samples_},
                grid.cells());
    by_squares(plan_) ? refine_squares(integrator, grid, batch) : refine_edges(integrator, grid, batch);
  });
  runner_.run(Resolve{.grid = grid,
                      .batch = {batch},
                      .film = film_,
                      .sample_counts = sample_counts_,
                      .samples = static_cast<float>(samples.count),
                      .alpha = plan_.switches.alpha,
                      .pixels = pixels_},
              PixelGrid{batch}.cells());
  runner_.workload.count(StageKind::film, batch.area());
  return pixels_;
}

PixelGrid BatchRenderer::traced_grid(const Rect& batch) const {
  if (by_squares(plan_)) return {{batch.x, batch.y, batch.width + 1, batch.height + 1}};
  if (!plan_.adaptive_blur) return {grown(batch, aa_ ? 1 : 0)};
  // The blocks that stop together are the picture's, not the batch's.
  const int left = batch.x / 4 * 4, top = batch.y / 4 * 4;
  return {{left, top, (batch.x + batch.width - left + 3) / 4 * 4, (batch.y + batch.height - top + 3) / 4 * 4}};
}

void BatchRenderer::render_evenly(WavefrontIntegrator& integrator, const GridSamples& samples) {
  const PixelGrid& grid = samples.grid;
  clear_film(0, grid.cells());
  integrator.render_samples(samples, std::uint64_t{grid.blocks()} * block_size * samples.samples.count,
                            pass(samples.blurred ? LightSampling::sparse : LightSampling::dense,
                                 1 / static_cast<float>(plan_.pixel_samples)));
  runner_.workload.rays.camera += static_cast<std::uint64_t>(grid.rect.area()) * samples.samples.count;
}

void BatchRenderer::refine_edges(WavefrontIntegrator& integrator, const PixelGrid& grid, const Rect& batch) {
  const auto side = static_cast<Index>(aa_->depth);
  const Index edges = run_counting(MarkEdges{.grid = grid,
                                             .batch = {batch},
                                             .samples = aa_samples_,
                                             .threshold = aa_->threshold,
                                             .first_samples = static_cast<float>(plan_.pixel_samples),
                                             .edge_samples = static_cast<float>(side * side),
                                             .sample_counts = sample_counts_,
                                             .edges = edges_,
                                             .edge_count = count_},
                                   PixelGrid{batch}.cells());
  const std::uint64_t rays = std::uint64_t{edges} * side * side;
  integrator.render_samples(
      EdgeSamples{.grid = grid, .pixels = edges_.rows, .side = side, .jitter = min(aa_->jitter, 1.0F)}, rays,
      pass(LightSampling::sparse, 1 / static_cast<float>(side * side)));
  runner_.workload.rays.camera += rays;
}

void BatchRenderer::refine_squares(WavefrontIntegrator& integrator, const PixelGrid& grid, const Rect& batch) {
  const auto finest = static_cast<float>(1 << (aa_->depth - 1));
  SubdivisionTest test{.film = film_,
                       .stack = squares_,
                       .top = 0,
                       .pushed = count_,
                       .threshold = aa_->threshold,
                       .least_size = 1 / finest};
  clear_film(0, grid.cells());
  test.top = run_counting(JudgePixels{.grid = grid, .batch = {batch}, .samples = aa_samples_, .test = test},
                          PixelGrid{batch}.cells());
  while (test.top > 0) {
    const Index open = min(test.top, squares_at_once_),
                items = blocks_for(open) * block_size * SquareSamples::per_square;
    const SquareSamples samples{.open = open_squares_,
                                .open_count = open,
                                .first_cell = grid.cells(),
                                .jitter = min(aa_->jitter, 1.0F) / (2 * finest + 1)};
    test.top -= open;
    runner_.run(PopSquares{.stack = squares_, .first = test.top, .open = open_squares_}, open);
    clear_film(grid.cells(), items);
    integrator.render_samples(samples, items, pass(LightSampling::sparse, 1.0F / SquareSamples::per_square));
    runner_.workload.rays.camera += std::uint64_t{open} * SquareSamples::per_square;
    test.top += run_counting(SplitSquares{.samples = samples, .gamma = aa_->gamma, .test = test}, open);
  }
}

// Each round adds half as many samples as there are, to the blocks that have not converged.
void BatchRenderer::render_blurred(WavefrontIntegrator& integrator, const PixelGrid& grid) {
  const Camera& camera = plan_.settings.camera;
  const Index most = plan_.pixel_samples,
              least = min(max(static_cast<Index>(camera.least_blur_samples), least_blur_samples), most);
  GridSamples round{.grid = grid, .samples = {0, least / 2}, .blurred = true};
  render_evenly(integrator, round);
  clear_film(grid.cells(), grid.cells());
  round.first_cell = grid.cells();
  for (Index blocks = grid.blocks(), n = 0; blocks > 0 && round.samples.end() < most; ++n) {
    const Index done = round.samples.end();
    round.samples = {done, min(max(done / 2, n == 0 ? least - done : 1), most - done)};
    const std::uint64_t rays = std::uint64_t{blocks} * block_size * round.samples.count;
    integrator.render_samples(round, rays, pass(LightSampling::sparse, 1 / static_cast<float>(most)));
    runner_.workload.rays.camera += rays;
    blocks = run_counting(JudgeBlur{.grid = grid,
                                    .blocks = round.blocks,
                                    .film = film_,
                                    .earlier_samples = static_cast<float>(done),
                                    .round_samples = static_cast<float>(round.samples.count),
                                    .most_variance = blur_variance_limit(camera),
                                    .sample_counts = sample_counts_,
                                    .open_blocks = blur_blocks_[n % 2],
                                    .open_count = count_},
                          blocks);
    round.blocks = blur_blocks_[n % 2];
  }
}

Pass BatchRenderer::pass(LightSampling sampling, float pixel_share) const {
  return {.film = film_,
          .light_sampling = sampling,
          .indirect = {.cache = prepasses_.irradiance.cache(), .pixel_share = pixel_share},
          .photons = prepasses_.photons.maps(),
          .occlusion = prepasses_.occlusion.map(),
          .outlines = plan_.settings.look.outline_width > 0};
}

void BatchRenderer::clear_film(Index first, Index cells) {
  runner_.clear(film_.cells + first, cells * sizeof(Film::Cell));
}

template <class Stage>
Index BatchRenderer::run_counting(const Stage& stage, Index items) {
  runner_.clear(count_, sizeof(Index));
  runner_.run(stage, items);
  return runner_.read(count_);
}

}  // namespace wfrt::inline WFRT_TARGET
