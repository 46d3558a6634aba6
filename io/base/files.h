// Finding and reading the files that a scene names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/base/read_context.h"

namespace wfrt {

// In any letter case. `extension` has its dot.
bool has_extension(const std::filesystem::path& path, const char* extension);

// Whether both exist and are one file, under whatever names.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
bool is_among(const std::filesystem::path& file, const std::vector<std::filesystem::path>& files);

// Throws a SceneError at `where` if it is no regular file or cannot be read.
std::string read_whole_file(const std::filesystem::path& path, const SourceLocation& where);

// A text file's bytes without their byte order mark. Throws a SceneError at `file` if they are UTF-16.
std::string_view decode_text(std::string_view bytes, const SourceLocation& file);
// read_whole_file, then decode_text.
std::string read_text_file(const std::filesystem::path& path, const SourceLocation& where);

// The regular file that `name` means in `folder`: as it is written, or else as Windows would take it, with backslashes
// for slashes and in any letter case.
std::optional<std::filesystem::path> find_in_folder(const std::filesystem::path& folder, std::string name);

// A file that a mesh or a Lua scene names at `where`: in `folder`, or else, with a warning, in its parent or by its
// last component in `folder`. It is added to `context.files`. Throws a SceneError if it may not be read.
std::optional<std::filesystem::path> find_beside(const std::filesystem::path& folder, const std::string& name,
                                                 const SourceLocation& where, ReadContext& context);

// Adds what a search for `name` has found to `context.files`. Throws a SceneError if it may not be read; where nothing
// was found, that goes for `name` itself, which callers may open later.
void admit_file(const std::optional<std::filesystem::path>& found, const std::string& name,
                const std::function<SourceLocation()>& where, ReadContext& context);

}  // namespace wfrt
