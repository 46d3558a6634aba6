// The values of options as text. Each parser throws a UsageError that says what it expected.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "tools/job/job.h"

namespace wfrt {

double parse_number(std::string_view text, double low = -1e30, double high = 1e30);
int parse_integer(std::string_view text, int low, int high);
// on, true, yes and 1, or their opposites, in any letter case, or the start of one. As in POV-Ray, an empty text is on.
std::optional<bool> truth_of(std::string_view text);
bool parse_truth(std::string_view text);

BackendKind parse_backend(std::string_view text);
Accel parse_accel(std::string_view text);
Dialect parse_dialect(std::string_view text);
ShadowRule parse_shadow_rule(std::string_view text);
const char* name_of(BackendKind backend);
const char* name_of(Accel accel);

std::string lower_cased(std::string_view text);

}  // namespace wfrt
