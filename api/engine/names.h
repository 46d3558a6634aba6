// The names of the choices among options. Each parser throws a UsageError that lists the names.
#pragma once

#include <string_view>

#include "api/engine/options.h"
#include "io/base/read_context.h"

namespace wfrt {

BackendKind parse_backend(std::string_view text);
Accel parse_accel(std::string_view text);
Dialect parse_dialect(std::string_view text);
ShadowRule parse_shadow_rule(std::string_view text);
// A name of CSS in any letter case, #rgb or #rrggbb. It gives sRGB levels from 0 to 1.
Rgb parse_colour(std::string_view text);
// The same, or `none`.
Background parse_background(std::string_view text);
const char* name_of(BackendKind backend);
const char* name_of(Accel accel);

}  // namespace wfrt
