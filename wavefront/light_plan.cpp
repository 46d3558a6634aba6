#include "wavefront/light_plan.h"

#include <map>

#include "core/base/tables.h"

namespace wfrt {
namespace {

// Few enough that a wave's visibilities stay in a processor's cache.
constexpr Index fixed_round_samples = 16;
// An adaptive light keeps a row for each point. A finer grid than this looks no different.
constexpr int most_adaptive_points = 65;

// A range of grid points along one axis, and its share of that axis.
struct GridSpan {
  int low, high;
  float share;

  bool splits() const { return high - low > 1; }
  // As in POV-Ray, the halves of an even number of points have none in common.
  std::vector<GridSpan> halves() const {
    if (low == high) return {*this};
    return {{low, (low + high) / 2, share / 2}, {(low + high + 1) / 2, high, share / 2}};
  }
};

// POV-Ray halves a range until it spans one step, and takes the mean of its two ends.
void add_split_weights(std::vector<float>& weights, const GridSpan& span) {
  if (span.splits()) {
    for (const GridSpan& half : span.halves()) add_split_weights(weights, half);
  } else {
    weights[span.low] += span.share / 2;
    weights[span.high] += span.share / 2;
  }
}

std::vector<float> axis_weights(int count) {
  std::vector<float> weights(count);
  add_split_weights(weights, {0, count - 1, 1});
  return weights;
}

struct GridRectangle {
  GridSpan a, b;
  Index parent = no_index;

