// BMP is not left to OpenImageIO, which in version 2.4 refuses most run-length files, takes no notice of the masks of
// 32-bit ones, and does not give a palette's indices.
#include "io/image/bmp_reader.h"

#include <bit>

#include "io/image/palette.h"
#include "io/image/samples.h"

namespace wfrt {
namespace {

class BmpReader {
 public:
  explicit BmpReader(std::FILE* file) : file_(file) {}

  Image read() {
    read_header();
    if (bits_ <= 8) {
      const Palette palette = read_palette();
      image_.indices = has_runs() ? read_runs() : read_rows(1, &BmpReader::unpack_index);
      look_up_palette(image_, palette, 3);
    } else {
      read_masks();
      image_.channels = masks_[3] != 0 ? 4 : 3;
      image_.samples = read_rows(image_.channels, &BmpReader::unpack_colour);
      if (image_.has_alpha() && compression_ == none) drop_padding_alpha(image_);
    }
    return std::move(image_);
  }

 private:
  enum Compression { none = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };
  static constexpr std::uint32_t file_header_size = 14;
  // The sizes of the second header: OS/2's first, Windows' first, and the first that has an alpha mask.
  static constexpr std::uint32_t core_header = 12, info_header = 40, alpha_header = 56;

  [[noreturn]] static void fail_short() { throw std::runtime_error("the file ends too early"); }
  void seek(long offset) const { std::fseek(file_, offset, SEEK_SET); }
  bool has_runs() const { return compression_ == rle8 || compression_ == rle4; }

  // Little-endian.
  std::uint32_t number(int bytes) const {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes; ++i) {
      const int byte = getc_unlocked(file_);
      if (byte == EOF) fail_short();
      value |= static_cast<std::uint32_t>(byte) << 8 * i;
    }
    return value;
  }

  void read_header() {
    seek(file_header_size - 4);
    pixels_offset_ = number(4);
    header_size_ = number(4);
    const int side_bytes = header_size_ == core_header ? 2 : 4;
    const std::int64_t width = static_cast<std::int32_t>(number(side_bytes));
    const std::int64_t height = static_cast<std::int32_t>(number(side_bytes));
    check_image_size(width, std::abs(height));
    image_ = {.width = static_cast<int>(width), .height = static_cast<int>(std::abs(height)), .format = "bmp"};
    top_down_ = height < 0;
    number(2);  // planes
    bits_ = static_cast<int>(number(2));
    if (header_size_ >= info_header) compression_ = number(4);

    const bool masked = compression_ == bit_fields || compression_ == alpha_bit_fields;
    const bool known = (compression_ == none && (bits_ == 24 || (bits_ <= 32 && std::has_single_bit(0U + bits_)))) ||
                       (compression_ == rle8 && bits_ == 8) || (compression_ == rle4 && bits_ == 4) ||
                       (masked && (bits_ == 16 || bits_ == 32));
    if (!known) {
      throw std::runtime_error("a BMP of " + std::to_string(bits_) + " bits with the compression " +
                               std::to_string(compression_) + " is not supported");
    }
  }

  // It fills the room before the pixels. The header's count of colours is often wrong.
  Palette read_palette() const {
    const long start = long{file_header_size} + header_size_;
    const int entry_size = header_size_ == core_header ? 3 : 4;
    const long count = std::min((pixels_offset_ - start) / entry_size, 1L << bits_);
    if (count < 1) throw std::runtime_error("the file lacks its palette");
    seek(start);
    Palette palette;
    for (long i = 0; i < count; ++i) {
      const std::uint32_t entry = number(entry_size);
      for (int channel = 0; channel < 3; ++channel) palette.entries[i][channel] = entry >> 8 * (2 - channel);
    }
    return palette;
  }

