#include "io/image/jpeg_reader.h"

#include "io/image/jpeg_errors.h"
#include "io/image/samples.h"

namespace wfrt {
namespace {

// libjpeg only warns where it makes up the pixels that a damaged file lacks.
void refuse_lost_pixels(j_common_ptr codec, int level) {
  if (level >= 0) return;  // a trace message
  const auto& jpeg = *reinterpret_cast<j_decompress_ptr>(codec);
  const int code = codec->err->msg_code;
  // A file of one Huffman-coded scan gets a second warning if it lacks more than its end marker.
  const bool one_scan = jpeg.progressive_mode == 0 && jpeg.arith_code == 0 && jpeg.comps_in_scan == jpeg.num_components;
  const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                        code == JWRN_NOT_SEQUENTIAL || (code == JWRN_JPEG_EOF && one_scan);
  if (!harmless) throw_jpeg_error(codec);
}

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = throwing_errors(errors_);
    errors_.emit_message = refuse_lost_pixels;
    jpeg_create_decompress(&jpeg_);
  }
  JpegReader(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Image read(std::FILE* file) {
    jpeg_stdio_src(&jpeg_, file);
    jpeg_read_header(&jpeg_, TRUE);
    check_image_size(jpeg_.image_width, jpeg_.image_height);
    if (jpeg_.out_color_space == JCS_UNKNOWN) throw std::runtime_error("its channels are not grey, RGB or CMYK");
    jpeg_start_decompress(&jpeg_);
    Image image{.width = static_cast<int>(jpeg_.output_width),
                .height = static_cast<int>(jpeg_.output_height),
                .channels = jpeg_.output_components,
                .format = "jpeg"};
    auto& samples = std::get<std::vector<std::uint8_t>>(image.samples);
    const std::size_t row_size = std::size_t{1} * image.width * image.channels;
    samples.reserve(row_size * image.height);
    for (int y = 0; y < image.height; ++y) {
      samples.resize(samples.size() + row_size);
      JSAMPROW row = &samples[y * row_size];
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    if (jpeg_.out_color_space != JCS_CMYK) return image;
    if (jpeg_.saw_Adobe_marker == 0) {  // Adobe's files store the light that is left, others the ink
      for (std::uint8_t& sample : samples) sample = 255 - sample;
    }
    mix_inks(image);
    return image;
  }

 private:
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

Image read_jpeg(std::FILE* file) { return JpegReader().read(file); }

}  // namespace wfrt
