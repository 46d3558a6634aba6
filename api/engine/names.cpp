#include "api/engine/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace wfrt {
namespace {

// Each in the order of its enum.
constexpr std::array backend_names{"auto", "cpu", "cuda", "cuda-sim"};
constexpr std::array accel_names{"bvh", "octree", "grid", "none"};
constexpr std::array dialect_names{"povray", "cpe473", "cs488-old", "cs488-new"};
constexpr std::array shadow_rule_names{"opaque", "filtered", "darkest"};

template <class Enum, std::size_t count>
Enum parse_choice(std::string_view text, const std::array<const char*, count>& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string choices = names[0];
  for (std::size_t i = 1; i < count; ++i) choices += fmt::format("{}{}", i + 1 < count ? ", " : " or ", names[i]);
  throw UsageError(fmt::format("expected {}, found '{}'", choices, text));
}

}  // namespace

BackendKind parse_backend(std::string_view text) { return parse_choice<BackendKind>(text, backend_names); }
Accel parse_accel(std::string_view text) { return parse_choice<Accel>(text, accel_names); }
Dialect parse_dialect(std::string_view text) { return parse_choice<Dialect>(text, dialect_names); }
ShadowRule parse_shadow_rule(std::string_view text) { return parse_choice<ShadowRule>(text, shadow_rule_names); }
const char* name_of(BackendKind backend) { return backend_names.at(static_cast<std::size_t>(backend)); }
const char* name_of(Accel accel) { return accel_names.at(static_cast<std::size_t>(accel)); }

}  // namespace wfrt
