// wfrt-images.so: the image formats other than PNG.
#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <gif_lib.h>

#include <fstream>

#include "io/image/image_module.h"

namespace wfrt {
namespace {

[[noreturn]] void fail_with(const std::string& message) {
  throw std::runtime_error(message.empty() ? "the file is broken" : message.substr(0, message.find('\n')));
}

// Grows with the rows that really decode, whatever size the header claims.
template <class Sample>
std::vector<Sample> read_rows(OIIO::ImageInput& input, int channels) {
  const OIIO::ImageSpec& spec = input.spec();
  const OIIO::TypeDesc type(OIIO::BaseTypeFromC<Sample>::value);
  const std::size_t row_size = std::size_t{1} * spec.width * channels;
  const int step = spec.tile_width > 0 ? spec.tile_height : 256;
  std::vector<Sample> samples;
  for (int top = 0; top < spec.height; top += step) {
    const int bottom = std::min(top + step, spec.height);
    samples.resize(bottom * row_size);
    Sample* const rows = &samples[top * row_size];
    const bool read = spec.tile_width > 0
                          ? input.read_tiles(0, 0, spec.x, spec.x + spec.width, spec.y + top, spec.y + bottom, spec.z,
                                             spec.z + 1, 0, channels, type, rows)
                          : input.read_scanlines(0, 0, spec.y + top, spec.y + bottom, spec.z, 0, channels, type, rows);
    if (!read || input.has_error()) fail_with(input.geterror());
  }
  return samples;
}

template <class Sample>
void divide_by_alpha(std::vector<Sample>& samples, int channels) {
  for (std::size_t pixel = 0; pixel < samples.size(); pixel += channels) {
    const float alpha = OIIO::convert_type<Sample, float>(samples[pixel + channels - 1]);
    for (std::size_t i = pixel; alpha > 0 && i < pixel + channels - 1; ++i)
      samples[i] = OIIO::convert_type<float, Sample>(OIIO::convert_type<Sample, float>(samples[i]) / alpha);
  }
}

// OpenImageIO gives a palette's colours but not its indices, which material maps and height fields use.
std::vector<std::uint8_t> read_gif_indices(const std::filesystem::path& path, const Image& image) {
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
      DGifOpenFileName(path.c_str(), nullptr), [](GifFileType* open) { DGifCloseFile(open, nullptr); });
  if (!gif || DGifSlurp(gif.get()) != GIF_OK || gif->ImageCount < 1) fail_with("");
  const GifImageDesc& frame = gif->SavedImages[0].ImageDesc;
  std::vector<std::uint8_t> indices(std::size_t{1} * image.width * image.height, gif->SBackGroundColor);
  for (std::ptrdiff_t y = 0; y < std::min(frame.Height, image.height - frame.Top); ++y) {
    for (int x = 0; x < std::min(frame.Width, image.width - frame.Left); ++x)
      indices[(frame.Top + y) * image.width + frame.Left + x] = gif->SavedImages[0].RasterBits[y * frame.Width + x];
  }
  return indices;
}

bool has_palette(const std::filesystem::path& path, const std::string& format, const OIIO::ImageSpec& spec) {
  // OpenImageIO does not report a TGA's colour map, which the second byte announces.
  if (format == "targa") return std::ifstream(path, std::ios::binary).ignore().get() == 1;
  return spec.get_int_attribute("bmp:bitsperpixel", 24) <= 8 ||
         spec.get_string_attribute("tiff:ColorSpace") == "palette";
}

Image read_other(const std::filesystem::path& path) {
  OIIO::ImageSpec wishes;
  wishes.attribute("oiio:UnassociatedAlpha", 1);
  const auto input = OIIO::ImageInput::open(path.string(), &wishes);
  if (!input) {
    OIIO::geterror();  // it would print the text at exit otherwise
    fail_with("it is broken, or in no known format");
  }
  const OIIO::ImageSpec& spec = input->spec();
  check_image_size(spec.width, spec.height);
  if (spec.nchannels < 1) fail_with("");
  const int colours = spec.nchannels < 3 ? 1 : 3;
  Image image{.width = spec.width,
              .height = spec.height,
              .channels = colours + (spec.alpha_channel == colours || spec.nchannels == 2 ? 1 : 0),
              .format = input->format_name()};
  image.lost_indices = has_palette(path, image.format, spec);
  if (spec.format == OIIO::TypeDesc::UINT8) {
    image.samples = read_rows<std::uint8_t>(*input, image.channels);
  } else if (spec.format == OIIO::TypeDesc::UINT16) {
    image.samples = read_rows<std::uint16_t>(*input, image.channels);
  } else {
    image.samples = read_rows<float>(*input, image.channels);
  }
  const bool multiplied =
      image.format == "openexr" || (image.format == "tiff" && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0);
  if (multiplied && image.has_alpha())
    std::visit([&](auto& samples) { divide_by_alpha(samples, image.channels); }, image.samples);
  if (image.format == "gif") image.indices = read_gif_indices(path, image);
  return image;
}

// Sees every failed write, which not all of OpenImageIO's writers report, and keeps exceptions out of their C code.
class OutputProxy : public OIIO::Filesystem::IOProxy {
 public:
  explicit OutputProxy(WriteAt write) : IOProxy("", Write), write_(std::move(write)) {}

