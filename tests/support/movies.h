// Reads movies back, with ffmpeg's own programs.
#pragma once

#include <gmock/gmock.h>

#include <vector>

#include "tests/support/scratch_folder.h"

namespace wfrt {

struct DecodedMovie {
  int width = 0, height = 0;
  std::string rate;  // as "25/1"
  std::string rgba;  // of all frames

  int frames() const { return static_cast<int>(rgba.size()) / (4 * width * height); }
  std::vector<int> at(int frame, int x, int y) const {
    std::vector<int> levels;
    for (const unsigned char level : rgba.substr(4L * ((frame * height + y) * width + x), 4)) levels.push_back(level);
    return levels;
  }
};

inline DecodedMovie decoded_movie(const std::filesystem::path& path) {
  const ScratchFolder folder;
  copy_file(path, folder / "movie");
  // ffmpeg's own VP9 decoder drops alpha.
  const std::string decoder = path.extension() == ".webm" ? "-c:v libvpx-vp9" : "";
  const std::string script =
      "cd " + folder.path().string() +
      " && ffprobe -v error -show_entries stream=width,height,r_frame_rate -of default=nw=1:nk=1 movie >facts"
      " && ffmpeg -nostdin -v error " +
      decoder + " -i movie -vsync passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba levels";
  if (std::system(script.c_str()) != 0) throw std::runtime_error("cannot decode " + path.string());
  DecodedMovie movie{.rgba = folder.read("levels")};
  std::istringstream(folder.read("facts")) >> movie.width >> movie.height >> movie.rate;
  return movie;
}

// Allows for the codecs' loss.
inline auto shows_levels(int red, int green, int blue, int alpha = 255) {
  const auto near = [](int level) { return testing::AllOf(testing::Ge(level - 4), testing::Le(level + 4)); };
  return testing::ElementsAre(near(red), near(green), near(blue), near(alpha));
}

}  // namespace wfrt
