#include "api/viewer/shot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "api/engine/names.h"

namespace wfrt {
namespace {

using nlohmann::json;

std::string background_text(const Background& background) {
  if (background.transparent) return "none";
  const auto level = [](float value) { return std::lround(clamp(value, 0.0F, 1.0F) * 255); };
  const Rgb colour = background.srgb;
  return fmt::format("#{:02x}{:02x}{:02x}", level(colour.x), level(colour.y), level(colour.z));
}

template <class T>
json value_or_null(const std::optional<T>& value, bool automatic = false) {
  return automatic ? json("auto") : value ? json(*value) : json();
}

double number_within(const json& value, Limits<double> limits, const char* name) {
  if (value.is_number() && limits.admit(value.get<double>())) return value;
  throw UsageError(fmt::format("{}: expected a number from {} to {}", name, limits.low, limits.high));
}

// Nothing for null and for "auto".
std::optional<float> optional_number(const json& view, const char* name, Limits<double> limits) {
  const json& value = view.at(name);
  if (value.is_null() || value == "auto") return std::nullopt;
  return static_cast<float>(number_within(value, limits, name));
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+-.,/:=@";
  if (!word.empty() && word[0] != '=' && word.find_first_not_of(plain) == std::string::npos) return word;
  // Control characters, and bytes that are not UTF-8, would not survive the clipboard and a terminal.
  const bool printable = visible_text(word) == word && word.find_first_of("\t\n") == std::string::npos;
  std::string text = printable ? "'" : "$'";
  for (const char c : word) {
    if (printable)
      text += c == '\'' ? "'\\''" : std::string(1, c);
    else
      text += plain.find(c) != std::string::npos ? std::string(1, c)
                                                 : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return text + "'";
}

}  // namespace

json view_as_json(const SceneChanges& changes) {
  const View& view = changes.view;
  return {{"orbit", {view.azimuth, view.elevation}},
          {"zoom", view.zoom},
          {"pan", {view.pan_x, view.pan_y}},
          {"fit", view.fit},
          {"aperture", value_or_null(changes.aperture)},
          {"focus", value_or_null(changes.focus, changes.auto_focus)},
          {"ao", value_or_null(changes.ao)},
          {"soft_shadows", value_or_null(changes.soft_shadows, changes.auto_soft_shadows)},
          {"gi", changes.gi},
          {"floor", changes.floor},
          {"outline", changes.outline},
          {"background", changes.background ? json(background_text(*changes.background)) : json()},
          {"aa", false}};
}

Shot shot_from_json(const json& question, const SceneChanges& first) {
  const auto side = [&](const char* name) {
    return static_cast<int>(number_within(question.at(name), {1, max_picture_side}, name));
  };
  const json& view = question.at("view");
  Shot shot{.size = {side("width"), side("height")}, .changes = first, .adds_anti_aliasing = view.at("aa")};
  check_picture_size(shot.size.width, shot.size.height);

  SceneChanges& changes = shot.changes;
  changes.view = {.azimuth = number_within(view.at("orbit").at(0), orbit_limits, "orbit"),
                  .elevation = number_within(view.at("orbit").at(1), orbit_limits, "orbit"),
                  .fit = view.at("fit"),
                  .zoom = number_within(view.at("zoom"), zoom_limits, "zoom"),
                  .pan_x = number_within(view.at("pan").at(0), pan_limits, "pan"),
                  .pan_y = number_within(view.at("pan").at(1), pan_limits, "pan")};
  changes.aperture = optional_number(view, "aperture", non_negative);
  changes.focus = optional_number(view, "focus", above_zero);
  changes.auto_focus = view.at("focus") == "auto";
  changes.ao = view.at("ao").is_null() ? std::nullopt : std::optional(view.at("ao").get<bool>());
  changes.soft_shadows = optional_number(view, "soft_shadows", non_negative);
  changes.auto_soft_shadows = view.at("soft_shadows") == "auto";
  changes.gi = view.at("gi");
  changes.floor = view.at("floor");
  changes.outline = view.at("outline");
  changes.background.reset();
  if (!view.at("background").is_null()) changes.background = parse_background(view.at("background").get<std::string>());
  return shot;
}

std::string command_line(std::vector<std::string> command, const Shot& shot) {
  const auto add = [&](bool wanted, const char* option, const auto&... values) {
    if (!wanted) return;
    command.emplace_back(option);
    if constexpr (sizeof...(values) > 0) command.push_back(fmt::format("{}", fmt::join({values...}, ",")));
  };
  const auto add_number = [&](const char* option, std::optional<float> number, bool automatic) {
    add(automatic || number, option, automatic ? "auto" : fmt::format("{}", number.value_or(0)));
  };
  const SceneChanges& changes = shot.changes;
  const View& view = changes.view;
  add(true, "--width", shot.size.width);
  add(true, "--height", shot.size.height);
  add(view.fit, "--fit");
  add(view.azimuth != 0 || view.elevation != 0, "--orbit", view.azimuth, view.elevation);
  add(view.zoom != 1, "--zoom", view.zoom);
  add(view.pan_x != 0 || view.pan_y != 0, "--pan", view.pan_x, view.pan_y);
  add_number("--focus", changes.focus, changes.auto_focus);
  add_number("--aperture", changes.aperture, false);
  add(changes.ao.has_value(), changes.ao == true ? "--ao" : "--no-ao");
  add_number("--soft-shadows", changes.soft_shadows, changes.auto_soft_shadows);
  add(changes.gi, "--gi");
  add(changes.floor, "--floor");
  add(changes.outline, "--outline");
  add(changes.background.has_value(), "--background", background_text(changes.background.value_or(Background{})));
  add(shot.adds_anti_aliasing, "--aa", AntiAliasing().threshold);
  for (std::string& word : command) word = shell_word(word);
  return fmt::format("{}", fmt::join(command, " "));
}

}  // namespace wfrt
