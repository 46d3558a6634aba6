#include "tools/povray/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/base/files.h"
#include "tools/job/values.h"

namespace wfrt {
namespace {

// One key being set.
struct KeyUse {
  Job& job;
  const std::string& value;
  const SourceLocation& where;

  bool truth() const { return parse_truth(value); }
  double number(double low = -max_magnitude, double high = max_magnitude) const {
    return parse_number(value, low, high);
  }
  float single(double low = -max_magnitude, double high = max_magnitude) const {
    return static_cast<float>(number(low, high));
  }
  // POV-Ray truncates: ASE writes Height=319.27.
  int whole(int low, int high) const { return parse_integer(fmt::format("{}", std::trunc(number())), low, high); }
  int clamped(int low, int high) const { return static_cast<int>(clamp<double>(number(), low, high)); }
  bool typed() const { return job.is_typed(where); }
  const std::string& name() const {
    if (value.empty()) throw UsageError("expected a name, with no space before it");
    return value;
  }
  void lacking(bool used, const char* feature) const {
    std::erase_if(job.missing, [&](const UnsupportedFeature& known) { return known.name == feature; });
    if (used) job.missing.push_back({where, feature});
  }
};

using KeyTable = std::map<std::string, std::function<void(const KeyUse&)>, std::less<>>;

void set_file_type(const KeyUse& key) {
  const std::string type = lower_cased(key.name());
  using enum PictureFormat;
  const std::map<char, PictureFormat> formats{{'n', png},  {'t', tga}, {'c', tga}, {'s', tga}, {'p', ppm},
                                              {'j', jpeg}, {'b', bmp}, {'e', exr}, {'h', hdr}};
  const auto format = formats.find(type[0]);
  if (format == formats.end()) throw UsageError("expected one of the file types N, T, C, P, J, B, E and H");
  key.job.output.picture.format = format->second;
  if (picture_format_of("name." + type) == format->second) return;  // spelled out, as in "jpg"
  std::string depth = type.substr(1);
  if (std::erase(depth, 'g') > 0) set_povray_key(key.job, "Grayscale_Output", "on", key.where);
  if (!depth.empty()) set_povray_key(key.job, "Bits_Per_Color", depth, key.where);
}

void declare_identifier(const KeyUse& key) {
  if (key.value.empty()) return;
  const std::size_t equals = key.value.find('=');
  const std::string name = key.value.substr(0, std::min(equals, key.value.find(' ')));
  if (equals == std::string::npos || equals + 1 == key.value.size() || !is_identifier(name))
    throw UsageError("expected NAME=VALUE, found '" + key.value + "'");
  auto& declares = key.job.read.declares;
  std::erase_if(declares, [&](const auto& earlier) { return earlier.first == name; });
  declares.emplace_back(name, key.value.substr(equals + 1));
}

// Exporters write keys with empty values for what their users left blank.
std::vector<std::filesystem::path> named_if_any(const KeyUse& key) {
  if (key.value.empty()) return {};
  return {key.value};
}

std::vector<std::filesystem::path> readable_if_any(const KeyUse& key) {
  if (key.typed() && !key.value.empty()) key.job.read.access.trust(key.value);
  return named_if_any(key);
}

void set_output_name(const KeyUse& key) {
  if (key.value == "stderr") throw UsageError("a picture on standard error is not supported");
  key.job.output.name = key.value == "stdout" ? "-" : key.value;
  key.job.output.exact = false;
  key.job.output.typed = key.typed();
}

NamedFile log_file(const KeyUse& key, const char* default_name) {
  if (key.value.empty()) return {};
  if (const std::optional<bool> truth = truth_of(key.value))
    return {.path = *truth ? default_name : "", .typed = false, .where = key.where};
  const bool is_stream = key.value == "stdout" || key.value == "stderr";
  return {.path = (is_stream ? "/dev/" : "") + key.value, .typed = key.typed(), .where = key.where};
}

KeyTable scene_keys() {
  return {
      {"input_file_name", [](const KeyUse& key) { key.job.scenes = named_if_any(key); }},
      {"library_path",
       [](const KeyUse& key) {
         for (const auto& folder : readable_if_any(key)) key.job.read.library_paths.push_back(folder);
       }},
      {"include_header", [](const KeyUse& key) { key.job.read.include_headers = readable_if_any(key); }},
      {"declare", declare_identifier},
      {"version", [](const KeyUse& key) { key.job.read.version = clamp(key.number(), 1.0, 3.7); }},
      {"create_ini",
       [](const KeyUse& key) { key.job.create_ini = {.path = key.value, .typed = key.typed(), .where = key.where}; }},
  };
}

KeyTable tracing_keys() {
  return {
      {"width", [](const KeyUse& key) { key.job.read.width = key.whole(1, max_picture_side); }},
      {"height", [](const KeyUse& key) { key.job.read.height = key.whole(1, max_picture_side); }},
      {"start_column", [](const KeyUse& key) { key.job.crop.first_column = key.number(0); }},
      {"end_column", [](const KeyUse& key) { key.job.crop.last_column = key.number(0); }},
      {"start_row", [](const KeyUse& key) { key.job.crop.first_row = key.number(0); }},
      {"end_row", [](const KeyUse& key) { key.job.crop.last_row = key.number(0); }},
      {"quality", [](const KeyUse& key) { key.job.render.quality = key.clamped(0, 11); }},
      {"work_threads", [](const KeyUse& key) { key.job.render.threads = key.clamped(0, max_threads); }},
      {"antialias", [](const KeyUse& key) { key.job.anti_alias = key.truth(); }},
      {"antialias_threshold", [](const KeyUse& key) { key.job.anti_aliasing.threshold = key.single(0); }},
      {"antialias_depth", [](const KeyUse& key) { key.job.anti_aliasing.depth = key.clamped(1, 9); }},
      {"antialias_gamma", [](const KeyUse& key) { key.job.anti_aliasing.gamma = key.single(0.01, 100); }},
      {"sampling_method", [](const KeyUse& key) { key.job.anti_aliasing.method = key.clamped(1, 2); }},
      {"jitter", [](const KeyUse& key) { key.job.jitter = key.truth(); }},
      {"jitter_amount", [](const KeyUse& key) { key.job.anti_aliasing.jitter = max(key.single(), 0.0F); }},
  };
}

KeyTable output_keys() {
  const auto set_bits = [](const KeyUse& key) { key.job.output.picture.bits = key.clamped(1, 16) > 8 ? 16 : 8; };
  return {
      {"output_to_file", [](const KeyUse& key) { key.job.output.enabled = key.truth(); }},
      {"output_file_name", set_output_name},
      {"output_file_type", set_file_type},
      {"output_alpha", [](const KeyUse& key) { key.job.render.alpha = key.truth(); }},
      {"bits_per_color", set_bits},
      {"bits_per_colour", set_bits},
      {"dither", [](const KeyUse& key) { key.job.output.picture.dither = key.truth(); }},
      {"grayscale_output", [](const KeyUse& key) { key.job.output.picture.grey = key.truth(); }},
      {"file_gamma",
       [](const KeyUse& key) {
         key.job.output.picture.file_gamma = lower_cased(key.value) == "srgb" ? 0 : key.single(0.01, 100);
       }},
      {"compression",
       [](const KeyUse& key) {
         const int quality = key.clamped(0, 100);
         key.job.output.picture.jpeg_quality = quality > 1 ? quality : PictureSpec().jpeg_quality;
       }},
  };
}

KeyTable animation_keys() {
  return {
      {"clock", [](const KeyUse& key) { key.job.animation.clock = key.number(); }},
      {"initial_frame",
       [](const KeyUse& key) {
         key.job.animation.initial_frame = max(key.whole(-max_frame_number, max_frame_number), 0);
       }},
      {"final_frame",
       [](const KeyUse& key) { key.job.animation.final_frame = key.whole(-max_frame_number, max_frame_number); }},
      {"initial_clock", [](const KeyUse& key) { key.job.animation.initial_clock = key.number(); }},
      {"final_clock", [](const KeyUse& key) { key.job.animation.final_clock = key.number(); }},
      {"subset_start_frame",
       [](const KeyUse& key) { key.job.animation.subset_start = key.number(0, max_frame_number); }},
      {"subset_end_frame", [](const KeyUse& key) { key.job.animation.subset_end = key.number(0, max_frame_number); }},
      {"frame_step", [](const KeyUse& key) { key.job.animation.step = key.clamped(1, max_frame_number); }},
      {"cyclic_animation", [](const KeyUse& key) { key.job.animation.cyclic = key.truth(); }},
      {"continue_trace", [](const KeyUse& key) { key.job.animation.resume = key.truth(); }},
      {"field_render", [](const KeyUse& key) { key.lacking(key.truth(), "Field_Render"); }},
      {"clockless_animation", [](const KeyUse& key) { key.lacking(key.truth(), "Clockless_Animation"); }},
      {"real_time_raytracing", [](const KeyUse& key) { key.lacking(key.truth(), "Real_Time_Raytracing"); }},
  };
}

KeyTable message_keys() {
  KeyTable keys{
      {"verbose", [](const KeyUse& key) { key.job.messages.progress = key.truth(); }},
      {"warning_level", [](const KeyUse& key) { key.job.messages.warnings = key.clamped(0, 10) > 0; }},
      {"append_file", [](const KeyUse& key) { key.job.messages.append = key.truth(); }},
  };
  const auto add_stream = [&](const std::string& name, Stream stream, const char* default_file) {
    keys[name + "_console"] = [stream](const KeyUse& key) {
      key.job.messages.of(stream).console = key.truth();
      if (stream != Stream::all) return;
      for (StreamChoice& each : key.job.messages.streams) each.console = key.truth();
    };
    keys[name + "_file"] = [stream, default_file](const KeyUse& key) {
      key.job.messages.of(stream).file = log_file(key, default_file);
    };
  };
  add_stream("debug", Stream::debug, "debug.out");
  add_stream("fatal", Stream::fatal, "fatal.out");
  add_stream("render", Stream::render, "render.out");
  add_stream("statistic", Stream::statistic, "stats.out");
  add_stream("warning", Stream::warning, "warning.out");
  add_stream("all", Stream::all, "alltext.out");
  return keys;
}

// These steer POV-Ray's display, or how it goes about making the same picture.
KeyTable idle_keys() {
  KeyTable keys;
  for (const char* name : {"bounding",
                           "bounding_method",
                           "bounding_threshold",
                           "bsp_baseaccesscost",
                           "bsp_childaccesscost",
                           "bsp_isectcost",
                           "bsp_maxdepth",
                           "bsp_misschance",
                           "buffer_output",
                           "buffer_size",
                           "create_histogram",
                           "display",
                           "display_gamma",
                           "dither_method",
                           "draw_vistas",
                           "high_reproducibility",
                           "histogram_grid_size",
                           "histogram_name",
                           "histogram_type",
                           "light_buffer",
                           "max_image_buffer_memory",
                           "odd_field",
                           "palette",
                           "pause_when_done",
                           "preview_end_size",
                           "preview_start_size",
                           "radiosity_file_name",
                           "radiosity_from_file",
                           "radiosity_to_file",
                           "radiosity_vain_pretrace",
                           "remove_bounds",
                           "render_block_size",
                           "render_block_step",
                           "render_pattern",
                           "split_unions",
                           "test_abort",
                           "test_abort_count",
                           "video_mode",
                           "vista_buffer"})
    keys[name] = [](const KeyUse&) {};
  return keys;
}

KeyTable shell_keys() {
  KeyTable keys;
  for (const std::string event : {"pre_scene", "pre_frame", "post_scene", "post_frame", "user_abort", "fatal_error"}) {
    keys[event + "_command"] = [](const KeyUse& key) {
      if (!key.value.empty()) throw UsageError("shell commands are not supported: wfrt never starts a program");
    };
    keys[event + "_return"] = [](const KeyUse&) {};
  }
  return keys;
}

KeyTable all_keys() {
  KeyTable keys;
  for (const auto make : {scene_keys, tracing_keys, output_keys, animation_keys, message_keys, idle_keys, shell_keys})
    keys.merge(make());
  return keys;
}

}  // namespace

void set_povray_key(Job& job, std::string_view key, const std::string& value, const SourceLocation& where) {
  static const KeyTable keys = all_keys();
  const auto found = keys.find(lower_cased(key));
  if (found == keys.end()) throw UsageError(fmt::format("unknown key '{}'", key));
  found->second({job, value, where});
  if (found->first != "create_ini" && found->first != "input_file_name") job.keys.emplace_back(key, value);
}

NamedFile ini_to_create(const Job& job, Messages& messages) {
  NamedFile file = job.create_ini;
  const std::optional<bool> truth = truth_of(file.path.string());
  if (file.path.empty() || truth == false) return {};
  if (truth) file = {.path = job.scenes.front().stem().string() + ".ini", .typed = false, .where = file.where};
  if (!is_among(file.path, job.ini_files)) return file;
  // Each INI file that POV-Ray writes names itself.
  messages.warn(fmt::format("'{}' is not written anew, since the job is read from it", file.path.string()));
  return {};
}

std::string keys_as_ini(const Job& job) {
  std::string text = fmt::format("Input_File_Name=\"{}\"\n", job.scenes.front().string());
  for (const auto& [key, value] : job.keys) {
    const bool plain = value.find_first_of(" ;") == std::string::npos;
    text += fmt::format("{0}={2}{1}{2}\n", key, value, plain ? "" : value.find('"') == std::string::npos ? "\"" : "'");
  }
  return text;
}

}  // namespace wfrt
