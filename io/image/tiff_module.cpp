// wfrt-tiff.so: reads TIFF through libtiff. OpenImageIO 2.4 writes past its buffers on tiled CMYK, misreads 1-bit,
// 64-bit and other rare layouts without a word, and does not give a palette's indices.
#include <tiffio.h>

#include <cmath>
#include <cstring>

#include "io/image/image_module.h"
#include "io/image/palette.h"
#include "io/image/samples.h"

namespace wfrt {
namespace {

template <class T>
T unaligned(const std::uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// A sign, 5 bits of exponent and 10 of fraction.
double half_value(int bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  const double size = std::ldexp(exponent == 0 ? fraction : 1024 + fraction, std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

// The values with their top row first and each row from the left, by the file's Orientation tag.
template <class Value>
void turn_upright(std::vector<Value>& values, int width, int height, int orientation) {
  const bool transposed = orientation >= ORIENTATION_LEFTTOP;
  const int corner = (orientation - 1) % 4;  // of the first pixel, clockwise from the top left
  const std::size_t across = transposed ? height : width, down = transposed ? width : height;
  const std::size_t channels = values.size() / (across * down);
  std::vector<Value> upright(values.size());
  for (std::size_t y = 0; y < down; ++y) {
    for (std::size_t x = 0; x < across; ++x) {
      const std::size_t u = corner == 1 || corner == 2 ? across - 1 - x : x, v = corner >= 2 ? down - 1 - y : y;
      std::copy_n(values.data() + (transposed ? u * width + v : v * width + u) * channels, channels,
                  upright.data() + (y * across + x) * channels);
    }
  }
  values = std::move(upright);
}

class TiffReader {
 public:
  explicit TiffReader(const std::filesystem::path& path) {
    const auto keep = [](TIFF*, void* text, const char*, const char* format, va_list arguments) {
      char message[256];
      std::vsnprintf(message, sizeof message, format, arguments);
      if (text != nullptr) *static_cast<std::string*>(text) = message;
      return 1;
    };
    TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep, nullptr);
    tiff_ = TIFFOpenExt(path.c_str(), "rm", options);  // not mapped, since the file may shrink meanwhile
    TIFFOpenOptionsFree(options);
    check(tiff_ != nullptr);
  }
  TiffReader(const TiffReader&) = delete;
  ~TiffReader() { TIFFClose(tiff_); }

  Image read() {
    const auto width = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), height = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    check_image_size(width, height);
    if ((field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0)
      throw std::runtime_error("its first image is only a preview, as in a camera's raw file");
    image_ = {.width = static_cast<int>(width), .height = static_cast<int>(height), .format = "tiff"};
    bits_ = field(TIFFTAG_BITSPERSAMPLE);
    stored_channels_ = field(TIFFTAG_SAMPLESPERPIXEL);
    sample_format_ = field(TIFFTAG_SAMPLEFORMAT);
    const int orientation = field(TIFFTAG_ORIENTATION);
    switch (
        field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, stored_channels_ < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)) {
      case PHOTOMETRIC_MINISBLACK: read_colours(1, false); break;
      case PHOTOMETRIC_MINISWHITE: read_colours(1, true); break;
      case PHOTOMETRIC_RGB: read_colours(3, false); break;
      case PHOTOMETRIC_SEPARATED: read_colours(4, true); break;
      case PHOTOMETRIC_PALETTE: read_with_palette(); break;
      default: read_converted(orientation);
    }
    if (orientation != ORIENTATION_TOPLEFT) {
      const auto turn = [&](auto& values) { turn_upright(values, image_.width, image_.height, orientation); };
      std::visit(turn, image_.samples);
      turn(image_.indices);
      if (orientation >= ORIENTATION_LEFTTOP) std::swap(image_.width, image_.height);
    }
    return std::move(image_);
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) throw std::runtime_error(error_.empty() ? "the file is broken" : error_);
  }

  template <class T = std::uint16_t>
  T field(ttag_t tag, T value = 0) const {
    TIFFGetFieldDefaulted(tiff_, tag, &value);
    return value;
  }

  // A row's sample, as a share of white. libtiff has put those of whole bytes into the host's order.
  double level(const std::uint8_t* row, std::size_t index) const {
    const std::uint8_t* const bytes = row + index * bits_ / 8;
    if (bits_ == 64) return unaligned<double>(bytes);
    if (sample_format_ == SAMPLEFORMAT_IEEEFP)
      return bits_ == 32 ? unaligned<float>(bytes) : half_value(unaligned<std::uint16_t>(bytes));
    const double value = bits_ == 32   ? unaligned<std::uint32_t>(bytes)
                         : bits_ == 16 ? unaligned<std::uint16_t>(bytes)
                                       : packed_field(row, index * bits_, bits_);
    const auto range = static_cast<double>(std::uint64_t{1} << bits_);
    if (sample_format_ != SAMPLEFORMAT_INT) return value / (range - 1);
    return (value < range / 2 ? value : value - range) / (range / 2 - 1);
  }

  // Gives the first `channels` samples of each pixel, from strips or tiles, with a pixel's channels together or in
  // planes. The rows grow as they decode, whatever size the header claims.
  template <class Sample, class Unpack>
  std::vector<Sample> read_blocks(std::size_t channels, Unpack unpack) {
    const bool tiled = TIFFIsTiled(tiff_) != 0, planar = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t width = image_.width, height = image_.height;
    const std::size_t block_width = tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::size_t block_height = field<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    check_image_size(block_width, tiled ? block_height : std::min(block_height, height));
    const std::size_t step = planar ? 1 : stored_channels_, row_bytes = (block_width * step * bits_ + 7) / 8;
    const tmsize_t block_bytes = tiled ? TIFFTileSize(tiff_) : TIFFStripSize(tiff_);
    const std::unique_ptr<std::uint8_t, void (*)(void*)> block(static_cast<std::uint8_t*>(std::calloc(block_bytes, 1)),
                                                               std::free);
    check(block_bytes > 0 && block);

    std::vector<Sample> samples;
    const auto read_block = [&](std::size_t left, std::size_t top, std::size_t plane) {
      const std::size_t rows = std::min(block_height, height - top), columns = std::min(block_width, width - left);
      const tmsize_t size = tiled ? TIFFReadTile(tiff_, block.get(), left, top, 0, plane)
                                  : TIFFReadEncodedStrip(tiff_, TIFFComputeStrip(tiff_, top, plane), block.get(), -1);
      check(size >= static_cast<tmsize_t>(rows * row_bytes));
      samples.resize((top + rows) * width * channels);
      for (std::size_t y = 0; y < rows; ++y) {
        Sample* out = &samples[((top + y) * width + left) * channels + plane];
        for (std::size_t x = 0; x < columns; ++x, out += channels) {
          for (std::size_t i = 0; i < std::min(step, channels); ++i)
            out[i] = unpack(block.get() + y * row_bytes, x * step + i);
        }
      }
    };
    for (std::size_t top = 0; top < height; top += block_height) {
      for (std::size_t left = 0; left < width; left += block_width) {
        for (std::size_t plane = 0; plane < (planar ? channels : 1); ++plane) read_block(left, top, plane);
      }
    }
    return samples;
  }

  template <class Sample>
  void read_samples(int inverted_channels) {
    const bool as_stored = std::is_integral_v<Sample> && bits_ == 8 * sizeof(Sample);
    auto samples = read_blocks<Sample>(image_.channels, [&](const std::uint8_t* row, std::size_t index) {
      return as_stored ? unaligned<Sample>(row + index * sizeof(Sample)) : nearest_sample<Sample>(level(row, index));
    });
    for (int channel = 0; channel < inverted_channels; ++channel) {
      for (std::size_t i = channel; i < samples.size(); i += image_.channels)
        samples[i] = full_sample<Sample> - samples[i];
    }
    image_.samples = std::move(samples);
  }

  // Grey, RGB or CMYK. With `inverted`, 0 is white.
  void read_colours(int colours, bool inverted) {
    const bool whole = sample_format_ == SAMPLEFORMAT_UINT || sample_format_ == SAMPLEFORMAT_VOID;
    const bool known = whole ? bits_ <= 16 || bits_ == 32
                       : sample_format_ == SAMPLEFORMAT_INT
                           ? bits_ == 8 || bits_ == 16 || bits_ == 32
                           : sample_format_ == SAMPLEFORMAT_IEEEFP && (bits_ == 16 || bits_ == 32 || bits_ == 64);
    if (!known || stored_channels_ < colours || (colours == 4 && field(TIFFTAG_INKSET) == INKSET_MULTIINK)) {
      throw std::runtime_error("a TIFF with " + std::to_string(stored_channels_) + " such samples of " +
                               std::to_string(bits_) + " bits is not supported");
    }
    std::uint16_t extras = 0, *meanings = nullptr;
    TIFFGetField(tiff_, TIFFTAG_EXTRASAMPLES, &extras, &meanings);
    const int meaning = extras > 0 ? meanings[0] : EXTRASAMPLE_UNSPECIFIED;
    // As in POV-Ray, a fourth channel of no stated meaning is alpha.
    const bool alpha = stored_channels_ > colours && (meaning != EXTRASAMPLE_UNSPECIFIED || colours == 3);
    image_.channels = colours + int{alpha};

    const int inverted_channels = inverted ? colours : 0;
    if (!whole || bits_ > 16) {
      read_samples<float>(inverted_channels);
    } else if (bits_ > 8) {
      read_samples<std::uint16_t>(inverted_channels);
    } else {
      read_samples<std::uint8_t>(inverted_channels);
    }
    if (colours == 4) mix_inks(image_);
    if (alpha && meaning != EXTRASAMPLE_UNASSALPHA) divide_by_alpha(image_);
  }

  void read_with_palette() {
    if (bits_ > 8 || stored_channels_ > 1)
      throw std::runtime_error("a palette with more than 256 colours or further channels is not supported");
    std::uint16_t* map[3] = {};
    check(TIFFGetField(tiff_, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]) != 0);
    const int count = 1 << bits_;
    // Entries have 16 bits, but some writers fill only the low byte.
    int highest = 0;
    for (const std::uint16_t* levels : map) highest = std::max<int>(highest, *std::max_element(levels, levels + count));
    Palette palette;
    for (int i = 0; i < count; ++i) {
      for (int channel = 0; channel < 3; ++channel)
        palette.entries[i][channel] = map[channel][i] >> (highest > 255 ? 8 : 0);
    }
    image_.indices = read_blocks<std::uint8_t>(
        1, [this](const std::uint8_t* row, std::size_t index) { return packed_field(row, index * bits_, bits_); });
    look_up_palette(image_, palette, 3);
  }

  // YCbCr, Lab and the like, which libtiff turns into 8-bit RGB.
  void read_converted(int orientation) {
    const std::size_t count = std::size_t{1} * image_.width * image_.height;
    const auto pixels = std::make_unique_for_overwrite<std::uint32_t[]>(count);
    check(TIFFReadRGBAImageOriented(tiff_, image_.width, image_.height, pixels.get(), orientation, 1) != 0);
    std::vector<std::uint8_t> samples(3 * count);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = pixels[i / 3] >> 8 * (i % 3);
    image_.channels = 3;
    image_.samples = std::move(samples);
  }

  std::string error_;  // libtiff's latest
  TIFF* tiff_ = nullptr;
  Image image_;
  int bits_ = 0, stored_channels_ = 0, sample_format_ = 0;
};

Image read_tiff(const std::filesystem::path& path) { return TiffReader(path).read(); }

}  // namespace
}  // namespace wfrt

extern "C" const wfrt::TiffModule wfrt_module{wfrt::read_tiff};
