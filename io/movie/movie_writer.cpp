#include "io/movie/movie_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "io/base/files.h"
#include "io/image/pixel_encoder.h"

namespace wfrt {
namespace {

std::size_t channels_of(const MovieFrame& frame) { return frame.alpha ? 4 : 3; }

// Mixes the levels as a browser does for a picture on a white page. Alpha stays.
void lay_over_white(MovieFrame& frame) {
  for (auto pixel = frame.levels.begin(); pixel != frame.levels.end(); pixel += 4) {
    for (int channel = 0; channel < 3; ++channel)
      pixel[channel] = 255 - ((255 - pixel[channel]) * pixel[3] + 127) / 255;
  }
}

MovieFrame with_even_sides(MovieFrame frame) {
  if (frame.width % 2 == 0 && frame.height % 2 == 0) return frame;
  MovieFrame even{frame.width + frame.width % 2, frame.height + frame.height % 2, frame.alpha};
  const std::size_t pixel = channels_of(frame), row = pixel * frame.width;
  even.levels.reserve(pixel * even.width * even.height);
  for (int y = 0; y < even.height; ++y) {
    const std::uint8_t* const end = frame.levels.data() + row * min(y + 1, frame.height);
    even.levels.insert(even.levels.end(), end - row, end);
    even.levels.insert(even.levels.end(), end - pixel * (frame.width % 2), end);
  }
  return even;
}

std::string encoder_options(MovieFormat format, bool alpha) {
  // Without the tags, players guess the matrix from the size, and take the curve for television's.
  const std::string yuv =
      "-vf scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp "
      "-colorspace bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1 ";
  if (format == MovieFormat::mp4) return yuv + "-pix_fmt yuv420p -c:v libx264 -crf 18 -movflags +faststart -f mp4";
  if (format == MovieFormat::webm)
    return yuv + (alpha ? "-pix_fmt yuva420p" : "-pix_fmt yuv420p") +
           " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
  // A palette for each frame, since ffmpeg would hold all frames in memory to make a common one. Where alpha
  // changes, its way of storing only the differences between frames loses pixels.
  return std::string("-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1 -loop 0 ") +
         (alpha ? "-gifflags 0 -f gif" : "-f gif");
}

// No name of the user's is among them: ffmpeg writes to its standard output, which it opens as a file so as to seek.
std::vector<std::string> ffmpeg_arguments(MovieFormat format, double fps, const MovieFrame& frame) {
  std::istringstream words(fmt::format(
      "-loglevel error -xerror -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 {} "
      "-y file:/dev/stdout",
      frame.alpha ? "rgba" : "rgb24", frame.width, frame.height, fps, encoder_options(format, frame.alpha)));
  return {std::istream_iterator<std::string>(words), {}};
}

PictureSpec as_movie_levels(PictureSpec spec) {
  spec.bits = 8;
  spec.grey = false;
  return spec;
}

class FrameWriter : public PictureWriter {
 public:
  FrameWriter(MovieWriter& movie, const PictureSpec& spec)
      : movie_(movie), encoder_(as_movie_levels(spec)), frame_{spec.width, spec.height, spec.alpha} {
    frame_.levels.resize(channels_of(frame_) * spec.width * spec.height);
    for (std::size_t i = 3; spec.alpha && i < frame_.levels.size(); i += 4) frame_.levels[i] = 255;
  }

  void put(const Rect& rect, const Pixel* pixels) override {
    for (std::int64_t row = 0; row < rect.height; ++row) {
      const std::int64_t y = rect.y + row;
      encoder_.encode(pixels + row * rect.width, rect.width,
                      &frame_.levels[(y * frame_.width + rect.x) * channels_of(frame_)], rect.x, y);
    }
  }
  void commit() override { movie_.add(std::move(frame_)); }

 private:
  MovieWriter& movie_;
  PixelEncoder encoder_;
  MovieFrame frame_;
};

}  // namespace

std::optional<MovieFormat> movie_format_of(const std::filesystem::path& path) {
  if (has_extension(path, ".mp4")) return MovieFormat::mp4;
  if (has_extension(path, ".webm")) return MovieFormat::webm;
  if (has_extension(path, ".gif")) return MovieFormat::gif;
  return std::nullopt;
}

MovieWriter::MovieWriter(const std::filesystem::path& path, double fps)
    : file_(path), fps_(fps), program_(find_ffmpeg()) {
  const std::optional<MovieFormat> format = movie_format_of(path);
  if (!format) file_.fail("a movie's name ends with .mp4, .webm or .gif");
  format_ = *format;
  if (!(fps >= lowest_fps && fps <= highest_fps(format_)))
    file_.fail(fmt::format("it can have from {} to {} frames a second, not {}", lowest_fps, highest_fps(format_), fps));
  if (program_.empty()) file_.fail("a movie needs the program ffmpeg, which is not on the PATH; install it");
}

void MovieWriter::check_like_first(const MovieFrame& frame) const {
  if (!ffmpeg_) return;
  if (frame.width != first_.width || frame.height != first_.height)
    file_.fail(fmt::format("a frame has {}x{} pixels, but the first has {}x{}", frame.width, frame.height, first_.width,
                           first_.height));
  if (frame.alpha != first_.alpha) file_.fail("some frames have alpha, and some have none");
}

void MovieWriter::add(MovieFrame frame) {
  if (frame.width <= 0 || frame.height <= 0 || frame.levels.size() != channels_of(frame) * frame.width * frame.height)
    file_.fail("a frame is empty, or its levels do not match its size");
  check_like_first(frame);
  first_ = {frame.width, frame.height, frame.alpha};
  if (frame.alpha && format_ != MovieFormat::webm) lay_over_white(frame);
  if (format_ == MovieFormat::mp4) frame = with_even_sides(std::move(frame));
  file_.as_output_error([&] {
    if (!ffmpeg_) ffmpeg_.emplace(program_, ffmpeg_arguments(format_, fps_, frame), file_.lend_spool());
    ffmpeg_->send(frame.levels);
  });
}

std::unique_ptr<PictureWriter> MovieWriter::open_frame(const PictureSpec& spec) {
  check_like_first({spec.width, spec.height, spec.alpha});
  return std::make_unique<FrameWriter>(*this, spec);
}

void MovieWriter::commit() {
  if (!ffmpeg_) file_.fail("the movie has no frames");
  file_.as_output_error([&] { ffmpeg_->finish(); });
  file_.take_back_spool();
  file_.commit();
}

}  // namespace wfrt
