// Writes JPEG through libjpeg.
#include <array>

#include "io/image/band_format.h"
#include "io/image/jpeg_errors.h"

namespace wfrt {
namespace {

class JpegFormat : public BandFormat {
 public:
  JpegFormat(const PictureSpec& spec, OutputFile& file) : file_(file) {
    if (std::max(spec.width, spec.height) > JPEG_MAX_DIMENSION)
      file.fail("the format holds at most " + std::to_string(JPEG_MAX_DIMENSION) + " pixels a side");
    jpeg_.err = throwing_errors(errors_);
    jpeg_create_compress(&jpeg_);
    jpeg_.client_data = this;
    jpeg_.dest = &destination_;
    jpeg_.image_width = spec.width;
    jpeg_.image_height = spec.height;
    jpeg_.input_components = 3;
    jpeg_.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, spec.jpeg_quality, TRUE);
    jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;  // colour keeps its full resolution
    jpeg_start_compress(&jpeg_, TRUE);
  }
  JpegFormat(const JpegFormat&) = delete;
  ~JpegFormat() override { jpeg_destroy_compress(&jpeg_); }

  void append(const Band& band) override {
    for (std::size_t at = 0; at < band.bytes.size(); at += std::size_t{3} * jpeg_.image_width) {
      auto* row = const_cast<JSAMPROW>(&band.bytes[at]);  // libjpeg only reads it
      jpeg_write_scanlines(&jpeg_, &row, 1);
    }
  }

  void finish() override {
    jpeg_finish_compress(&jpeg_);
    file_.append(buffer_.data(), buffer_.size() - destination_.free_in_buffer);
  }

 private:
  static boolean write_full_buffer(j_compress_ptr jpeg) {
    auto& self = *static_cast<JpegFormat*>(jpeg->client_data);
    self.file_.append(self.buffer_.data(), self.buffer_.size());
    self.destination_.next_output_byte = self.buffer_.data();
    self.destination_.free_in_buffer = self.buffer_.size();
    return TRUE;
  }

  OutputFile& file_;
  std::array<JOCTET, 1 << 16> buffer_{};
  jpeg_destination_mgr destination_{.next_output_byte = buffer_.data(),
                                    .free_in_buffer = buffer_.size(),
                                    .init_destination = [](j_compress_ptr) {},
                                    .empty_output_buffer = write_full_buffer,
                                    .term_destination = [](j_compress_ptr) {}};
  jpeg_error_mgr errors_{};
  jpeg_compress_struct jpeg_{};
};

}  // namespace

std::unique_ptr<BandFormat> jpeg_format(const PictureSpec& spec, OutputFile& file) {
  return std::make_unique<JpegFormat>(spec, file);
}

}  // namespace wfrt
