// All that a command line asks for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/engine/options.h"
#include "io/base/read_context.h"
#include "io/image/picture_writer.h"
#include "tools/job/messages.h"

namespace wfrt {

inline constexpr int max_frame_number = 1'000'000;

struct OutputChoice {
  bool enabled = true;
  std::filesystem::path name;  // empty for the scene's own, "-" for standard output; a folder if it ends with a slash
  bool exact = false;          // from -o, where the name picks the format; after +O the format picks the extension
  bool typed = false;          // the user gave the name, not an INI file
  std::optional<double> fps;   // of a movie
  PictureSpec picture;         // all but its path, size, alpha and curve
};

// POV-Ray's partial render: fractions of the picture below 1, pixels counted from 1 above it.
struct Crop {
  double first_column = 0, last_column = 1, first_row = 0, last_row = 1;
};

struct Animation {
  std::optional<double> clock;  // of a still picture
  std::optional<int> initial_frame, final_frame;
  double initial_clock = 0, final_clock = 1;
  std::optional<double> subset_start, subset_end;  // frames, or below 1 fractions of their count
  int step = 1;
  bool cyclic = false;
  bool resume = false;  // skip the pictures that exist
  // Above 0, the frames are this many still pictures: one of each scene, or with `turntable` views of one scene.
  int stills = 0;
  bool turntable = false;
};

struct Job {
  std::vector<std::filesystem::path> scenes;
  ReadOptions read;
  SceneChanges changes;
  std::vector<UnsupportedFeature> missing;  // options that wfrt lacks
  bool lenient = false;
  std::optional<double> time_limit;  // seconds to read and render one picture

  BackendKind backend = BackendKind::automatic;
  RenderOptions render;  // render_options() adds the size and the four below
  Crop crop;
  AntiAliasing anti_aliasing;
  bool anti_alias = false;
  bool jitter = true;

  OutputChoice output;
  Animation animation;
  MessageOptions messages;
  std::filesystem::path stats;
  bool watch = false;

  std::vector<std::filesystem::path> ini_files;           // those that were read
  std::filesystem::path settings_file;                    // the user's own INI file, which counts as typed
  std::vector<std::pair<std::string, std::string>> keys;  // POV-Ray's keys as they were set, for Create_Ini
  NamedFile create_ini;                                   // a file's name, or a truth value

  // Whether the user gave what stands there, and not a file that may be anyone's.
  bool is_typed(const SourceLocation& where) const { return where.file.empty() || where.file == settings_file; }
};

}  // namespace wfrt
