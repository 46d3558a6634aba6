#include "tools/output_names.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace wfrt {
namespace {

[[noreturn]] void refuse_output(const std::filesystem::path& path, int reason) {
  throw OutputError(fmt::format("cannot write '{}': {}", path.string(), std::strerror(reason)));
}

}  // namespace

OutputFile output_file(const Job& job, const std::string& number,
                       const std::optional<std::filesystem::path>& own_name) {
  const OutputChoice& choice = job.output;
  if (choice.name == "-") return {"-", choice.picture.format};

  OutputFile file{choice.name, choice.picture.format};
  bool exact = choice.exact;
  if (!choice.name.has_filename()) {
    const std::filesystem::path scene = job.scenes.empty() || job.scenes[0] == "-" ? "stdin" : job.scenes[0];
    const auto own =
        own_name.value_or(std::filesystem::path(scene).replace_extension(extension_of(choice.picture.format)));
    file.path = choice.name.empty() ? own : choice.name / own.filename();
    exact = true;
  }
  const std::optional<PictureFormat> named = picture_format_of(file.path);
  if (exact && named)
    file.format = *named;
  else if (file.path.extension() != extension_of(file.format))
    file.path += extension_of(file.format);
  file.path.replace_filename(file.path.stem().string() + number + file.path.extension().string());
  return file;
}

std::filesystem::path output_folder(const Job& job) { return output_file(job).path.parent_path(); }

void check_writable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) refuse_output(path, EISDIR);
  const std::filesystem::path subject = exists(path, ignored) ? path : path.parent_path() / ".";
  if (access(subject.c_str(), W_OK) != 0) refuse_output(path, errno);
}

void write_text_file(const std::filesystem::path& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush)) refuse_output(path, errno);
}

}  // namespace wfrt
