#include <cstring>

#include "api/arguments.h"
#include "api/handles.h"
#include "io/base/c_locale.h"
#include "io/image/pixel_encoder.h"

namespace wfrt::api {

std::vector<Pixel> Picture::Data::row(int y) const {
  std::vector<Pixel> pixels(spec.width);
  std::memcpy(static_cast<void*>(pixels.data()), &rgba[4L * y * spec.width], pixels.size() * sizeof(Pixel));
  return pixels;
}

int Picture::width() const { return data_->spec.width; }
int Picture::height() const { return data_->spec.height; }
const std::vector<float>& Picture::rgba() const { return data_->rgba; }
const Statistics& Picture::statistics() const { return data_->statistics; }

std::vector<std::uint8_t> Picture::rgba8() const {
  const PixelEncoder encoder({.alpha = true, .curve = data_->spec.curve});
  std::vector<std::uint8_t> levels(data_->rgba.size());
  for (int y = 0; y < height(); ++y) encoder.encode(data_->row(y).data(), width(), &levels[4L * y * width()]);
  return levels;
}

void Picture::save(const std::filesystem::path& file) const {
  with_public_errors([&] {
    const ThreadLocale locale(c_locale());
    const std::optional<PictureFormat> format = picture_format_of(file);
    if (!format) throw UsageError("the extension of '" + file.string() + "' names no picture format");
    PictureSpec spec = data_->spec;
    spec.path = file;
    spec.format = *format;
    const auto writer = open_picture(spec);
    for (int y = 0; y < height(); ++y) writer->put({0, y, width(), 1}, data_->row(y).data());
    writer->commit();
  });
}

}  // namespace wfrt::api
