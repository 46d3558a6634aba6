// How each light is sampled, worked out once before the first ray.
#pragma once

#include <vector>

#include "core/scene/light.h"
#include "core/scene/ray.h"

namespace wfrt {

// A light as the stages read it.
struct PlannedLight : Light {
  Vec3f rounded_position;
  Vec2f soft_edge{-2, -1};  // the beam fades in between these centralities
  bool casts_shadows = false;
  ShadowNeeds needs;
  Index number = 0;

  WFRT_HD bool is_area() const { return area.points() > 1; }
};

PlannedLight plan_light(const Light& light, Index number, bool shadows, ShadowNeeds needs);

// A point of an area light's grid. Its visibility is kept in a row until its round is judged; an adaptive light keeps
// it to the end, so that no point is traced twice.
struct AreaSample {
  Vec3f index;  // along the light's axes
  Index row = 0;
  float weight = 0;  // 0 for an adaptive light, whose cells have the weights
  // It is traced if one of these cells was split, or else in the first round.
  Index parents[2] = {no_index, no_index};
};

// A rectangle of an adaptive light's grid. Its value is the mean of its corners, unless they differ and it is split.
struct AreaCell {
  Index corners[4];  // rows, in reading order
  float weight;
  Index parent = no_index;  // this and the next are rows of flags that say whether a cell was split
  Index own = no_index;     // no_index if it cannot be
};

struct AreaRound {
  Range samples, cells;
};

// An area light's samples are traced in rounds.
struct AreaPlan {
  std::vector<AreaRound> rounds;
  // If not 0, the rounds have this many samples, which stand for consecutive points of an even sequence over the light.
  // The rays of one pixel then share out the light between them.
  Index sparse_samples = 0;
};

// The samples and cells of all area lights.
struct AreaTables {
  std::vector<AreaSample> samples;
  std::vector<AreaCell> cells;
  Index visibility_rows = 0, split_rows = 0, most_round_samples = 0;

  // The sampling that POV-Ray does.
  AreaPlan plan_dense(const LightArea& area);
  // For pixels that have this many rays. It is `dense` where that costs no more.
  AreaPlan plan_sparse(const LightArea& area, const AreaPlan& dense, Index pixel_samples);

 private:
  AreaPlan in_fixed_rounds(const std::vector<AreaSample>& fixed);
  AreaPlan plan_adaptive(const LightArea& area);
};

}  // namespace wfrt