  void read_masks() {
    if (compression_ != none) {
      seek(file_header_size + info_header);
      const int count = compression_ == alpha_bit_fields || header_size_ >= alpha_header ? 4 : 3;
      for (int i = 0; i < count; ++i) masks_[i] = number(4);
    } else if (bits_ == 16) {
      masks_ = {0x7C00, 0x3E0, 0x1F};
    } else {
      masks_ = {0xFF0000, 0xFF00, 0xFF, bits_ == 32 ? 0xFF000000 : 0};
    }
    if ((masks_[0] | masks_[1] | masks_[2]) == 0) throw std::runtime_error("its colour masks are empty");
  }

  void unpack_index(const std::uint8_t* row, std::size_t x, std::uint8_t* out) const {
    *out = packed_field(row, x * bits_, bits_);
  }

  void unpack_colour(const std::uint8_t* row, std::size_t x, std::uint8_t* out) const {
    std::uint32_t pixel = 0;
    for (int i = bits_ / 8 - 1; i >= 0; --i) pixel = pixel << 8 | row[x * (bits_ / 8) + i];
    for (int i = 0; i < image_.channels; ++i)
      out[i] = masks_[i] == 0 ? 0 : nearest_sample<std::uint8_t>(static_cast<double>(pixel & masks_[i]) / masks_[i]);
  }

  std::size_t row_start(int stored_row) const {
    return std::size_t{1} * image_.width * (top_down_ ? stored_row : image_.height - 1 - stored_row);
  }

  // Stored rows are padded to whole words of 32 bits, though some writers leave that out after the last.
  template <class Unpack>
  std::vector<std::uint8_t> read_rows(int channels, Unpack unpack) const {
    const long row_bits = long{image_.width} * bits_, stride = (row_bits + 31) / 32 * 4, used = (row_bits + 7) / 8;
    std::fseek(file_, 0, SEEK_END);
    if (std::ftell(file_) < pixels_offset_ + stride * (image_.height - 1) + used) fail_short();
    seek(pixels_offset_);
    std::vector<std::uint8_t> row(stride), values(std::size_t{1} * image_.width * image_.height * channels);
    for (int y = 0; y < image_.height; ++y) {
      if (std::fread(row.data(), 1, stride, file_) < static_cast<std::size_t>(used)) fail_short();
      for (int x = 0; x < image_.width; ++x) (this->*unpack)(row.data(), x, &values[(row_start(y) + x) * channels]);
    }
    return values;
  }

  // Pairs of a count and a byte of indices to repeat. After a count of 0 comes an escape, or a count of literal
  // indices. Pixels that the file skips have the index 0.
  std::vector<std::uint8_t> read_runs() const {
    enum Escape { end_of_row, end_of_image, skip };
    seek(pixels_offset_);
    std::vector<std::uint8_t> indices(std::size_t{1} * image_.width * image_.height);
    std::int64_t x = 0;
    int y = 0;
    const auto put = [&](std::uint8_t byte, std::uint32_t nth) {
      if (x < image_.width) indices[row_start(y) + x++] = packed_field(&byte, nth * bits_ % 8, bits_);
    };
    while (y < image_.height && !(y == image_.height - 1 && x >= image_.width)) {
      const std::uint32_t count = number(1), second = number(1);
      if (count > 0) {
        for (std::uint32_t i = 0; i < count; ++i) put(second, i);
      } else if (second == end_of_row) {
        x = 0;
        ++y;
      } else if (second == end_of_image) {
        break;
      } else if (second == skip) {
        x += number(1);
        y += static_cast<int>(number(1));
      } else {
        for (std::uint32_t i = 0, byte = 0; i < second; ++i) {
          if (i * bits_ % 8 == 0) byte = number(1);
          put(byte, i);
        }
        number(static_cast<int>((second * bits_ + 7) / 8 % 2));  // pads the bytes to an even count
      }
    }
    return indices;
  }

  std::FILE* file_;
  Image image_;
  long pixels_offset_ = 0;
  std::uint32_t header_size_ = 0, compression_ = none;
  int bits_ = 0;
  bool top_down_ = false;
  std::array<std::uint32_t, 4> masks_{};  // of red, green, blue and alpha in a pixel
};

}  // namespace

Image read_bmp(std::FILE* file) { return BmpReader(file).read(); }

}  // namespace wfrt
