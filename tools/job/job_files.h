// The files that one job reads and writes. No output replaces an input, or another output.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "tools/job/job.h"

namespace wfrt {

// Inputs are known only once the scene is read, so nothing is written before that. Refusals are OutputErrors, or
// SceneErrors with the line of an INI file. For one thread at a time.
class JobFiles {
 public:
  JobFiles(const Job& job, Messages& messages) : job_(job), messages_(messages) {}

  // After each read, also a failed one.
  void note(const ReadContext& context);
  bool has_begun_reading() const { return has_begun_reading_; }
  // Whether a scene has read the file or tested for it, and whether it has written it.
  bool was_seen(const std::filesystem::path& file) const { return seen_.contains(resolved_path(file)); }
  bool was_written(const std::filesystem::path& file) const { return written_.contains(resolved_path(file)); }
  // All whose change could change the picture, but for those that the scene writes itself.
  std::vector<std::filesystem::path> files_to_watch(bool failed) const;

  // Once its scene is read.
  void check_picture(const std::filesystem::path& path) const;

  // Before any long work, for each report or log. A file with the extension of a scene's parts is never replaced,
  // unless that is `own_extension`.
  void reserve(const NamedFile& file, const char* own_extension = nullptr);
  void check_reserved() const;

  // With `append`, whatever the options say, the logs keep what they hold.
  void open_logs(bool append);
  // Writes what the logs have gathered.
  void save_logs();

 private:
  bool is_scene_file(const std::filesystem::path& path) const;
  void check_not_input(const std::filesystem::path& output) const;
  FileAccess access() const;

  const Job& job_;
  Messages& messages_;
  bool has_begun_reading_ = false;
  std::set<std::filesystem::path> names_;                  // of the seen files, as they were found
  std::set<std::filesystem::path> seen_, read_, written_;  // with links followed
  std::vector<std::filesystem::path> last_read_, reserved_;
  mutable std::set<std::pair<dev_t, ino_t>> scene_identities_;  // filled on first use
};

}  // namespace wfrt
