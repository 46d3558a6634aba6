#pragma once

#include "core/scene/scene.h"
#include "io/pov/language/parser.h"

namespace wfrt::pov {

// The settings whose defaults depend on the scene's version, which is known only at its end.
struct GlobalSettings {
  std::optional<double> assumed_gamma;
  bool srgb_gamma = false;  // `assumed_gamma srgb`, for which the number is close
  std::optional<int> noise_generator;

  // Reads "{ ... }" after the keyword.
  void parse(Parser& parser, Settings& settings);
  // Early versions wrote these outside the block.
  static bool accept_trace_limit(Parser& parser, Settings& settings);

  OutputCurve output_curve(double version) const;
  int noise_generator_of(double version) const { return noise_generator.value_or(version < 3.5 ? 1 : 2); }
  Vec3d from_srgb(Vec3d colour, double version) const;
};

// The version whose rules the picture follows.
inline double scene_version(const Parser& parser) { return parser.stated_version().value_or(3.62); }

}  // namespace wfrt::pov
