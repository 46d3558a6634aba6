#include "io/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace wfrt {
namespace {

// The stretch of the line about the column, with a mark below. Only ASCII is shown: the file may be no text at all.
std::string excerpt(const SourceLocation& where) {
  constexpr std::size_t reach = 60;
  const std::size_t column = std::min<std::size_t>(std::max(where.column - 1, 0), where.source_line.size());
  const std::size_t start = column > reach ? column - reach : 0;
  std::string text = where.source_line.substr(start, 2 * reach);
  for (char& c : text) c = c == '\t' || c == '\r' ? ' ' : c < ' ' || c > '~' ? '?' : c;
  return "\n    " + text + (where.column > 0 ? "\n    " + std::string(column - start, ' ') + "^" : "");
}

// The bytes of the first character, or 0 if it is a control character or not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(i < text.size() ? text[i] : 0); };
  if (byte(0) == '\n' || byte(0) == '\t' || text.starts_with("\r\n")) return 1;
  if (byte(0) < 0x80) return byte(0) >= ' ' && byte(0) <= '~' ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
  if (length < 2 || length > 4) return 0;
  char32_t code = byte(0) & 0x7FU >> length;
  for (std::size_t i = 1; i < length; ++i) {
    if (std::countl_one(byte(i)) != 1) return 0;
    code = code << 6 | (byte(i) & 0x3FU);
  }
  constexpr char32_t last_control_character = 0x9F;
  return code > last_control_character ? length : 0;
}

}  // namespace

std::string visible_text(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0)
      shown += text.substr(0, length);
    else
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string format_message(const SourceLocation& where, const std::string& severity, const std::string& what) {
  std::string text = where.file.empty() ? "wfrt" : where.file;
  if (where.line > 0) text += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
  text += fmt::format(": {}: {}", severity, what);
  if (!where.source_line.empty()) text += excerpt(where);
  for (const std::string& step : where.chain) text += "\n  " + step;
  return visible_text(text);
}

void Diagnostics::warn(const SourceLocation& where, const std::string& what) const {
  (print_warning ? print_warning : print)(format_message(where, "warning", what) + "\n");
}

void Diagnostics::report(const UnsupportedFeature& feature) {
  const std::string what = feature.name + " is not supported";
  if (!lenient) throw SceneError(feature.where, what + " (--lenient renders without it)");
  if (std::any_of(missing.begin(), missing.end(), [&](const auto& known) { return known.name == feature.name; }))
    return;
  missing.push_back(feature);
  warn(feature.where, what);
}

}  // namespace wfrt
