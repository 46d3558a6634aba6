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
// The picture of a frame, or the movie that it goes into.
PictureName frame_file(const Job& job, int frame, const std::optional<std::filesystem::path>& own_name = {});
bool writes_movie(const Job& job);
// Whether there are several, and no name that their pictures could share.
bool scenes_name_their_pictures(const Job& job);
// Empty for the working folder.
std::filesystem::path output_folder(const Job& job);

// The name of a picture about the scene, such as a heat map: the one that the user gave, or else the scene's with a
// suffix.
std::filesystem::path study_picture_name(const Job& job, const std::string& suffix);

// By its extension: a mesh's or glTF's; and those, .pov or .lua.
bool is_model_name(const std::filesystem::path& path);
bool is_scene_name(const std::filesystem::path& path);
bool is_standard_stream(const std::filesystem::path& path);

// These throw an OutputError.
void check_writable(const std::filesystem::path& path);
// Whole or not at all.
void write_text_file(const std::filesystem::path& path, const std::string& text);

}  // namespace wfrt
