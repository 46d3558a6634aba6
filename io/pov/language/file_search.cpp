#include "io/pov/language/file_search.h"

#include <strings.h>

#include <algorithm>

#include "io/pov/language/strings.h"

namespace wfrt::pov {
namespace {

using Path = std::filesystem::path;

bool is_plain_file(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

// The first in byte order among the folder's entries that equal `name` but for case; `name` itself if it exists.
std::optional<Path> entry_in_any_case(const Path& folder, const Path& name) {
  std::error_code error;
  if (std::filesystem::exists(folder / name, error)) return folder / name;
  std::optional<Path> best;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const Path found = entry->path().filename();
    if (strcasecmp(found.c_str(), name.c_str()) == 0 && (!best || folder / found < *best)) best = folder / found;
  }
  return best;
}

std::optional<Path> file_in_any_case(const Path& folder, const Path& name) {
  std::optional<Path> path = folder;
  for (auto part = name.begin(); path && part != name.end(); ++part) path = entry_in_any_case(*path, *part);
  return path && is_plain_file(*path) ? path : std::nullopt;
}

}  // namespace

Path portable_path(const std::string& name) {
  std::string result;
  for (const char c : name) {
    const std::size_t escape = escaped_characters.find(c);
    result += c == '\\' || escape != std::string_view::npos ? '/' : c;
    if (escape != std::string_view::npos) result += escape_letters[escape];
  }
  return result;
}

FileSearch::FileSearch(const Path& scene, const ReadOptions& options) : folders_{""} {
  if (scene.has_parent_path()) folders_.push_back(scene.parent_path());
  writable_ = folders_;
  writable_.push_back(options.output_folder);
  folders_.insert(folders_.end(), options.library_paths.begin(), options.library_paths.end());

  std::error_code ignored;
  const Path own_prefix = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const Path& prefix : {own_prefix, Path("/usr/local"), Path("/usr")})
    folders_.push_back(prefix / "share/povray-3.7/include");
}

std::optional<Path> FileSearch::find(const std::string& name,
                                     std::initializer_list<std::string_view> extensions) const {
  const Path bare = portable_path(name);
  if (bare.empty()) return std::nullopt;
  std::vector<Path> names{bare};
  for (const std::string_view extension : extensions) names.emplace_back(bare.string() + std::string(extension));
  for (const Path& folder : folders_)
    for (const Path& candidate : names)
      if (is_plain_file(folder / candidate)) return folder / candidate;
  for (const Path& folder : folders_)
    for (const Path& candidate : names)
      if (auto found = file_in_any_case(folder, candidate)) return found;
  return std::nullopt;
}

bool FileSearch::may_write(const Path& path) const {
  std::error_code error;
  const auto resolved = [&](const Path& p) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(p, error), error);
  };
  const Path file = resolved(path);
  // A link that is left after resolving points at a file that does not exist yet, perhaps anywhere.
  if (error || std::filesystem::is_symlink(file, error)) return false;
  if (std::filesystem::exists(file, error) && !is_plain_file(file)) return false;
  return std::any_of(writable_.begin(), writable_.end(), [&](const Path& folder) {
    const Path inner = file.lexically_relative(resolved(folder / "."));
    return !inner.empty() && *inner.begin() != "..";
  });
}

}  // namespace wfrt::pov
