// Finding the files that a scene names, and deciding where it may write.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/read.h"

namespace wfrt {

// In any letter case. `extension` has its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

// Throws a SceneError at `where` if it is no regular file or cannot be read.
std::string read_whole_file(const std::filesystem::path& path, const Place& where);

// The regular file that `name` means in `folder`: as it is written, or else as Windows would take it, with backslashes
// for slashes and in any letter case.
std::optional<std::filesystem::path> find_in_folder(const std::filesystem::path& folder, std::string name);

// A file that a mesh or a Lua scene names: in `folder`, then in its parent, then by its last component in `folder`.
// It is added to `context.files`.
std::optional<std::filesystem::path> find_beside(const std::filesystem::path& folder, const std::string& name,
                                                 ReadContext& context);

// Whether the path, with links followed, lies in or below the working folder, the scene's or the output's.
bool may_write(const std::filesystem::path& path, const std::filesystem::path& scene_file, const ReadOptions& options);

}  // namespace wfrt
