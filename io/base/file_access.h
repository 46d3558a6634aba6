// Which files a scene or an INI file may name. What the user names is trusted; what a file names is not.
#pragma once

#include <filesystem>
#include <vector>

#include "io/base/error.h"

namespace wfrt {

// At first only the working folder is trusted, and only it can be written.
class FileAccess {
 public:
  // Opens the hidden folders on the way to `path` for reading, and `path` itself if it is hidden.
  void trust(const std::filesystem::path& path) { trusted_.push_back(path); }
  void allow_writing(const std::filesystem::path& folder);

  // False if the path, or any link on it, leads through /proc or through a hidden name that is not trusted.
  bool may_read(const std::filesystem::path& path) const;
  // Whether the path, with links followed, lies in a writable folder, with no hidden name below that folder.
  bool may_write(const std::filesystem::path& path) const;

 private:
  bool is_trusted(const std::filesystem::path& entry) const;

  std::vector<std::filesystem::path> trusted_{"."}, writable_{"."};
};

// The error for a path that fails FileAccess::may_read.
SceneError refusal_to_read(const std::filesystem::path& path, const SourceLocation& where);

// The absolute path with all links followed, as far as it exists. Empty if the links cannot be followed.
std::filesystem::path resolved_path(const std::filesystem::path& path);

}  // namespace wfrt
