#include "api/arguments.h"
#include "api/handles.h"
#include "io/movie/movie_writer.h"

namespace wfrt::api {

struct Movie::Data {
  Data(const std::filesystem::path& file, double fps) : writer(file, fps) {}

  MovieWriter writer;
};

Movie::Movie(const std::filesystem::path& file, double fps) {
  const Arguments arguments("Movie::");
  const std::optional<MovieFormat> format = movie_format_of(file);
  if (!format) arguments.fail("file", "the extension .mp4, .webm or .gif", "'" + file.string() + "'");
  arguments.checked("fps", fps, Limits<double>{lowest_fps, highest_fps(*format)});
  data_ = with_public_errors([&] { return std::make_unique<Data>(file, fps); });
}
Movie::Movie(Movie&&) noexcept = default;
Movie& Movie::operator=(Movie&&) noexcept = default;
Movie::~Movie() = default;

void Movie::add(const Picture& picture) {
  with_public_errors([&] { write_picture(picture, *data_->writer.open_frame(picture.data_->spec)); });
}

void Movie::add(const std::uint8_t* levels, int width, int height, int channels) {
  const Arguments arguments("Movie::add: ");
  arguments.checked("width", width, picture_side_limits);
  arguments.checked("height", height, picture_side_limits);
  arguments.checked("channels", channels, Limits<int>{3, 4});
  const std::size_t count = static_cast<std::size_t>(width) * height * channels;
  arguments.check_array("levels", levels, count);
  with_public_errors([&] { data_->writer.add({width, height, channels == 4, {levels, levels + count}}); });
}

void Movie::finish() {
  with_public_errors([&] { data_->writer.commit(); });
}

}  // namespace wfrt::api
