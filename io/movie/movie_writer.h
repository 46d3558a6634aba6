// Writing a movie frame by frame, through the ffmpeg program.
#pragma once

#include <optional>

#include "io/image/output_file.h"
#include "io/image/picture_writer.h"
#include "io/movie/ffmpeg.h"

namespace wfrt {

enum class MovieFormat { mp4, webm, gif };

// By the extension, in any letter case.
std::optional<MovieFormat> movie_format_of(const std::filesystem::path& path);

inline constexpr double default_fps = 25, lowest_fps = 0.01;
// Browsers slow a faster GIF down to 10 frames a second.
constexpr double highest_fps(MovieFormat format) { return format == MovieFormat::gif ? 50 : 1000; }

struct MovieFrame {
  int width = 0, height = 0;
  bool alpha = false;
  std::vector<std::uint8_t> levels;  // sRGB, or sRGB and an alpha that it is not multiplied by; row by row from the top
};

// Until commit() succeeds, the output's name keeps what it had. Every failure is an OutputError.
//
// WebM keeps alpha. GIF keeps it as on or off, and MP4 shows the frames over white. An odd side of an MP4 repeats its
// last row or column, since browsers play no other H.264.
class MovieWriter {
 public:
  // Fails now if the extension or the rate is wrong, if ffmpeg is missing, or if the file cannot be written.
  explicit MovieWriter(const std::filesystem::path& path, double fps = default_fps);

  // Every frame must be of the first one's size, and like it have alpha or none.
  void add(MovieFrame frame);
  // A picture that is added when it is committed. Of `spec` only the size, alpha, curves and dither count.
  std::unique_ptr<PictureWriter> open_frame(const PictureSpec& spec);
  void commit();

 private:
  void check_like_first(const MovieFrame& frame) const;

  OutputFile file_;
  MovieFormat format_;
  double fps_;
  std::filesystem::path program_;
  std::optional<FfmpegProcess> ffmpeg_;  // starts with the first frame
  MovieFrame first_;                     // without its levels
};

}  // namespace wfrt
