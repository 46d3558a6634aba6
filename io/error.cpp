#include "io/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace wfrt {
namespace {

// The stretch of the line about the column, with a mark below. Only ASCII is shown: the file may be no text at all.
std::string excerpt(const Place& place) {
  constexpr std::size_t reach = 60;
  const std::size_t column = std::min<std::size_t>(std::max(place.column - 1, 0), place.source_line.size());
  const std::size_t start = column > reach ? column - reach : 0;
  std::string text = place.source_line.substr(start, 2 * reach);
  for (char& c : text) c = c == '\t' || c == '\r' ? ' ' : c < ' ' || c > '~' ? '?' : c;
  return "\n    " + text + (place.column > 0 ? "\n    " + std::string(column - start, ' ') + "^" : "");
}

}  // namespace

std::string format_message(const Place& place, const std::string& severity, const std::string& what) {
  std::string text = place.file.empty() ? "wfrt" : place.file;
  if (place.line > 0) text += fmt::format(":{}", place.line);
  if (place.line > 0 && place.column > 0) text += fmt::format(":{}", place.column);
  text += fmt::format(": {}: {}", severity, what);
  if (!place.source_line.empty()) text += excerpt(place);
  for (const std::string& step : place.chain) text += "\n  " + step;
  return text;
}

void Diagnostics::warn(const Place& place, const std::string& what) const {
  (print_warning ? print_warning : print)(format_message(place, "warning", what) + "\n");
}

void Diagnostics::report(const MissingFeature& feature) {
  const std::string what = feature.name + " is not supported";
  if (!lenient) throw SceneError(feature.place, what + " (--lenient renders without it)");
  if (std::any_of(missing.begin(), missing.end(), [&](const auto& known) { return known.name == feature.name; }))
    return;
  missing.push_back(feature);
  warn(feature.place, what);
}

}  // namespace wfrt
