#include "io/image/png_reader.h"

#include <png.h>

#include <bit>

#include "io/image/palette.h"

namespace wfrt {
namespace {

class PngReader {
 public:
  // libpng's error handler must not return; an exception leaves it as its own longjmp would.
  PngReader()
      : png_(png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* what) { throw std::runtime_error(what); },
            [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read(std::FILE* file) {
    std::fseek(file, 0, SEEK_END);
    const std::size_t file_bytes = std::ftell(file);
    std::rewind(file);
    png_init_io(png_, file);
    png_read_info(png_, info_);
    Image image{.width = static_cast<int>(png_get_image_width(png_, info_)),
                .height = static_cast<int>(png_get_image_height(png_, info_)),
                .format = "png"};
    check_image_size(image.width, image.height);
    constexpr std::size_t best_deflate_ratio = 1032;
    if (png_get_rowbytes(png_, info_) * image.height > file_bytes * best_deflate_ratio)
      throw std::runtime_error("the file is too short for the size that it states");
    image.srgb_chunk = png_get_valid(png_, info_, PNG_INFO_sRGB) != 0;
    if (double gamma = 0; png_get_gAMA(png_, info_, &gamma) != 0 && gamma > 0) image.gamma_chunk = 1 / gamma;

    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) {
      png_set_packing(png_);
      image.indices = read_samples<std::uint8_t>(image);
      apply_palette(image);
    } else if (png_set_expand(png_); png_get_bit_depth(png_, info_) == 16) {
      if constexpr (std::endian::native == std::endian::little) png_set_swap(png_);
      image.samples = read_samples<std::uint16_t>(image);
    } else {
      image.samples = read_samples<std::uint8_t>(image);
    }
    return image;
  }

 private:
  template <class Sample>
  std::vector<Sample> read_samples(Image& image) {
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    image.channels = png_get_channels(png_, info_);
    const std::size_t row_size = std::size_t{1} * image.width * image.channels;
    std::vector<Sample> samples(row_size * image.height);
    for (int row = 0; row < passes * image.height; ++row)
      png_read_row(png_, reinterpret_cast<png_bytep>(&samples[row % image.height * row_size]), nullptr);
    return samples;
  }

  void apply_palette(Image& image) const {
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    Palette palette;
    for (int i = 0; i < colour_count; ++i)
      palette.entries[i] = {colours[i].red, colours[i].green, colours[i].blue,
                            i < alpha_count ? alphas[i] : png_byte{255}};
    look_up_palette(image, palette, alpha_count > 0 ? 4 : 3);
  }

  png_structp png_;
  png_infop info_;
};

}  // namespace

Image read_png(std::FILE* file) { return PngReader().read(file); }

}  // namespace wfrt
