// Renders a picture one rectangle at a time: the first samples, then anti-aliasing or more samples of focal blur.
// A pixel's value never depends on the rectangles, since each traces the margin that its pixels look at.
#pragma once

#include "wavefront/integrator/prepasses.h"

namespace wfrt::inline WFRT_TARGET {

class BatchRenderer {
 public:
  // No batch may be wider or higher than `largest`.
  BatchRenderer(Worker& worker, const Prepasses& prepasses, const Rect& largest);

  static std::size_t bytes_per_pixel(const RenderPlan& plan);

  // Returns the batch's pixels, row by row, in the runner's memory. They stay until the next call.
  const Pixel* render(const Rect& batch);

 private:
  PixelGrid traced_grid(const Rect& batch) const;
  void render_evenly(WavefrontIntegrator& integrator, const GridSamples& samples);
  void refine_edges(WavefrontIntegrator& integrator, const PixelGrid& grid, const Rect& batch);
  void refine_squares(WavefrontIntegrator& integrator, const PixelGrid& grid, const Rect& batch);
  void render_blurred(WavefrontIntegrator& integrator, const PixelGrid& grid);

  Pass pass(LightSampling sampling, float pixel_share) const;
  void clear_film(Index first, Index cells);
  // Runs a stage that adds to `count_`, and returns how much it added.
  template <class Stage>
  Index run_counting(const Stage& stage, Index items);

  Worker& worker_;
  Runner& runner_;
  const RenderPlan& plan_;
  const std::optional<AntiAliasing>& aa_;
  const Prepasses& prepasses_;
  Storage storage_;
  Film film_;
  Pixel* pixels_ = nullptr;
  Index* count_ = nullptr;
  float* sample_counts_ = nullptr;
  Queue<AaSample> aa_samples_;
  Queue<UInt> edges_;
  Queue<Square> squares_, open_squares_;
  Index squares_at_once_ = 0;
  Index* blur_blocks_[2] = {};
};

}  // namespace wfrt::inline WFRT_TARGET
