#include "tools/job/job_files.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "io/base/files.h"
#include "io/movie/movie_writer.h"
#include "tools/job/output_names.h"

namespace wfrt {
namespace {

// A forgotten value makes `--stats a.pov b.pov` of two scenes.
bool is_part_of_a_scene(const std::filesystem::path& path) {
  const auto parts = {".inc", ".mcr", ".ini", ".mtl", ".df3", ".ttf"};
  return is_scene_name(path) || picture_format_of(path) ||
         std::any_of(parts.begin(), parts.end(), [&](const char* part) { return has_extension(path, part); });
}

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, const std::string& reason) {
  throw OutputError(fmt::format("cannot write '{}': {}", path.string(), reason));
}

}  // namespace

FileAccess JobFiles::access() const {
  ReadOptions options = job_.read;
  if (!job_.scenes.empty()) options.admit_folder_of(job_.scenes.front());
  return options.access;
}

void JobFiles::note(const ReadContext& context) {
  has_begun_reading_ = true;
  last_read_ = context.files;
  for (const std::filesystem::path& file : context.files) {
    names_.insert(file);
    seen_.insert(*read_.insert(resolved_path(file)).first);
  }
  for (const std::filesystem::path& file : context.tested)
    if (names_.insert(file).second) seen_.insert(resolved_path(file));
  for (const std::filesystem::path& file : context.written) written_.insert(resolved_path(file));
}

std::vector<std::filesystem::path> JobFiles::files_to_watch(bool failed) const {
  std::vector<std::filesystem::path> files = job_.scenes;
  files.insert(files.end(), job_.ini_files.begin(), job_.ini_files.end());
  std::copy_if(names_.begin(), names_.end(), std::back_inserter(files),
               [this](const std::filesystem::path& file) { return !was_written(file); });
  // What was missing may yet be saved beside the scene.
  if (failed && !job_.scenes.empty()) files.push_back(job_.scenes.front().parent_path() / ".");
  return files;
}

// Each of thousands of scenes may have a picture to check.
bool JobFiles::is_scene_file(const std::filesystem::path& path) const {
  const auto identity = [](const std::filesystem::path& file) {
    struct stat state {};
    stat(file.c_str(), &state);
    return std::pair{state.st_dev, state.st_ino};
  };
  if (scene_identities_.empty()) {
    for (const std::filesystem::path& scene : job_.scenes) scene_identities_.insert(identity(scene));
  }
  return scene_identities_.contains(identity(path));
}

void JobFiles::check_not_input(const std::filesystem::path& output) const {
  std::error_code ignored;
  if (is_standard_stream(output) || !is_regular_file(output, ignored)) return;
  const bool piped_in = !job_.scenes.empty() && job_.scenes.front() == "-" && is_same_file(output, "/dev/stdin");
  // The lists also catch hard links, and names in another letter case where the file system ignores that.
  if (piped_in || read_.contains(resolved_path(output)) || is_among(output, last_read_) || is_scene_file(output) ||
      is_among(output, job_.ini_files))
    refuse_to_write(output, "it would replace a file that this job reads; choose another name");
  if (was_written(output)) refuse_to_write(output, "it would replace a file that the scene writes");
}

void JobFiles::check_picture(const std::filesystem::path& path) const {
  check_not_input(path);
  std::error_code ignored;
  const bool typed = job_.output.typed && job_.output.name.has_filename();
  if (!typed && path != "-" && is_symlink(path, ignored) && !access().may_write(path))
    refuse_to_write(path, "it is a link that leads out of the folders where a scene may write; name it with -o");
}

void JobFiles::reserve(const NamedFile& file, const char* own_extension) {
  const std::filesystem::path& path = file.path;
  if (is_standard_stream(path)) {
    if (path != "/dev/stderr" && job_.output.enabled && job_.output.name == "-")
      refuse_to_write(path, "standard output carries the picture");
    return;
  }
  if (!file.typed && path != "/dev/null" && !access().may_write(path))
    throw SceneError(file.where, fmt::format("'{}' is refused: it is hidden, or outside the working, scene and output "
                                             "folders; name it on the command line",
                                             path.string()));
  check_writable(path);
  check_not_input(path);
  std::error_code ignored;
  if (exists(path, ignored) && !is_regular_file(path, ignored)) return;
  const std::filesystem::path target = resolved_path(path);
  const bool own_kind = own_extension != nullptr && has_extension(target, own_extension);
  if (picture_format_of(target) || movie_format_of(target) ||
      (exists(target, ignored) && is_part_of_a_scene(target) && !own_kind))
    refuse_to_write(path, "by its extension it is a scene, a part of one, or a picture; choose another name");
  if (std::find(reserved_.begin(), reserved_.end(), target) != reserved_.end())
    refuse_to_write(path, "two outputs have this name");
  reserved_.push_back(target);
}

void JobFiles::check_reserved() const {
  for (const std::filesystem::path& path : reserved_) check_not_input(path);
}

void JobFiles::open_logs(bool append) {
  std::array<std::filesystem::path, stream_count> paths;
  for (std::size_t i = 0; i < stream_count; ++i) {
    NamedFile log = job_.messages.streams[i].file;
    if (log.path.empty()) continue;
    // A bare name goes beside the picture, as in POV-Ray, unless an INI file has sent that elsewhere.
    if (!log.path.has_parent_path() && log.path != "-" && access().may_write(output_folder(job_)))
      log.path = output_folder(job_) / log.path;
    const auto shared = std::find_if(paths.begin(), paths.end(), [&](const std::filesystem::path& other) {
      return !other.empty() && resolved_path(other) == resolved_path(log.path);
    });
    // Scenes write include files with #debug.
    if (shared == paths.end()) reserve(log, static_cast<Stream>(i) == Stream::debug ? ".inc" : nullptr);
    paths[i] = shared == paths.end() ? log.path : *shared;
  }
  messages_.open_logs(paths, append || job_.messages.append);
}

void JobFiles::save_logs() {
  check_reserved();
  messages_.commit_logs();
}

}  // namespace wfrt
