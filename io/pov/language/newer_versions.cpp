#include "io/pov/language/newer_versions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wfrt::pov {

std::string needs_newer_version(std::string_view feature, double version) {
  return fmt::format("{} needs POV-Ray {}, which is not supported: wfrt reads the language of POV-Ray 3.7", feature,
                     version);
}

bool is_newer_word(std::string_view word, std::string_view block) {
  static constexpr std::string_view words[] = {"blend_gamma", "blend_mode", "bt2020", "bt709",       "cmap",
                                               "dictionary",  "global",     "lemon",  "mixed",       "optional",
                                               "polarity",    "potential",  "tau",    "user_defined"};
  // Words of 3.7 in new places.
  static constexpr std::pair<std::string_view, std::string_view> items[] = {
      {"finish", "fresnel"}, {"finish", "use_alpha"}, {"normal", "repeat"},      {"ovus", "distance"},
      {"ovus", "precision"}, {"ovus", "radius"},      {"pattern", "repeat"},     {"pigment", "repeat"},
      {"torus", "merge"},    {"torus", "difference"}, {"torus", "intersection"}, {"torus", "union"}};
  if (block.empty()) return std::find(std::begin(words), std::end(words), word) != std::end(words);
  return std::find(std::begin(items), std::end(items), std::pair(block, word)) != std::end(items);
}

}  // namespace wfrt::pov
