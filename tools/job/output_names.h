// Which files a job writes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/job/job.h"

namespace wfrt {

struct PictureName {
  std::filesystem::path path;
  PictureFormat format;
};

// `number` goes before the extension. `own_name` is the one that a Lua scene gives its picture.
PictureName output_file(const Job& job, const std::string& number = "",
                        const std::optional<std::filesystem::path>& own_name = {});
// Empty for the working folder.
std::filesystem::path output_folder(const Job& job);

// The name of a picture about the scene, such as a heat map: the one that the user gave, or else the scene's with a
// suffix.
std::filesystem::path study_picture_name(const Job& job, const std::string& suffix);

// By its extension: .pov, .lua or a mesh's.
bool is_scene_name(const std::filesystem::path& path);
bool is_standard_stream(const std::filesystem::path& path);

// These throw an OutputError.
void check_writable(const std::filesystem::path& path);
// Whole or not at all.
void write_text_file(const std::filesystem::path& path, const std::string& text);

}  // namespace wfrt
