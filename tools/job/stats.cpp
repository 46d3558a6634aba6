#include "tools/job/stats.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tools/job/progress.h"
#include "tools/job/values.h"

namespace wfrt {
namespace {

// Calls visit(path, field) for each figure that the JSON form holds as it is.
template <class Stats, class Visit>
void visit_figures(Stats& stats, Visit visit) {
  auto& render = stats.render;
  visit("/backend", render.backend);
  visit("/threads", render.threads);
  visit("/ranks", stats.ranks);
  visit("/pictures", stats.pictures);
  visit("/width", stats.width);
  visit("/height", stats.height);
  visit("/rays/camera", render.rays.camera);
  visit("/rays/shadow", render.rays.shadow);
  visit("/rays/reflected", render.rays.reflected);
  visit("/rays/refracted", render.rays.refracted);
  visit("/rays/gathering", render.rays.gathering);
  visit("/seconds/read", stats.read_seconds);
  visit("/seconds/transfer", render.transfer_seconds);
  visit("/seconds/build", render.build_seconds);
  visit("/seconds/trace", render.trace_seconds);
  visit("/seconds/write", stats.write_seconds);
  visit("/seconds/total", stats.total_seconds);
  visit("/peak_bytes/host", stats.peak_memory_bytes);
  visit("/peak_bytes/device", render.device_bytes);
}

}  // namespace

void JobStats::add(const RenderStats& more) {
  render.backend = more.backend;
  render.accel = more.accel;
  render.threads = more.threads;
  for (const auto kind :
       {&RayCounts::camera, &RayCounts::shadow, &RayCounts::reflected, &RayCounts::refracted, &RayCounts::gathering})
    render.rays.*kind += more.rays.*kind;
  render.transfer_seconds += more.transfer_seconds;
  render.build_seconds += more.build_seconds;
  render.trace_seconds += more.trace_seconds;
  render.device_bytes = max(render.device_bytes, more.device_bytes);
  for (const StageStats& stage : more.stages) {
    auto sum = std::find_if(render.stages.begin(), render.stages.end(),
                            [&](const StageStats& known) { return known.name == stage.name; });
    if (sum == render.stages.end()) sum = render.stages.insert(sum, StageStats{stage.name});
    sum->items += stage.items;
    sum->seconds += stage.seconds;
  }
}

void JobStats::add(const JobStats& other_rank) {
  if (!other_rank.render.backend.empty()) add(other_rank.render);
  pictures += other_rank.pictures;
  ranks += other_rank.ranks;
  read_seconds += other_rank.read_seconds;
  write_seconds += other_rank.write_seconds;
  peak_memory_bytes = max(peak_memory_bytes, other_rank.peak_memory_bytes);
}

std::size_t peak_memory_of_process() {
  // getrusage is the second choice, since its peak includes the parent's memory at the start of this process.
  std::ifstream status("/proc/self/status");
  std::size_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

std::string stats_as_json(const JobStats& stats) {
  using Json = nlohmann::json;
  Json json{{"accel", name_of(stats.render.accel)}, {"stages", Json::array()}};
  visit_figures(stats, [&](const char* path, const auto& field) { json[Json::json_pointer(path)] = field; });
  for (const StageStats& stage : stats.render.stages)
    json["stages"].push_back({{"name", stage.name}, {"items", stage.items}, {"seconds", stage.seconds}});
  return json.dump(2) + "\n";
}

JobStats stats_from_json(const std::string& text) {
  using Json = nlohmann::json;
  const Json json = Json::parse(text);
  JobStats stats;
  stats.render.accel = parse_accel(json.at("accel").get<std::string>());
  visit_figures(stats, [&](const char* path, auto& field) { json.at(Json::json_pointer(path)).get_to(field); });
  for (const Json& stage : json.at("stages"))
    stats.render.stages.push_back({stage.at("name"), stage.at("items"), stage.at("seconds")});
  return stats;
}

std::string summary_line(const std::string& subject, const JobStats& stats) {
  const RenderStats& render = stats.render;
  const auto rays = static_cast<double>(render.rays.total());
  return fmt::format("{}: {}x{}, {} rays on {} ({}), {} (read {:.2f}, build {:.2f}, trace {:.2f}, write {:.2f})\n",
                     subject, stats.width, stats.height,
                     rays < 1e6 ? fmt::format("{:.0f}", rays) : fmt::format("{:.1f} M", rays / 1e6), render.backend,
                     name_of(render.accel), readable_time(stats.total_seconds), stats.read_seconds,
                     render.transfer_seconds + render.build_seconds, render.trace_seconds, stats.write_seconds);
}

}  // namespace wfrt
