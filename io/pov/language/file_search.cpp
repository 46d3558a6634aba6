#include "io/pov/language/file_search.h"

#include "io/base/files.h"
#include "io/pov/language/strings.h"

namespace wfrt::pov {

using Path = std::filesystem::path;

Path portable_path(const std::string& name) {
  std::string result;
  for (const char c : name) {
    const std::size_t escape = escaped_characters.find(c);
    result += c == '\\' || escape != std::string_view::npos ? '/' : c;
    if (escape != std::string_view::npos) result += escape_letters[escape];
  }
  return result;
}

FileSearch::FileSearch(const Path& scene, ReadOptions& options) : folders_{""} {
  if (scene.has_parent_path()) folders_.push_back(scene.parent_path());
  folders_.insert(folders_.end(), options.library_paths.begin(), options.library_paths.end());

  std::error_code ignored;
  const Path own_prefix = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const Path& prefix : {own_prefix, Path("/usr/local"), Path("/usr")})
    options.access.trust(folders_.emplace_back(prefix / standard_include_folder));
}

std::optional<Path> FileSearch::find(const std::string& name,
                                     std::initializer_list<std::string_view> extensions) const {
  const Path bare = portable_path(name);
  if (bare.empty()) return std::nullopt;
  std::vector<Path> names{bare};
  for (const std::string_view extension : extensions) names.emplace_back(bare.string() + std::string(extension));
  std::error_code ignored;
  for (const Path& folder : folders_)
    for (const Path& candidate : names)
      if (is_regular_file(folder / candidate, ignored)) return folder / candidate;
  for (const Path& folder : folders_)
    for (const Path& candidate : names)
      if (auto found = find_in_folder(folder, candidate.string())) return found;
  return std::nullopt;
}

}  // namespace wfrt::pov