  bool splits() const { return a.splits() || b.splits(); }
  void add_quarters(Index own, std::vector<GridRectangle>& list) const {
    for (const GridSpan& half_b : b.halves()) {
      for (const GridSpan& half_a : a.halves()) list.push_back({half_a, half_b, own});
    }
  }
};

// The rectangles that are left once those above the depth `adaptive` are split.
std::vector<GridRectangle> first_rectangles(const LightArea& area) {
  std::vector<GridRectangle> level{{{0, area.count_a - 1, 1}, {0, area.count_b - 1, 1}}};
  for (int depth = 0; depth < min(area.adaptive, most_adaptive_points); ++depth) {
    std::vector<GridRectangle> next;
    for (const GridRectangle& rectangle : level)
      rectangle.splits() ? rectangle.add_quarters(no_index, next) : next.push_back(rectangle);
    level = std::move(next);
  }
  return level;
}

bool is_adaptive(const LightArea& area) {
  if (area.adaptive < 0 || area.count_c > 1) return false;
  // Past this depth every range spans one step.
  return area.adaptive < 10 && max(area.count_a, area.count_b) - 1 > 1 << area.adaptive;
}

}  // namespace

PlannedLight plan_light(const Light& light, Index number, bool shadows, ShadowNeeds needs) {
  PlannedLight planned{light, narrow(light.position)};
  planned.casts_shadows = shadows && !light.shadowless;
  planned.needs = needs;
  planned.number = number;
  // POV-Ray leaves the soft edge out for a spot's radius of 90 degrees or more, and a cylinder's radius of 0.
  if (light.beam == Beam::spot && light.radius > 1e-7F)
    planned.soft_edge = {min(light.falloff, light.radius), light.radius};
  if (light.beam == Beam::cylinder && light.radius != 0) planned.soft_edge = {0, 1 - light.radius / light.falloff};
  if (!planned.casts_shadows && !light.area.illumination) planned.area = {};
  if (is_adaptive(planned.area)) {
    planned.area.count_a = min(planned.area.count_a, most_adaptive_points);
    planned.area.count_b = min(planned.area.count_b, most_adaptive_points);
  }
  return planned;
}

AreaPlan AreaTables::plan_dense(const LightArea& area) {
  if (is_adaptive(area)) return plan_adaptive(area);
  const std::vector<float> along_a = axis_weights(area.count_a), along_b = axis_weights(area.count_b);
  std::vector<AreaSample> fixed;
  for (int n = 0; n < area.points(); ++n) {
    const int i = n % area.count_a, j = n / area.count_a % area.count_b, k = n / area.count_a / area.count_b;
    fixed.push_back({.index = convert<float>(Vec3<int>{i, j, k}),
                     .weight = area.count_c > 1 ? 1.0F / static_cast<float>(area.points()) : along_a[i] * along_b[j]});
  }
  return in_fixed_rounds(fixed);
}

AreaPlan AreaTables::plan_sparse(const LightArea& area, const AreaPlan& dense, Index pixel_samples) {
  constexpr Index least_samples = 2;
  const auto points = static_cast<Index>(area.points());
  const Index dense_cost = is_adaptive(area) ? dense.rounds[0].samples.count : points;
  const Index count = min(max((points + pixel_samples - 1) / pixel_samples, least_samples), dense_cost);
  if (pixel_samples == 1 || area.count_c > 1 || count == points) return dense;
  std::vector<AreaSample> fixed;
  for (Index n = 0; n < count; ++n)
    fixed.push_back({.index = {static_cast<float>(n), 0, 0}, .weight = 1 / static_cast<float>(count)});
  AreaPlan plan = in_fixed_rounds(fixed);
  plan.sparse_samples = count;
  return plan;
}

AreaPlan AreaTables::in_fixed_rounds(const std::vector<AreaSample>& fixed) {
  AreaPlan plan;
  for (Index n = 0; n < fixed.size(); ++n) {
    const Index row = n % fixed_round_samples, at = append(samples, fixed[n]);
    samples[at].row = row;
    if (row == 0) plan.rounds.push_back({.samples = {at, 0}});
    most_round_samples = max(most_round_samples, ++plan.rounds.back().samples.count);
    visibility_rows = max(visibility_rows, row + 1);
  }
  return plan;
}

AreaPlan AreaTables::plan_adaptive(const LightArea& area) {
  AreaPlan plan;
  const auto first_sample = static_cast<Index>(samples.size());
  std::map<std::pair<int, int>, Index> sample_at;
  Index splits = 0;
  for (std::vector<GridRectangle> level = first_rectangles(area); !level.empty();) {
    AreaRound round{.samples = {static_cast<Index>(samples.size())},
                    .cells = {static_cast<Index>(cells.size()), static_cast<Index>(level.size())}};
    const auto row_at = [&](int i, int j, Index parent) {
      const auto [place, is_new] = sample_at.try_emplace({i, j}, static_cast<Index>(samples.size()));
      const Index at = place->second;
      if (is_new)
        samples.push_back(
            {.index = convert<float>(Vec3<int>{i, j, 0}), .row = at - first_sample, .parents = {parent, parent}});
      // A new point lies on at most one edge between two cells of the level above.
      if (at >= round.samples.first && parent != samples[at].parents[0]) samples[at].parents[1] = parent;
      return samples[at].row;
    };
    std::vector<GridRectangle> next;
    for (const GridRectangle& r : level) {
      const Index own = r.splits() ? splits++ : no_index;
      cells.push_back({.corners = {row_at(r.a.low, r.b.low, r.parent), row_at(r.a.high, r.b.low, r.parent),
                                   row_at(r.a.low, r.b.high, r.parent), row_at(r.a.high, r.b.high, r.parent)},
                       .weight = r.a.share * r.b.share,
                       .parent = r.parent,
                       .own = own});
      if (r.splits()) r.add_quarters(own, next);
    }
    round.samples.count = static_cast<Index>(samples.size()) - round.samples.first;
    most_round_samples = max(most_round_samples, round.samples.count);
    plan.rounds.push_back(round);
    level = std::move(next);
  }
  visibility_rows = max(visibility_rows, static_cast<Index>(samples.size()) - first_sample);
  split_rows = max(split_rows, splits);
  return plan;
}

}  // namespace wfrt
