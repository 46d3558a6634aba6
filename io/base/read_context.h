// The options and the results that the readers of all scene formats share.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/scene.h"
#include "io/base/error.h"
#include "io/base/file_access.h"

namespace wfrt {

enum class Dialect { povray, cpe473, cs488_old, cs488_new };

// The values behind POV-Ray's clock and frame identifiers.
struct Clock {
  bool on = false;
  double value = 0, delta = 0, initial = 0, final = 0;
  int frame = 0, initial_frame = 0, final_frame = 0;
};

struct ReadOptions {
  std::optional<ShadowRule> shadows;  // for load_scene; accelerators depend on it
  std::optional<Dialect> dialect;
  std::vector<std::filesystem::path> library_paths;
  std::vector<std::filesystem::path> include_headers;         // read before the scene: POV-Ray's +HI
  std::vector<std::pair<std::string, std::string>> declares;  // a name and the text of its value
  std::optional<double> version;                              // POV-Ray's +MV
  Clock clock;
  std::optional<double> point_radius;  // of the spheres of a point cloud
  std::optional<int> width, height;    // where the command line gives them
  bool one_picture = false;            // the command line names the output or its size: only the last gr.render counts
  bool quick_colours = false;          // POV-Ray's +Q5 and below
  FileAccess access;                   // reading a scene adds its folder
  bool may_write_beside_scene = true;  // false if an INI file, not the user, chose the scene's folder
  std::optional<std::chrono::steady_clock::time_point> deadline;
  const std::atomic<bool>* cancel = nullptr;  // once true, it ends the read as the deadline would

  bool may_expire() const { return deadline || cancel != nullptr; }
  bool expired() const {
    return (cancel != nullptr && *cancel) || (deadline && std::chrono::steady_clock::now() > *deadline);
  }
  void admit_folder_of(const std::filesystem::path& scene) {
    if (may_write_beside_scene)
      access.allow_writing(scene.parent_path());
    else
      access.trust(scene.parent_path());
  }
};

// One picture that a file asks for. Only Lua scenes name their output and its size.
struct RenderRequest {
  Scene scene;
  std::optional<std::filesystem::path> output;
  std::optional<int> width, height;
};

// The options of a read, and its record of the files that it touched. `files` is filled even if the read fails.
struct ReadContext {
  ReadOptions options;
  Diagnostics diagnostics;
  std::vector<std::filesystem::path> files;    // every file that was read
  std::vector<std::filesystem::path> written;  // every file that the scene opened for writing
  std::set<std::filesystem::path> tested;      // every file that file_exists found
  std::set<std::string> guessed_names;         // those found in another place than they say, so that each warns once
  bool used_size = false;                      // the scene depends on the picture's width or height
  // Hears each file name that a scene gives, before the file is sought. It may wait for a picture still being rendered.
  std::function<void(const std::filesystem::path&)> before_seeking = [](const std::filesystem::path&) {};
  // Hears of each file that the scene is about to open for writing. It may throw to forbid that.
  std::function<void(const std::filesystem::path&, bool append, const SourceLocation&)> before_writing;
  // Hears that the scene is about to use the picture's size. It may throw to stop the read.
  std::function<void()> before_using_size;

  void use_size() {
    used_size = true;
    if (before_using_size) before_using_size();
  }
};

}  // namespace wfrt
