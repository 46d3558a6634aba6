// Which files a job writes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/job.h"

namespace wfrt {

struct OutputFile {
  std::filesystem::path path;
  PictureFormat format;
};

// `number` goes before the extension. `own_name` is the one that a Lua scene gives its picture.
OutputFile output_file(const Job& job, const std::string& number = "",
                       const std::optional<std::filesystem::path>& own_name = {});
// Empty for the working folder.
std::filesystem::path output_folder(const Job& job);

// These throw an OutputError.
void check_writable(const std::filesystem::path& path);
void write_text_file(const std::filesystem::path& path, const std::string& text);

}  // namespace wfrt
