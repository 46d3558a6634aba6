// Renders a picture one rectangle at a time: the survey of indirect light, the first samples, then anti-aliasing.
// A pixel's value never depends on the rectangles, since each traces the margin that its pixels look at.
#pragma once

#include "wavefront/schedule.h"
#include "wavefront/stages/refine.h"

namespace wfrt {

template <class Runner>
class BatchRenderer {
 public:
  // No batch may be wider or higher than `largest`.
  BatchRenderer(Runner& runner, const RenderPlan& plan, const Settings& settings, Index wave_size, const Rect& largest)
      : runner_(runner),
        plan_(plan),
        storage_(runner),
        schedule_(runner, plan, settings, wave_size),
        aa_(plan.options.anti_aliasing) {
    const Index cells = PixelGrid{grown(largest, plan.batch_margin() / 2)}.cells();
    if (by_squares()) {
      first_probe_ = cells;
      squares_at_once_ = cells / 8 + 1;
      storage_.make(open_squares_, squares_at_once_);
      storage_.make(squares_, cells + 3 * squares_at_once_ * static_cast<Index>(aa_->depth));
    } else if (aa_) {
      marks_ = storage_.template array<Index>(cells);
      edge_cells_ = storage_.template array<Index>(cells);
    }
    storage_.make(looks_, cells, aa_.has_value());
    count_ = storage_.template array<Index>(1);
    schedule_.wave.film.cells =
        storage_.template array<Film::Cell>(cells + SquareSamples::per_square * squares_at_once_);
    if (plan.features.radiosity) schedule_.wave.surveys = storage_.template array<Survey>(cells);
    pixels_ = storage_.template array<Pixel>(largest.area());
  }

  // Returns the batch's pixels, row by row, in the runner's memory.
  const Pixel* render(const Rect& batch) {
    const PixelGrid grid{by_squares() ? Rect{batch.x, batch.y, batch.width + 1, batch.height + 1}
                                      : grown(batch, aa_ ? 1 : 0)};
    if (plan_.features.radiosity) survey(grown(batch, survey_radius + 1));
    const Index samples = by_squares() ? 1 : plan_.pixel_samples;
    expose_grid(by_squares() ? GridSamples{.grid = grid, .centre = 0}
                             : GridSamples{grid, samples, plan_.options.samples, 0.5F, plan_.blurred});
    if (aa_) {
      runner_.run(ReadAaSamples{film(), looks_, static_cast<float>(samples), aa_->gamma}, grid.cells());
      by_squares() ? refine_squares(grid, batch) : refine_edges(grid, batch);
    }
    const auto edge_samples = static_cast<float>(aa_ ? square(aa_->depth) : 0);
    runner_.run(
        Develop{grid, batch, film(), marks_, static_cast<float>(samples), edge_samples, plan_.features.alpha, pixels_},
        grid.cells());
    schedule_.tally.count(StageKind::film, batch.area());
    return pixels_;
  }

  const Workload& tally() const { return schedule_.tally; }

 private:
  bool by_squares() const { return aa_ && aa_->method == 2; }
  Film film() const { return schedule_.wave.film; }
  void clear_film(Index first, Index cells) { runner_.clear(film().cells + first, cells * sizeof(Film::Cell)); }

  // Runs a stage that adds to `count_`, and returns how much it added.
  template <class Stage>
  Index run_counting(const Stage& stage, Index items) {
    runner_.clear(count_, sizeof(Index));
    runner_.run(stage, items);
    Index count = 0;
    runner_.download(&count, count_, sizeof count);
    return count;
  }

  void expose_grid(const GridSamples& samples, bool for_survey = false) {
    clear_film(0, samples.grid.cells());
    schedule_.expose(samples, std::uint64_t{samples.grid.cells()} * samples.count, for_survey);
    schedule_.tally.rays.camera += static_cast<std::uint64_t>(samples.grid.rect.area()) * samples.count;
  }

  template <class Source>
  void expose_more(const Source& source, std::uint64_t samples) {
    schedule_.expose(source, samples);
    schedule_.tally.rays.camera += samples;
  }

  void survey(const Rect& area) {
    Wave& wave = schedule_.wave;
    wave.surveyed = area;
    runner_.clear(wave.surveys, area.area() * sizeof(Survey));
    expose_grid({PixelGrid{area}}, true);
    runner_.run(FinishSurvey{wave}, static_cast<Index>(area.area()));
  }

  void refine_edges(const PixelGrid& grid, const Rect& batch) {
    const Index edges =
        run_counting(MarkEdges{grid, batch, looks_, aa_->threshold, marks_, edge_cells_, count_}, grid.cells());
    const auto side = static_cast<Index>(aa_->depth);
    expose_more(EdgeSamples{grid, edge_cells_, side, min(aa_->jitter, 1.0F)}, std::uint64_t{edges} * side * side);
  }

  void refine_squares(const PixelGrid& grid, const Rect& batch) {
    const auto finest = static_cast<float>(1 << (aa_->depth - 1));
    SquareJudge judge{film(), squares_, 0, count_, aa_->threshold, 1 / finest};
    const SquareSamples samples{open_squares_, first_probe_, min(aa_->jitter, 1.0F) / (2 * finest + 1)};
    clear_film(0, grid.cells());
    judge.top = run_counting(JudgePixels{grid, batch, looks_, judge}, grid.cells());
    while (judge.top > 0) {
      const Index open = min(judge.top, squares_at_once_);
      judge.top -= open;
      runner_.run(TakeSquares{open_squares_, squares_, judge.top}, open);
      clear_film(first_probe_, open * SquareSamples::per_square);
      expose_more(samples, open * SquareSamples::per_square);
      judge.top += run_counting(SplitSquares{samples, judge, aa_->gamma}, open);
    }
  }

  Runner& runner_;
  const RenderPlan& plan_;
  Storage<Runner> storage_;
  Schedule<Runner> schedule_;
  std::optional<AntiAliasing> aa_;
  Pixel* pixels_ = nullptr;
  Index* count_ = nullptr;
  Queue<AaSample> looks_;
  Index* marks_ = nullptr;
  Index* edge_cells_ = nullptr;
  Queue<Square> squares_, open_squares_;
  Index squares_at_once_ = 0;
  Index first_probe_ = 0;
};

}  // namespace wfrt
