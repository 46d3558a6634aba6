// The long options. Those that POV-Ray has too set its keys.
#include "io/movie/movie_writer.h"
#include "tools/cli/subcommand.h"
#include "tools/job/values.h"
#include "tools/povray/keys.h"

namespace wfrt {
namespace {

using OptionValue = const std::string&;

auto same_as_key(const char* key) {
  return [key](Job& job, OptionValue value) { set_povray_key(job, key, value); };
}

auto same_as_whole_key(const char* key, int high) {
  return [key, high](Job& job, OptionValue value) {
    parse_integer(value, 1, high);
    set_povray_key(job, key, value);
  };
}

std::vector<Option> grouped(const char* group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

void set_output(Job& job, OptionValue name, bool takes_movies) {
  job.output.enabled = job.output.exact = job.output.typed = true;
  job.output.name = name;
  std::error_code ignored;
  if (is_directory(job.output.name, ignored)) job.output.name /= "";
  if (name == "-" || name.ends_with('/') || !job.output.name.has_filename()) return;
  if (picture_format_of(name) || (takes_movies && movie_format_of(name))) return;
  throw UsageError("'" + name + "' must end with .png, .jpg, .exr, .hdr, .tif, .tga, .bmp or .ppm" +
                   (takes_movies ? ", or for a movie with .mp4, .webm or .gif" : ""));
}

}  // namespace

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::vector<Option> scene_options() {
  std::vector<Option> reading{
      {"--dialect", "NAME", "povray, cpe473, cs488-old or cs488-new [povray; detected for .lua]",
       [](Job& job, OptionValue value) { job.read.dialect = parse_dialect(value); }},
      {"--library-path", "DIR", "Seek includes and images here too; may be repeated", same_as_key("Library_Path")},
      {"--declare", "NAME=VALUE", "Declare an identifier before the scene; may be repeated", same_as_key("Declare")},
      {"--clock", "T", "The value of `clock` in a still picture", same_as_key("Clock")},
      {"--radius", "R", "Of the spheres that show a point cloud [from their spacing]",
       [](Job& job, OptionValue value) { job.read.point_radius = parse_number(value, above_zero); }},
      {"--lenient", "", "Warn of features that wfrt lacks, and render without them",
       [](Job& job, OptionValue) { job.lenient = true; }},
      {"--time-limit", "SECONDS", "Give up on a picture that takes longer to read and render",
       [](Job& job, OptionValue value) { job.time_limit = parse_number(value, time_limits); }},
      {"--quiet", "", "No progress and no summary", [](Job& job, OptionValue) { job.messages.quiet = true; }},
  };
  return joined(
      {grouped("Look", look_options()), grouped("Camera", camera_options()), grouped("Reading", std::move(reading))});
}

std::vector<Option> tracing_options() {
  std::vector<Option> picture{
      {"--width", "N", "In pixels [800]", same_as_whole_key("Width", max_picture_side)},
      {"--height", "N", "In pixels [600]", same_as_whole_key("Height", max_picture_side)},
      {"--samples", "N", "N x N rays a pixel [1]",
       [](Job& job, OptionValue value) { job.render.samples = parse_integer(value, samples_limits); }},
      {"--aa", "T", "More rays only where neighbours differ by over T; 0.3 is usual",
       [](Job& job, OptionValue value) {
         set_povray_key(job, "Antialias_Threshold", value);
         set_povray_key(job, "Antialias", "on");
       }},
  };
  std::vector<Option> machine{
      {"--backend", "NAME", "auto, cpu, cuda or cuda-sim [auto: a GPU where it pays]",
       [](Job& job, OptionValue value) { job.backend = parse_backend(value); }},
      {"--accel", "NAME", "bvh, octree, grid or none [bvh on the CPU, octree on a GPU]",
       [](Job& job, OptionValue value) { job.render.accel = parse_accel(value); }},
      {"--threads", "N", "CPU threads [all cores]", same_as_whole_key("Work_Threads", max_threads)},
      {"--queue-size", "N", "Rays in a wave; never changes the picture [the backend's choice]",
       [](Job& job, OptionValue value) { job.render.queue_size = parse_integer(value, 1, 1 << 28); }},
  };
  return joined({grouped("Picture", std::move(picture)), grouped("Machine", std::move(machine))});
}

Option output_option(const std::string& help) {
  return {"-o,--output", "FILE", help, [](Job& job, OptionValue name) { set_output(job, name, false); }};
}

std::vector<Option> render_command_options() {
  return grouped("Output", {{"-o,--output", "FILE",
                             ".png .jpg .exr .hdr .tif .tga .bmp .ppm, .mp4 .webm .gif, a folder, or - [SCENE.png]",
                             [](Job& job, OptionValue name) { set_output(job, name, true); }},
                            {"--frames", "N", "An animation of N frames, with `clock` going from 0 to 1",
                             same_as_whole_key("Final_Frame", max_frame_number)},
                            {"--turntable", "N", "An animation of N frames that goes once about the objects",
                             [](Job& job, OptionValue value) {
                               job.animation.stills = parse_integer(value, 1, max_frame_number);
                               job.animation.turntable = true;
                             }},
                            {"--fps", "F", "Frames a second in a movie [25]",
                             [](Job& job, OptionValue value) {
                               job.output.fps = parse_number(value, lowest_fps, highest_fps(MovieFormat::mp4));
                             }},
                            {"--watch", "", "Render again whenever the scene or a file that it reads is saved",
                             [](Job& job, OptionValue) { job.watch = true; }},
                            {"--stats", "FILE", "Write ray counts and the times of phases and stages as JSON",
                             [](Job& job, OptionValue value) {
                               job.stats = value;
                               job.render.time_stages = true;
                             }}});
}

}  // namespace wfrt
