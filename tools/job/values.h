// The values of options as text. Each parser throws a UsageError that says what it expected.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/engine/names.h"

namespace wfrt {

double parse_number(std::string_view text, double low, double high);
int parse_integer(std::string_view text, int low, int high);
inline double parse_number(std::string_view text, Limits<double> limits) {
  return parse_number(text, limits.low, limits.high);
}
inline int parse_integer(std::string_view text, Limits<int> limits) {
  return parse_integer(text, limits.low, limits.high);
}
// on, true, yes and 1, or their opposites, in any letter case, or the start of one. As in POV-Ray, an empty text is on.
std::optional<bool> truth_of(std::string_view text);
bool parse_truth(std::string_view text);

std::string lower_cased(std::string_view text);

}  // namespace wfrt
