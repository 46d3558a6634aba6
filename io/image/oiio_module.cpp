// wfrt-images.so: the image formats that are left to OpenImageIO.
#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <fstream>

#include "io/image/image_module.h"
#include "io/image/samples.h"

namespace wfrt {
namespace {

[[noreturn]] void fail_with(const std::string& message) {
  throw std::runtime_error(message.empty() ? "the file is broken" : message.substr(0, message.find('\n')));
}

std::unique_ptr<OIIO::ImageInput> open_input(const std::filesystem::path& path) {
  OIIO::ImageSpec wishes;
  wishes.attribute("oiio:UnassociatedAlpha", 1);
  auto input = OIIO::ImageInput::open(path.string(), &wishes);
  if (!input) fail_with(OIIO::geterror());
  check_image_size(input->spec().width, input->spec().height);
  if (input->spec().nchannels < 1) fail_with("");
  return input;
}

constexpr int no_channel = -1;

// An EXR file has any channels, known by names such as "R", "Z" or "ViewLayer.Combined.R".
std::vector<int> exr_channels(const OIIO::ImageSpec& spec) {
  const auto find = [&](const std::string& name) {
    for (int i = 0; i < spec.nchannels; ++i) {
      if (OIIO::Strutil::iequals(spec.channel_name(i), name)) return i;
    }
    return no_channel;
  };
  const auto colours_of = [&](const std::string& layer) {
    std::vector<int> found{find(layer + "R"), find(layer + "G"), find(layer + "B")};
    if (found == std::vector(3, no_channel))
      found = {find(layer + "RY") == no_channel ? find(layer + "Y") : no_channel};
    if (found == std::vector{no_channel}) return std::vector<int>{};
    if (const int alpha = find(layer + "A"); alpha != no_channel) found.push_back(alpha);
    return found;
  };
  if (spec.nchannels == 1) return {0};
  // The picture is in the layer without a name, in the one that Blender calls Combined, or in the only one with red.
  std::vector<std::string> layers{""}, with_red;
  for (const std::string& name : spec.channelnames) {
    if (name.ends_with("Combined.R")) layers.push_back(name.substr(0, name.size() - 1));
    if (name.ends_with(".R")) with_red.push_back(name.substr(0, name.size() - 1));
  }
  if (with_red.size() == 1) layers.push_back(with_red[0]);
  for (const std::string& layer : layers) {
    if (auto found = colours_of(layer); !found.empty()) return found;
  }
  fail_with("it needs the channels R, G and B, or Y, but has " + OIIO::Strutil::join(spec.channelnames, ", "));
}

// The file's channel for each of the image's.
std::vector<int> colour_channels(const OIIO::ImageSpec& spec) {
  std::vector<int> channels = spec.nchannels < 3 ? std::vector{0} : std::vector{0, 1, 2};
  const auto next = static_cast<int>(channels.size());
  if (next < spec.nchannels && (spec.alpha_channel == next || spec.nchannels == 2)) channels.push_back(next);
  return channels;
}

// Grows with the rows that really decode, whatever size the header claims.
template <class Sample>
std::vector<Sample> read_rows(OIIO::ImageInput& input, const std::vector<int>& channels) {
  const OIIO::ImageSpec& spec = input.spec();
  const OIIO::TypeDesc type(OIIO::BaseTypeFromC<Sample>::value);
  const int step = spec.tile_width > 0 ? spec.tile_height : 32, count = spec.nchannels;
  std::vector<Sample> rows, samples;
  for (int top = 0; top < spec.height; top += step) {
    const int bottom = std::min(top + step, spec.height);
    rows.resize(std::size_t{1} * (bottom - top) * spec.width * count);
    const bool read =
        spec.tile_width > 0
            ? input.read_tiles(0, 0, spec.x, spec.x + spec.width, spec.y + top, spec.y + bottom, spec.z, spec.z + 1, 0,
                               count, type, rows.data())
            : input.read_scanlines(0, 0, spec.y + top, spec.y + bottom, spec.z, 0, count, type, rows.data());
    if (!read || input.has_error()) fail_with(input.geterror());
    for (std::size_t pixel = 0; pixel < rows.size(); pixel += count) {
      for (const int channel : channels) samples.push_back(channel == no_channel ? 0 : rows[pixel + channel]);
    }
  }
  return samples;
}

// What OpenImageIO does not tell of a TGA file, by the offsets in its header.
void complete_tga(Image& image, const std::filesystem::path& path) {
  enum Offset { id_size, has_map, type, first_entry, entry_count = 5, entry_bits = 7, pixel_bits = 16, flags, id };
  std::ifstream file(path, std::ios::binary);
  std::vector<std::uint8_t> bytes(id);
  file.read(reinterpret_cast<char*>(bytes.data()), id);
  constexpr int alpha_bits = 15, mapped_type = 1, run_length_bit = 8;
  if (image.channels == 4 && (bytes[flags] & alpha_bits) == 0) drop_padding_alpha(image);
  if ((bytes[type] & ~run_length_bit) != mapped_type) return;
  if (bytes[pixel_bits] != 8) fail_with("a palette with more than 256 colours is not supported");

  // The indices are the grey levels of the same pixels under a palette of ascending greys.
  const int count = bytes[entry_count] + 256 * bytes[entry_count + 1];
  file.ignore(bytes[id_size] + count * ((bytes[entry_bits] + 7) / 8));
  bytes[id_size] = 0;
  bytes[entry_bits] = 24;
  bytes[flags] &= ~alpha_bits;
  for (int i = 0; i < count; ++i) bytes.insert(bytes.end(), 3, bytes[first_entry] + i);
  bytes.insert(bytes.end(), std::istreambuf_iterator<char>(file), {});
  bytes.insert(bytes.end(), id, 0);  // hides the footer, whose offsets no longer hold
  OIIO::Filesystem::IOMemReader memory(bytes.data(), bytes.size());
  const auto input = OIIO::ImageInput::create("targa");
  if (OIIO::ImageSpec spec; !input->set_ioproxy(&memory) || !input->open("", spec)) fail_with(input->geterror());
  image.indices = read_rows<std::uint8_t>(*input, {0});
  if (image.indices.size() != std::size_t{1} * image.width * image.height) fail_with("the file changed as it was read");
}

Image read_other(const std::filesystem::path& path) {
  const auto input = open_input(path);
  const OIIO::ImageSpec& spec = input->spec();
  Image image{.width = spec.width, .height = spec.height, .format = input->format_name()};
  if (spec.deep) fail_with("a deep image is not supported");
  const std::vector<int> channels = image.format == "openexr" ? exr_channels(spec) : colour_channels(spec);
  image.channels = static_cast<int>(channels.size());
  if (spec.format == OIIO::TypeDesc::UINT8) {
    image.samples = read_rows<std::uint8_t>(*input, channels);
  } else if (spec.format == OIIO::TypeDesc::UINT16) {
    image.samples = read_rows<std::uint16_t>(*input, channels);
  } else {
    image.samples = read_rows<float>(*input, channels);
  }
  const bool multiplied = image.format == "openexr" || image.format == "iff" || image.format == "webp";
  if (multiplied && image.has_alpha() && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0) divide_by_alpha(image);
  if (image.format == "targa") complete_tga(image, path);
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
    if (constexpr int most = 65535; picture.format == tga && std::max(picture.width, picture.height) > most)
      fail_with("the format holds at most " + std::to_string(most) + " pixels a side");
    OIIO::ImageSpec spec(picture.width, picture.height, picture.alpha ? 4 : 3,
                         picture.format == exr ? OIIO::TypeDesc::HALF : type_);
    if (picture.bits < 32) spec.attribute("oiio:UnassociatedAlpha", 1);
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
