#include "tools/job/output_names.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "io/base/files.h"
#include "io/gltf/gltf_scene.h"
#include "io/image/output_file.h"
#include "io/mesh/mesh_file.h"
#include "io/movie/movie_writer.h"
#include "tools/job/frames.h"

namespace wfrt {
namespace {

[[noreturn]] void refuse_output(const std::filesystem::path& path, int reason) {
  throw OutputError(fmt::format("cannot write '{}': {}", path.string(), std::strerror(reason)));
}

std::filesystem::path picture_beside(std::filesystem::path scene, const OutputChoice& choice) {
  return scene.replace_extension(extension_of(choice.picture.format));
}

}  // namespace

PictureName output_file(const Job& job, const std::string& number,
                        const std::optional<std::filesystem::path>& own_name) {
  const OutputChoice& choice = job.output;
  if (choice.name == "-") return {"-", choice.picture.format};

  PictureName file{choice.name, choice.picture.format};
  bool exact = choice.exact;
  if (!choice.name.has_filename()) {
    const std::filesystem::path scene = job.scenes.empty() || job.scenes[0] == "-" ? "stdin" : job.scenes[0];
    const auto own = own_name.value_or(picture_beside(scene, choice));
    file.path = choice.name.empty() ? own : choice.name / own.filename();
    exact = true;
  }
  const std::optional<PictureFormat> named = picture_format_of(file.path);
  if (exact && named)
    file.format = *named;
  else if (file.path.extension() != extension_of(file.format))
    file.path += extension_of(file.format);
  file.path.replace_filename(file.path.stem().string() + number + file.path.extension().string());
  return file;
}

PictureName frame_file(const Job& job, int frame, const std::optional<std::filesystem::path>& own_name) {
  if (writes_movie(job)) return {job.output.name};
  if (!scenes_name_their_pictures(job)) return output_file(job, frame_suffix(job.animation, frame), own_name);
  return output_file(job, "", own_name.value_or(picture_beside(scene_of_frame(job, frame), job.output)));
}

bool writes_movie(const Job& job) { return job.output.enabled && job.output.exact && movie_format_of(job.output.name); }

bool scenes_name_their_pictures(const Job& job) { return job.scenes.size() > 1 && !job.output.name.has_filename(); }

std::filesystem::path output_folder(const Job& job) { return output_file(job).path.parent_path(); }

std::filesystem::path study_picture_name(const Job& job, const std::string& suffix) {
  return output_file(job, job.output.typed && job.output.name.has_filename() ? "" : suffix).path;
}

bool is_model_name(const std::filesystem::path& path) { return is_mesh_file(path) || is_gltf_file(path); }

bool is_scene_name(const std::filesystem::path& path) {
  return has_extension(path, ".pov") || has_extension(path, ".lua") || is_model_name(path);
}

bool is_standard_stream(const std::filesystem::path& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr";
}

void check_writable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_standard_stream(path)) return;
  if (is_directory(path, ignored)) refuse_output(path, EISDIR);
  if (exists(path, ignored) && !is_regular_file(path, ignored)) {
    // Opening a named pipe would end its reader's input.
    if (access(path.c_str(), W_OK) != 0) refuse_output(path, errno);
  } else {
    const OutputFile trial(path);
  }
}

void write_text_file(const std::filesystem::path& path, const std::string& text) {
  OutputFile file(path);
  file.append(text.data(), text.size());
  file.commit();
}

}  // namespace wfrt
