#include "tools/job/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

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

double parse_number(std::string_view text, double low, double high) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size())
    throw UsageError(fmt::format("expected a number, found '{}'", text));
  if (!(value >= low && value <= high))
    throw UsageError(fmt::format("expected a number from {} to {}, found '{}'", low, high, text));
  return value;
}

int parse_integer(std::string_view text, int low, int high) {
  const double value = parse_number(text, low, high);
  if (value != std::trunc(value)) throw UsageError(fmt::format("expected a whole number, found '{}'", text));
  return static_cast<int>(value);
}

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = lower_cased(text);
  for (const std::string_view yes : {"on", "true", "yes", "1"})
    if (yes.starts_with(word)) return true;
  for (const std::string_view no : {"off", "false", "no", "0"})
    if (no.starts_with(word)) return false;
  return std::nullopt;
}

bool parse_truth(std::string_view text) {
  if (const auto truth = truth_of(text)) return *truth;
  throw UsageError(fmt::format("expected on or off, found '{}'", text));
}

BackendKind parse_backend(std::string_view text) { return parse_choice<BackendKind>(text, backend_names); }
Accel parse_accel(std::string_view text) { return parse_choice<Accel>(text, accel_names); }
Dialect parse_dialect(std::string_view text) { return parse_choice<Dialect>(text, dialect_names); }
ShadowRule parse_shadow_rule(std::string_view text) { return parse_choice<ShadowRule>(text, shadow_rule_names); }
const char* name_of(BackendKind backend) { return backend_names.at(static_cast<std::size_t>(backend)); }
const char* name_of(Accel accel) { return accel_names.at(static_cast<std::size_t>(accel)); }

std::string lower_cased(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace wfrt
