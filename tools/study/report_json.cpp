#include <nlohmann/json.hpp>

#include "tools/job/values.h"
#include "tools/study/report.h"

namespace wfrt {
namespace {

nlohmann::json json_of(const Timing& timing) {
  return {{"median", timing.median}, {"least", timing.least}, {"most", timing.most}};
}

nlohmann::json json_of(const BenchPicture& picture, const BenchRow& row) {
  auto stages = nlohmann::json::array();
  for (const StageStats& stage : row.stats.stages) {
    const double seconds = stage.seconds / row.stats.threads;
    stages.push_back({{"name", stage.name},
                      {"items", stage.items},
                      {"seconds", seconds},
                      {"items_per_second", seconds > 0 ? stage.items / seconds : 0}});
  }
  return {
      {"backend", name_of(row.setup.backend)},
      {"hardware", row.is_simulated()                       ? "simulator"
                   : row.setup.backend == BackendKind::cuda ? "gpu"
                                                            : "cpu"},
      {"accel", name_of(row.setup.accel)},
      {"threads", row.stats.threads},
      {"width", row.width},
      {"height", row.height},
      {"made_smaller", picture.is_smaller(row)},
      {"agrees", row.agrees},
      {"off_share", row.off_share},
      {"rays", row.stats.rays.total()},
      {"rays_per_second", row.rays_a_second()},
      {"seconds", {{"transfer", json_of(row.transfer)}, {"build", json_of(row.build)}, {"trace", json_of(row.trace)}}},
      {"peak_bytes", {{"host", row.host_bytes}, {"device", row.stats.device_bytes}}},
      {"stages", stages}};
}

}  // namespace

std::string as_json(const BenchReport& report) {
  using Json = nlohmann::json;
  Json pictures = Json::array();
  for (const BenchPicture& picture : report.pictures) {
    Json rows = Json::array();
    for (const BenchRow& row : picture.rows) rows.push_back(json_of(picture, row));
    pictures.push_back({{"scene", picture.scene},
                        {"width", picture.options.width},
                        {"height", picture.options.height},
                        {"samples", picture.options.samples},
                        {"soft_shadows", picture.soft_shadows},
                        {"rows", rows}});
  }
  const Json json{
      {"machine",
       {{"cpu", report.processor}, {"threads", report.cores}, {"gpu", report.gpu.empty() ? Json() : Json(report.gpu)}}},
      {"warm_ups", report.method.warm_ups},
      {"repeats", report.method.repeats},
      {"pictures", pictures}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";  // a file's name need not be UTF-8
}

}  // namespace wfrt
