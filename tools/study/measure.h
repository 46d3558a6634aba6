// Timing one picture in several ways, for wfrt bench.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/study/levels.h"
#include "tools/study/setup.h"

namespace wfrt {

struct Timing {
  double median = 0, least = 0, most = 0;

  static Timing of(std::vector<double> seconds);
  double spread() const { return median > 0 ? (most - least) / median : 0; }
};

struct BenchRow {
  Setup setup;
  int width = 0, height = 0;  // less than the picture's if the row was made smaller
  double off_share = 0;       // Difference::share() against the first setup's picture of this size
  bool agrees = true;
  RenderStats stats;  // of one run in which the stages were timed
  Timing transfer, build, trace;
  std::size_t host_bytes = 0;  // see measure_row_memory

  double rays_a_second() const { return static_cast<double>(stats.rays.total()) / trace.median; }
  bool is_simulated() const { return setup.backend == BackendKind::cuda_sim; }
  // Whether its times tell anything about a real device that renders the right picture.
  bool is_valid() const { return agrees && !is_simulated(); }
  bool has_size_of(const BenchRow& other) const { return width == other.width && height == other.height; }
  bool is_comparable_to(const BenchRow& other) const { return is_valid() && other.is_valid() && has_size_of(other); }
};

struct BenchPicture {
  std::string scene;
  RenderOptions options;
  float soft_shadows = 0;
  std::vector<BenchRow> rows;
  std::string thumbnail_url;  // only if there is to be a page

  bool is_smaller(const BenchRow& row) const { return row.width != options.width || row.height != options.height; }
};

struct BenchMethod {
  int warm_ups = 1, repeats = 3;
  std::optional<double> run_seconds;  // a row's picture is halved until one run of it should take no longer
};

class Bench {
 public:
  explicit Bench(BenchMethod method) : method_(method) {}

  // Each setup's picture is checked against the first setup's.
  std::vector<BenchRow> measure(const Scene& scene, const RenderOptions& options, const std::vector<Setup>& setups);

 private:
  RenderStats run(const Scene& scene, const RenderOptions& options, const Setup& setup, PixelSink& sink);
  BenchRow measure_row(const Scene& scene, const RenderOptions& options, const Setup& setup, PictureLevels& picture);
  RenderOptions affordable(const Scene& scene, const RenderOptions& options, const Setup& setup);

  BenchMethod method_;
  std::map<BackendKind, std::unique_ptr<Backend>> backends_;
};

}  // namespace wfrt
