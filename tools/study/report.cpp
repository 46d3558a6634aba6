#include "tools/study/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace wfrt {
namespace {

std::string milliseconds(double seconds) { return fmt::format("{:.1f}", 1e3 * seconds); }
std::string mebibytes(std::size_t bytes) { return std::to_string((bytes + (1U << 19)) >> 20); }
// At least two digits that count, however slow the row.
std::string millions(double count) {
  return fmt::format("{:.{}f}", count / 1e6, count >= 1e6 ? 1 : count >= 1e4 ? 3 : 5);
}

std::string remark_on(const BenchPicture& picture, const BenchRow& row) {
  std::string remark;
  const auto add = [&](const std::string& more) { remark += (remark.empty() ? "" : "; ") + more; };
  if (!row.agrees) add(fmt::format("PICTURE DISAGREES ({:.1f}% off)", 100 * row.off_share));
  if (picture.is_smaller(row)) add(fmt::format("made smaller: {}x{}", row.width, row.height));
  if (row.is_simulated()) add("simulator, not a GPU");
  return remark;
}

// The row of the first setup that this row's speed is given against, or null.
const BenchRow* baseline_of(const BenchPicture& picture, const BenchRow& row) {
  for (const BenchRow& other : picture.rows) {
    if (other.setup == picture.rows.front().setup && other.is_comparable_to(row)) return &other;
  }
  return nullptr;
}

// Among the rows that can be compared with `like`, the fastest of those that differ only in their threads.
const BenchRow* find_row(const BenchPicture& picture, BackendKind backend, Accel accel, const BenchRow& like) {
  const BenchRow* best = nullptr;
  for (const BenchRow& row : picture.rows) {
    if (row.setup.backend != backend || row.setup.accel != accel || !row.is_comparable_to(like)) continue;
    if (best == nullptr || row.rays_a_second() > best->rays_a_second()) best = &row;
  }
  return best;
}

// The first and the last column are set to the left.
std::string aligned(const Table& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    std::string line = fmt::format("  {:<{}}", row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) {
      line += fmt::format("  {:>{}}", row[i], table.front()[i].empty() ? 0 : widths[i]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace

std::vector<std::string> describe_method(const BenchReport& report) {
  return {fmt::format("CPU: {}, {} threads", report.processor, report.cores),
          "GPU: " + (report.gpu.empty() ? "not measured: " + report.why_no_gpu : report.gpu),
          fmt::format("Medians of {} runs after {} to warm up; the spread is (slowest - fastest) / median. Reading the "
                      "scene and writing the picture are left out.",
                      report.method.repeats, report.method.warm_ups)};
}

std::string title_of(const BenchPicture& picture) {
  return fmt::format("{0}, {1}x{2}, {3}x{3} samples{4}", picture.scene, picture.options.width, picture.options.height,
                     picture.options.samples, picture.soft_shadows > 0 ? ", soft shadows" : "");
}

std::string label_of(const BenchRow& row) {
  return row.setup.name() + (row.setup.backend == BackendKind::cpu ? fmt::format(" x{}", row.stats.threads) : "");
}

Table table_of_times(const BenchPicture& picture) {
  Table table{{"", "M rays", "transfer ms", "build ms", "trace ms", "spread", "M rays/s", "speed", "host MiB",
               "device MiB", ""}};
  for (const BenchRow& row : picture.rows) {
    const BenchRow* baseline = baseline_of(picture, row);
    table.push_back({label_of(row), millions(row.stats.rays.total()), milliseconds(row.transfer.median),
                     milliseconds(row.build.median), milliseconds(row.trace.median),
                     fmt::format("{:.0f}%", 100 * row.trace.spread()), millions(row.rays_a_second()),
                     baseline != nullptr ? fmt::format("{:.3g}", row.rays_a_second() / baseline->rays_a_second()) : "-",
                     mebibytes(row.host_bytes), row.stats.device_bytes > 0 ? mebibytes(row.stats.device_bytes) : "-",
                     remark_on(picture, row)});
  }
  return table;
}

Table table_of_stages(const BenchPicture& picture) {
  Table table{{"ms (M items/s)"}};
  for (const BenchRow& row : picture.rows) table.front().push_back(label_of(row));
  for (std::size_t column = 1; column <= picture.rows.size(); ++column) {
    const RenderStats& stats = picture.rows[column - 1].stats;
    for (const StageStats& stage : stats.stages) {
      if (stage.items == 0 || stage.seconds == 0) continue;
      auto line = std::find_if(table.begin(), table.end(), [&](const auto& cells) { return cells[0] == stage.name; });
      if (line == table.end()) line = table.emplace(line, picture.rows.size() + 1, "-");
      const double seconds = stage.seconds / stats.threads;
      line->front() = stage.name;
      line->at(column) = fmt::format("{} ({})", milliseconds(seconds), millions(stage.items / seconds));
    }
  }
  return table;
}

std::vector<std::string> findings_of(const BenchPicture& picture) {
  std::vector<std::string> findings;
  const auto add = [&](const char* cause, BackendKind backend, Accel accel) {
    for (const BenchRow& like : picture.rows) {
      const BenchRow* row = find_row(picture, backend, accel, like);
      const BenchRow* octree = find_row(picture, BackendKind::cpu, Accel::octree, like);
      if (row == nullptr || octree == nullptr) continue;
      findings.push_back(
          fmt::format("{}: {} has {:.3g} times the rays a second of cpu+octree{}", cause, row->setup.name(),
                      row->rays_a_second() / octree->rays_a_second(),
                      picture.is_smaller(*row) ? fmt::format(" at {}x{}", row->width, row->height) : ""));
      return;
    }
  };
  add("data structure", BackendKind::cpu, Accel::bvh);
  add("hardware", BackendKind::cuda, Accel::octree);
  return findings;
}

std::string as_text(const BenchPicture& picture) {
  std::string text = title_of(picture) + "\n" + aligned(table_of_times(picture));
  for (const std::string& finding : findings_of(picture)) text += "  " + finding + "\n";
  return text + "\n" + aligned(table_of_stages(picture));
}

}  // namespace wfrt
