// Where a scene's files are sought.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "io/base/read_context.h"

namespace wfrt::pov {

// Where POV-Ray's standard include files lie, below a prefix such as /usr.
inline constexpr const char* standard_include_folder = "share/povray-3.7/include";

class FileSearch {
 public:
  // Adds the system's folders to those that the options trust.
  FileSearch(const std::filesystem::path& scene, ReadOptions& options);

  // Exact names win in any folder; only then is the letter case ignored.
  std::optional<std::filesystem::path> find(const std::string& name,
                                            std::initializer_list<std::string_view> extensions) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

// A name from Windows with slashes for its backslashes, also for those that a string took for escapes ("maps\new").
std::filesystem::path portable_path(const std::string& name);

}  // namespace wfrt::pov
