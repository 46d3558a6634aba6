#include "tools/job/values.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace wfrt {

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

std::string lower_cased(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace wfrt
