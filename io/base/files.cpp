#include "io/base/files.h"

#include <strings.h>

#include <algorithm>
#include <fstream>

#include "io/base/c_locale.h"

namespace wfrt {
namespace {

// Of several that match, the first by name, so that the order of a folder's listing does not matter.
std::filesystem::path entry_in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name) {
  std::error_code ignored;
  if (exists(folder / name, ignored)) return name;
  std::filesystem::path best;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const auto other = entry.path().filename();
    if (strcasecmp_l(other.c_str(), name.c_str(), c_locale()) == 0 && (best.empty() || other < best)) best = other;
  }
  return best.empty() ? name : best;
}

}  // namespace

bool has_extension(const std::filesystem::path& path, const char* extension) {
  return strcasecmp_l(path.extension().c_str(), extension, c_locale()) == 0;
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  return equivalent(one, other, ignored);
}

bool is_among(const std::filesystem::path& file, const std::vector<std::filesystem::path>& files) {
  return std::any_of(files.begin(), files.end(), [&](const auto& other) { return is_same_file(file, other); });
}

std::string read_whole_file(const std::filesystem::path& path, const SourceLocation& where) {
  std::error_code error;
  const auto size = file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  if (!error && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    error = {errno, std::generic_category()};
  if (error) throw SceneError(where, "cannot read '" + path.string() + "': " + error.message());
  return bytes;
}

std::string_view decode_text(std::string_view bytes, const SourceLocation& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw SceneError(file, "the file is in UTF-16; save it as UTF-8");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string read_text_file(const std::filesystem::path& path, const SourceLocation& where) {
  std::string bytes = read_whole_file(path, where);
  bytes.erase(0, bytes.size() - decode_text(bytes, {path.string(), 1}).size());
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
                                                 const SourceLocation& where, ReadContext& context) {
  context.before_seeking(name);
  auto path = find_in_folder(folder, name);
  const bool as_named = path.has_value();
  if (!path) path = find_in_folder(folder / "..", name);
  if (!path) path = find_in_folder(folder, name.substr(name.find_last_of("/\\") + 1));
  if (!path) path = find_in_folder({}, name);
  admit_file(
      path, name, [&] { return where; }, context);
  if (path && !as_named && context.guessed_names.insert(name).second)
    context.diagnostics.warn(where, "there is no '" + (folder / name).string() + "'; reading '" + path->string() + "'");
  return path;
}

void admit_file(const std::optional<std::filesystem::path>& found, const std::string& name,
                const std::function<SourceLocation()>& where, ReadContext& context) {
  const std::filesystem::path path = found.value_or(name);
  std::error_code ignored;
  if (!found && !exists(path, ignored)) return;
  if (!context.options.access.may_read(path)) throw refusal_to_read(path, where());
  std::vector<std::filesystem::path>& files = context.files;
  if (std::find(files.rbegin(), files.rend(), path) == files.rend() && !is_directory(path, ignored))
    files.push_back(path);
}

}  // namespace wfrt
