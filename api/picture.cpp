#include <cstring>

#include "api/arguments.h"
#include "api/handles.h"
#include "io/base/c_locale.h"
#include "io/image/pixel_encoder.h"

namespace wfrt::api {
namespace {

std::vector<Pixel> row_of(const Picture& picture, int y) {
  std::vector<Pixel> pixels(picture.width());
  std::memcpy(static_cast<void*>(pixels.data()), &picture.rgba()[4L * y * picture.width()],
              pixels.size() * sizeof(Pixel));
  return pixels;
}

template <class Sample>
std::vector<Sample> encoded(const Picture& picture, OutputCurve curve) {
  const PixelEncoder encoder({.bits = 8 * sizeof(Sample), .alpha = true, .curve = curve});
  std::vector<Sample> samples(picture.rgba().size());
  for (int y = 0; y < picture.height(); ++y) {
    encoder.encode(row_of(picture, y).data(), picture.width(),
                   reinterpret_cast<std::uint8_t*>(&samples[4L * y * picture.width()]));
  }
  return samples;
}

}  // namespace

void write_picture(const Picture& picture, PictureWriter& writer) {
  for (int y = 0; y < picture.height(); ++y) writer.put({0, y, picture.width(), 1}, row_of(picture, y).data());
  writer.commit();
}

int Picture::width() const { return data_->spec.width; }
int Picture::height() const { return data_->spec.height; }
const std::vector<float>& Picture::rgba() const { return data_->rgba; }
const Statistics& Picture::statistics() const { return data_->statistics; }

std::vector<std::uint8_t> Picture::rgba8() const { return encoded<std::uint8_t>(*this, data_->spec.curve); }
std::vector<float> Picture::linear() const { return encoded<float>(*this, data_->spec.curve); }

void Picture::save(const std::filesystem::path& file) const {
  with_public_errors([&] {
    const ThreadLocale locale(c_locale());
    const std::optional<PictureFormat> format = picture_format_of(file);
    if (!format) throw UsageError("the extension of '" + file.string() + "' names no picture format");
    PictureSpec spec = data_->spec;
    spec.path = file;
    spec.format = *format;
    write_picture(*this, *open_picture(spec));
  });
}

}  // namespace wfrt::api
