// The options of look and camera.
#include "tools/cli/subcommand.h"
#include "tools/job/values.h"

namespace wfrt {
namespace {

using OptionValue = const std::string&;

std::pair<double, double> parse_pair(std::string_view text, Limits<double> limits) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos)
    throw UsageError("expected two numbers with a comma between them, found '" + std::string(text) + "'");
  return {parse_number(text.substr(0, comma), limits), parse_number(text.substr(comma + 1), limits)};
}

// Nothing for `auto`.
std::optional<float> parse_unless_auto(OptionValue value, Limits<double> limits) {
  if (value == "auto") return std::nullopt;
  return static_cast<float>(parse_number(value, limits));
}

}  // namespace

std::vector<Option> look_options() {
  return {
      {"--ao", "", "Ambient occlusion: darken creases and contacts",
       [](Job& job, OptionValue) { job.changes.ao = true; }},
      {"--no-ao", "", "None, also for a model", [](Job& job, OptionValue) { job.changes.ao = false; }},
      {"--gi", "", "Colour bleeding between diffuse surfaces", [](Job& job, OptionValue) { job.changes.gi = true; }},
      {"--soft-shadows", "SIZE", "Make point lights this wide, or auto",
       [](Job& job, OptionValue value) {
         job.changes.soft_shadows = parse_unless_auto(value, non_negative);
         job.changes.auto_soft_shadows = !job.changes.soft_shadows;
       }},
      {"--background", "COLOUR", "A name, #rrggbb, or none for transparent",
       [](Job& job, OptionValue value) { job.changes.background = parse_background(value); }},
      {"--floor", "", "Catch shadows under the objects", [](Job& job, OptionValue) { job.changes.floor = true; }},
      {"--outline", "", "Dark lines at silhouettes", [](Job& job, OptionValue) { job.changes.outline = true; }},
      {"--depth", "N", "The most levels of reflection and refraction [the scene's]",
       [](Job& job, OptionValue value) { job.changes.depth = parse_integer(value, depth_limits); }},
      {"--shadows", "RULE", "opaque, filtered or darkest [filtered; darkest for cpe473]",
       [](Job& job, OptionValue value) { job.read.shadows = parse_shadow_rule(value); }},
  };
}

std::vector<Option> camera_options() {
  return {
      {"--orbit", "RIGHT,UP", "Move about the objects' centre, in degrees",
       [](Job& job, OptionValue value) {
         const std::string pair = value.find(',') == std::string::npos ? value + ",0" : value;
         std::tie(job.changes.view.azimuth, job.changes.view.elevation) = parse_pair(pair, orbit_limits);
       }},
      {"--fit", "", "Frame all objects", [](Job& job, OptionValue) { job.changes.view.fit = true; }},
      {"--zoom", "F", "Magnify by this factor",
       [](Job& job, OptionValue value) { job.changes.view.zoom = parse_number(value, zoom_limits); }},
      {"--pan", "RIGHT,UP", "Shift the objects, by shares of the picture's height",
       [](Job& job, OptionValue value) {
         std::tie(job.changes.view.pan_x, job.changes.view.pan_y) = parse_pair(value, pan_limits);
       }},
      {"--focus", "D", "The distance that is sharp, or auto",
       [](Job& job, OptionValue value) {
         job.changes.focus = parse_unless_auto(value, above_zero);
         job.changes.auto_focus = !job.changes.focus;
       }},
      {"--aperture", "A", "Depth of field, as POV-Ray's aperture; 0 turns it off",
       [](Job& job, OptionValue value) { job.changes.aperture = parse_number(value, non_negative); }},
  };
}

}  // namespace wfrt