  const char* proxytype() const override { return "wfrt"; }
  std::size_t size() const override { return size_; }
  std::size_t write(const void* bytes, std::size_t count) override {
    m_pos += pwrite(bytes, count, m_pos);
    return count;
  }
  std::size_t pwrite(const void* bytes, std::size_t count, std::int64_t offset) override {
    try {
      write_(offset, bytes, count);
    } catch (...) {
      failure_ = std::current_exception();
    }
    size_ = std::max(size_, offset + count);
    return count;
  }
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  WriteAt write_;
  std::size_t size_ = 0;
  std::exception_ptr failure_;
};

class OtherFormat : public BandFormat {
 public:
  OtherFormat(const PictureSpec& picture, const char* extension, WriteAt write)
      : proxy_(std::move(write)),
        type_(picture.bits == 8    ? OIIO::TypeDesc::UINT8
              : picture.bits == 16 ? OIIO::TypeDesc::UINT16
                                   : OIIO::TypeDesc::FLOAT) {
    using enum PictureFormat;
    if (const int most = picture.format == tga ? 65535 : 65500;
        (picture.format == tga || picture.format == jpeg) && std::max(picture.width, picture.height) > most)
      fail_with("the format holds at most " + std::to_string(most) + " pixels a side");
    OIIO::ImageSpec spec(picture.width, picture.height, picture.alpha ? 4 : 3,
                         picture.format == exr ? OIIO::TypeDesc::HALF : type_);
    if (picture.bits < 32) spec.attribute("oiio:UnassociatedAlpha", 1);
    if (picture.format == jpeg) {
      spec.attribute("Compression", "jpeg:" + std::to_string(picture.jpeg_quality));
      spec.attribute("jpeg:subsampling", "4:4:4");
    }
    if (picture.format == tga) spec.attribute("Compression", "none");
    spec.attribute("DateTime",
                   "2000:01:01 00:00:00");  // in place of the present, so that equal pictures are equal files

    const std::string name = std::string("picture") + extension;
    output_ = OIIO::ImageOutput::create(name);
    if (!output_) fail_with(OIIO::geterror());
    if (!output_->set_ioproxy(&proxy_)) fail_with("this version of OpenImageIO cannot write the format to a stream");
    check(output_->open(name, spec));
  }

  void append(const Band& band) override {
    check(output_->write_scanlines(band.first_row, band.first_row + band.rows, 0, type_, band.bytes.data()));
  }
  void finish() override { check(output_->close()); }

 private:
  void check(bool succeeded) const {
    const std::string message = output_->geterror();
    proxy_.rethrow();
    if (!succeeded) fail_with(message);
  }

  OutputProxy proxy_;
  OIIO::TypeDesc type_;
  std::unique_ptr<OIIO::ImageOutput> output_;
};

std::unique_ptr<BandFormat> open_other(const PictureSpec& spec, const char* extension, WriteAt write) {
  return std::make_unique<OtherFormat>(spec, extension, std::move(write));
}

}  // namespace
}  // namespace wfrt

extern "C" const wfrt::ImageModule wfrt_module{wfrt::read_other, wfrt::open_other};
