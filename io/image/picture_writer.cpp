// Gathers pieces into bands. The thread that completes a band packs it, so writing overlaps with tracing, and only the
// bands in progress are in memory. Bands have a fixed height, so the order of the pieces never changes a byte.
#include "io/image/picture_writer.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "io/base/files.h"
#include "io/image/image_module.h"
#include "io/image/pixel_encoder.h"

namespace wfrt {
namespace {

// A format's usual extension comes first.
constexpr std::pair<const char*, PictureFormat> picture_extensions[] = {
    {".png", PictureFormat::png},  {".ppm", PictureFormat::ppm},   {".tga", PictureFormat::tga},
    {".bmp", PictureFormat::bmp},  {".jpg", PictureFormat::jpeg},  {".jpeg", PictureFormat::jpeg},
    {".tif", PictureFormat::tiff}, {".tiff", PictureFormat::tiff}, {".exr", PictureFormat::exr},
    {".hdr", PictureFormat::hdr}};

// Drops what the format cannot hold.
PictureSpec as_stored(PictureSpec spec) {
  using enum PictureFormat;
  const PictureFormat format = spec.format;
  spec.grey = spec.grey && (format == png || format == ppm);
  const bool wide = (spec.bits > 8 || spec.grey) && (format == png || format == ppm || format == tiff);
  spec.bits = format == exr || format == hdr ? 32 : wide ? 16 : 8;
  spec.alpha = spec.alpha && format != ppm && format != jpeg && format != hdr;
  spec.dither = spec.dither && spec.bits == 8 && format != jpeg;
  if (!spec.curve.srgb) spec.file_gamma = 0;
  return spec;
}

// A header and the samples as they are: pipelines that ask for PPM do not wait for a module to load.
class PpmFormat : public BandFormat {
 public:
  PpmFormat(const PictureSpec& spec, OutputFile& file) : file_(file), wide_(spec.bits == 16) {
    const std::string header = (spec.grey ? "P5\n" : "P6\n") + std::to_string(spec.width) + " " +
                               std::to_string(spec.height) + (wide_ ? "\n65535\n" : "\n255\n");
    file_.append(header.data(), header.size());
  }
  void pack(Band& band) const override {
    if (wide_) make_big_endian(band);
  }
  void append(const Band& band) override { file_.append(band.bytes.data(), band.bytes.size()); }

 private:
  OutputFile& file_;
  bool wide_;
};

class BandedWriter : public PictureWriter {
 public:
  explicit BandedWriter(const PictureSpec& spec)
      : spec_(spec),
        file_(spec.receiver ? OutputFile(spec.receiver) : OutputFile(spec.path)),
        encoder_(spec),
        slots_((spec.height + band_rows - 1) / band_rows) {
    file_.as_output_error([&] { format_ = open_format(); });
  }

  void put(const Rect& rect, const Pixel* pixels) override {
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > spec_.width || rect.y + rect.height > spec_.height)
      file_.fail("a piece lies outside the picture");
    if (rect.width <= 0 || rect.height <= 0) return;
    const int first = rect.y / band_rows, end = (rect.y + rect.height - 1) / band_rows + 1;
    const auto put_band = [&](int index) { put_in_band(index, rect, pixels); };
    if (std::int64_t{rect.width} * rect.height < parallel_area) {
      for (int index = first; index < end; ++index) put_band(index);
    } else {
      // Isolated, so that a caller's thread takes up no other tile while it waits.
      tbb::this_task_arena::isolate([&] { tbb::parallel_for(first, end, put_band); });
    }
  }

  void commit() override {
    for (int index = next_to_append_; index < std::ssize(slots_); ++index) {
      if (!slots_[index].packed) complete(index);
    }
    if (failure_) std::rethrow_exception(failure_);
    file_.as_output_error([&] { format_->finish(); });
    file_.commit();
  }

 private:
  static constexpr int band_rows = 16;
  static constexpr int parallel_area = 1 << 16;

