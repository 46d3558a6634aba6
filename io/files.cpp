#include "io/files.h"

#include <strings.h>

#include <algorithm>
#include <fstream>

namespace wfrt {
namespace {

// Of several that match, the first by name, so that the order of a folder's listing does not matter.
std::filesystem::path entry_in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) {
  std::error_code ignored;
  if (exists(folder / name, ignored)) return name;
  std::filesystem::path best;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const auto other = entry.path().filename();
    if (strcasecmp(other.c_str(), name.c_str()) == 0 && (best.empty() || other < best)) best = other;
  }
  return best.empty() ? name : best;
}

}  // namespace

bool has_extension(const std::filesystem::path& path, const char* extension) {
  return strcasecmp(path.extension().c_str(), extension) == 0;
}

std::string read_whole_file(const std::filesystem::path& path, const Place& where) {
  std::error_code error;
  const auto size = file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  if (!error && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    error = {errno, std::generic_category()};
  if (error) throw SceneError(where, "cannot read '" + path.string() + "': " + error.message());
  return bytes;
}

std::optional<std::filesystem::path> find_in_folder(const std::filesystem::path& folder, std::string name) {
  std::error_code ignored;
  if (is_regular_file(folder / name, ignored)) return folder / name;
  std::replace(name.begin(), name.end(), '\\', '/');
  std::filesystem::path path = folder;
  for (const auto& part : std::filesystem::path(name)) path /= entry_in_any_case(path, part);
  return is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
}

std::optional<std::filesystem::path> find_beside(const std::filesystem::path& folder, const std::string& name,
                                                 ReadContext& context) {
  context.before_seeking(name);
  auto path = find_in_folder(folder, name);
  if (!path) path = find_in_folder(folder / "..", name);
  if (!path) path = find_in_folder(folder, name.substr(name.find_last_of("/\\") + 1));
  if (path && std::find(context.files.begin(), context.files.end(), *path) == context.files.end())
    context.files.push_back(*path);
  return path;
}

bool may_write(const std::filesystem::path& path, const std::filesystem::path& scene_file, const ReadOptions& options) {
  std::error_code error;
  const auto resolved = [&error](const std::filesystem::path& name) { return weakly_canonical("." / name, error); };
  const auto target = resolved(path);
  // A link that is still there after resolving points at nothing yet, perhaps outside.
  if (error || is_symlink(target, error)) return false;
  const std::filesystem::path folders[] = {"", scene_file.parent_path(), options.output_folder};
  return std::any_of(std::begin(folders), std::end(folders), [&](const auto& folder) {
    const auto way = target.lexically_relative(resolved(folder));
    return !way.empty() && *way.begin() != "..";
  });
}

}  // namespace wfrt
