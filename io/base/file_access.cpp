#include "io/base/file_access.h"

#include <algorithm>
#include <deque>

namespace wfrt {
namespace {

constexpr int most_links_in_path = 40;  // as in Linux

bool is_hidden_name(const std::filesystem::path& name) {
  return name.native().starts_with('.') && name != "." && name != "..";
}

// Whether `entry`, whose folder is resolved already, is the path or one of the folders that it spells.
bool is_spelled_in(const std::filesystem::path& entry, const std::filesystem::path& path) {
  std::filesystem::path folder;
  for (const std::filesystem::path& name : path) {
    if (name == entry.filename() && resolved_path(folder) == entry.parent_path()) return true;
    folder /= name;
  }
  return false;
}

}  // namespace

SceneError refusal_to_read(const std::filesystem::path& path, const SourceLocation& where) {
  return {where,
          "'" + path.string() +
              "' is refused: it leads to /proc or to a hidden file or folder (--library-path opens a hidden folder)"};
}

std::filesystem::path resolved_path(const std::filesystem::path& path) {
  std::error_code ignored;
  return weakly_canonical(absolute("." / path, ignored), ignored);
}

void FileAccess::allow_writing(const std::filesystem::path& folder) {
  trust(folder);
  writable_.push_back(folder);
}

bool FileAccess::is_trusted(const std::filesystem::path& entry) const {
  return std::any_of(trusted_.begin(), trusted_.end(), [&](const std::filesystem::path& path) {
    // A hidden folder may be a link, and then only the spelling shows it. A folder that ".." leaves does not count.
    const std::filesystem::path target = resolved_path(path), spelling = path.lexically_normal();
    return is_spelled_in(entry, target) || (is_spelled_in(entry, spelling) && resolved_path(spelling) == target);
  });
}

bool FileAccess::may_read(const std::filesystem::path& path) const {
  if (path.native().find('\0') != std::string::npos) return false;  // the system would see a shorter name
  std::error_code ignored;
  std::filesystem::path folder = path.is_absolute() ? "/" : std::filesystem::current_path(ignored);
  std::deque<std::filesystem::path> names(path.begin(), path.end());
  for (int links = 0; !names.empty();) {
    const std::filesystem::path name = std::move(names.front());
    names.pop_front();
    if (name.empty() || name == ".") continue;
    const std::filesystem::path entry = name == ".." ? folder.parent_path() : folder / name;
    if (entry.native().starts_with("/proc/") || (is_hidden_name(name) && !is_trusted(entry))) return false;
    const std::filesystem::path target = read_symlink(entry, ignored);
    if (target.empty()) {
      folder = entry;
    } else {
      if (++links > most_links_in_path) return false;
      names.insert(names.begin(), target.begin(), target.end());
    }
  }
  return true;
}

bool FileAccess::may_write(const std::filesystem::path& path) const {
  const std::filesystem::path target = resolved_path(path);
  std::error_code ignored;
  // A link that is still there after resolving points at nothing yet, perhaps outside.
  const auto state = symlink_status(target, ignored);
  if (target.empty() || is_symlink(state) || is_block_file(state) || is_character_file(state) || !may_read(path))
    return false;
  return std::any_of(writable_.begin(), writable_.end(), [&](const std::filesystem::path& folder) {
    const std::filesystem::path way = target.lexically_relative(resolved_path(folder));
    return !way.empty() && *way.begin() != ".." && std::none_of(way.begin(), way.end(), is_hidden_name);
  });
}

}  // namespace wfrt