  struct Slot {
    std::once_flag opened;
    Band band;
    std::atomic<int> filled = 0;  // pixels
    bool packed = false;
  };

  std::unique_ptr<BandFormat> open_format() {
    if (spec_.format == PictureFormat::png) return png_format(spec_, file_);
    if (spec_.format == PictureFormat::jpeg) return jpeg_format(spec_, file_);
    if (spec_.format == PictureFormat::ppm) return std::make_unique<PpmFormat>(spec_, file_);
    return image_module().open_format(
        spec_, extension_of(spec_.format),
        [this](std::size_t offset, const void* bytes, std::size_t count) { file_.write_at(offset, bytes, count); });
  }

  Band& open_band(int index) {
    Band& band = slots_[index].band;
    std::call_once(slots_[index].opened, [&] {
      band.first_row = index * band_rows;
      band.rows = min(band_rows, spec_.height - band.first_row);
      const std::size_t pixel_bytes = encoder_.pixel_bytes();
      band.bytes.resize(pixel_bytes * spec_.width * band.rows);
      if (!spec_.alpha) return;
      const Pixel opaque_black;
      encoder_.encode(&opaque_black, 1, band.bytes.data());
      for (std::size_t done = pixel_bytes; done < band.bytes.size(); done *= 2)
        std::copy_n(band.bytes.data(), min(done, band.bytes.size() - done), &band.bytes[done]);
    });
    return band;
  }

  void put_in_band(int index, const Rect& rect, const Pixel* pixels) {
    Band& band = open_band(index);
    const int top = max(rect.y, band.first_row), bottom = min(rect.y + rect.height, band.first_row + band.rows);
    for (std::int64_t y = top; y < bottom; ++y) {
      encoder_.encode(pixels + (y - rect.y) * rect.width, rect.width,
                      &band.bytes[((y - band.first_row) * spec_.width + rect.x) * encoder_.pixel_bytes()], rect.x, y);
    }
    const int whole = band.rows * spec_.width;
    if ((slots_[index].filled += (bottom - top) * rect.width) == whole) complete(index);
  }

  // One thread at a time appends all the bands that are ready; the others go back to their work.
  void complete(int index) {
    format_->pack(open_band(index));
    std::unique_lock lock(mutex_);
    slots_[index].packed = true;
    if (std::exchange(appending_, true)) return;
    for (; next_to_append_ < std::ssize(slots_) && slots_[next_to_append_].packed; ++next_to_append_) {
      const Band band = std::move(slots_[next_to_append_].band);
      lock.unlock();
      try {
        file_.as_output_error([&] { format_->append(band); });
      } catch (...) {
        failure_ = std::current_exception();
        throw;
      }
      lock.lock();
    }
    appending_ = false;
  }

  PictureSpec spec_;
  OutputFile file_;
  PixelEncoder encoder_;
  std::unique_ptr<BandFormat> format_;
  std::vector<Slot> slots_;
  std::mutex mutex_;  // guards Slot::packed and the next two
  int next_to_append_ = 0;
  bool appending_ = false;
  std::exception_ptr failure_;  // keeps commit() from publishing a picture with a gap
};

}  // namespace

void make_big_endian(Band& band) {
  if constexpr (std::endian::native == std::endian::little) {
    for (std::size_t i = 0; i < band.bytes.size(); i += 2) std::swap(band.bytes[i], band.bytes[i + 1]);
  }
}

std::optional<PictureFormat> picture_format_of(const std::filesystem::path& path) {
  for (const auto& [extension, format] : picture_extensions) {
    if (has_extension(path, extension)) return format;
  }
  return std::nullopt;
}

const char* extension_of(PictureFormat format) {
  return std::find_if(std::begin(picture_extensions), std::end(picture_extensions),
                      [format](const auto& entry) { return entry.second == format; })
      ->first;
}

std::unique_ptr<PictureWriter> open_picture(const PictureSpec& spec) {
  return std::make_unique<BandedWriter>(as_stored(spec));
}

}  // namespace wfrt
