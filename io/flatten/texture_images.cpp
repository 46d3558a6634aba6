#include "io/flatten/texture_images.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "core/texture/patterns/single_point.h"
#include "io/image/image.h"

namespace wfrt {
namespace {

// Images arrive with straight alpha, by the rule of their format. `premultiplied` overrides that rule, and heights and
// pattern values take the colours as the file stores them.
int alpha_power(const ImageModel& model, const Image& image, bool as_stored) {
  const bool by_format = image.format == "tiff" || image.format == "openexr";
  return int{by_format} - int{!as_stored && model.premultiplied.value_or(by_format)};
}

// A df3 file holds three sizes of two bytes, then the voxels, all as unsigned big-endian integers.
DensityGrid read_df3(const DensityFile& file) {
  const std::string name = "the density file '" + file.path.string() + "'";
  std::ifstream stream(file.path, std::ios::binary);
  if (!stream || !std::filesystem::is_regular_file(file.path)) throw SceneError(file.where, "cannot open " + name);
  const std::vector<unsigned char> bytes(std::istreambuf_iterator<char>(stream), {});
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = at; i < min(at + size, bytes.size()); ++i) value = value << 8 | bytes[i];
    return value;
  };
  const Vec3<std::size_t> size{number(0, 2), number(2, 2), number(4, 2)};
  const std::size_t count = size.x * size.y * size.z;
  const std::size_t width = count == 0 || bytes.size() < 6 ? 0 : (bytes.size() - 6) / count;
  if ((width != 1 && width != 2 && width != 4) || 6 + width * count != bytes.size()) {
    throw SceneError(file.where, name + " does not have the length that its header gives");
  }
  if (count >= no_index) throw SceneError(file.where, name + " is too large");
  DensityGrid grid{convert<int>(size), std::vector<float>(count)};
  const auto full = static_cast<float>((std::size_t{1} << (8 * width)) - 1);
  for (std::size_t i = 0; i < count; ++i) grid.voxels[i] = static_cast<float>(number(6 + i * width, width)) / full;
  return grid;
}

}  // namespace

Index TextureImages::add_bytes(const void* bytes, std::size_t size, const SourceLocation& where) {
  auto& table = tables_.image_bytes;
  const std::size_t first = table.size();
  if (first + size >= no_index) throw SceneError(where, "the scene's images hold more than 4 GiB");
  table.insert(table.end(), static_cast<const std::uint8_t*>(bytes), static_cast<const std::uint8_t*>(bytes) + size);
  return static_cast<Index>(first);
}

const TextureImages::Pixels& TextureImages::pixels_of(const std::shared_ptr<const Image>& image,
                                                      const SourceLocation& where) {
  if (const auto known = stored_.pixels.find(image); known != stored_.pixels.end()) return known->second;
  ImageRecord record{.width = image->width, .height = image->height, .channels = image->channels};
  std::visit(
      [&]<class Sample>(const std::vector<Sample>& samples) {
        record.sample_size = sizeof(Sample);
        record.samples = add_bytes(samples.data(), samples.size() * sizeof(Sample), where);
      },
      image->samples);
  if (!image->indices.empty()) record.indices = add_bytes(image->indices.data(), image->indices.size(), where);
  return stored_.pixels.emplace(image, Pixels{record, image->has_holes()}).first->second;
}

// Returns whether it lets any light pass.
bool TextureImages::add_transparency(const ImageModel& model, ImageRecord& record) {
  const auto lets_pass = [](const ImageTransparency& given) { return given.amount != 0; };
  if (std::none_of(model.transparency.begin(), model.transparency.end(), lets_pass)) return false;
  if (record.indices == no_index) {
    for (const ImageTransparency& given : model.transparency) {
      if (given.index)
        throw SceneError(model.where, "'filter' and 'transmit' need 'all' in an image without a palette");
      (given.transmit ? record.transmit : record.filter) = given.amount;
    }
    return true;
  }
  record.palette = static_cast<Index>(tables_.reals.size());
  for (int index = 0; index < 256; ++index) {
    float filter = 0, transmit = -infinity;  // which leaves the file's alpha in force
    for (const ImageTransparency& given : model.transparency) {
      if (given.index.value_or(index) == index) (given.transmit ? transmit : filter) = given.amount;
    }
    tables_.reals.insert(tables_.reals.end(), {filter, transmit});
  }
  return true;
}

TextureImages::Added TextureImages::add(const ImageModel& model, bool as_pigment) {
  const std::shared_ptr<const Image> image = model.load();
  const Pixels& pixels = pixels_of(image, model.where);
  ImageRecord record = pixels.record;
  record.placing = model.placing;
  record.alpha_power = alpha_power(model, *image, !as_pigment);
  const bool translucent = add_transparency(model, record) || pixels.has_holes || model.placing.once;
  uses_.push_back({append(tables_.images, record), image, model.curve, model.holds_colours});
  decode(uses_.back());
  return {uses_.back().image, translucent};
}

// Nothing where POV-Ray takes the stored values as they are.
std::optional<ImageCurve> TextureImages::file_curve(const Image& image) const {
  const bool modern = version_ >= 3.7;
  if (!modern && !assumed_gamma_) return std::nullopt;
  const std::string& format = image.format;
  if (image.srgb_chunk) return ImageCurve{.srgb = 1};
  if (image.gamma_chunk) return ImageCurve{.power = static_cast<float>(*image.gamma_chunk)};
  if (format == "hdr" || format == "openexr") return ImageCurve{};
  if (modern && format != "pnm" && format != "tiff" && format != "iff") return ImageCurve{.srgb = 1};
  return std::nullopt;
}

void TextureImages::decode(const Use& use) {
  std::optional<ImageCurve> curve = use.stated_curve;
  if (use.holds_colours && !curve) curve = file_curve(*use.file);
  if (use.holds_colours && curve) curve->power /= static_cast<float>(assumed_gamma_.value_or(1));
  ImageRecord& record = tables_.images[use.image];
  record.curve = curve.value_or(ImageCurve{});
  const auto [levels, is_new] =
      levels_.try_emplace({record.curve.srgb, record.curve.power}, static_cast<Index>(tables_.reals.size()));
  record.levels = levels->second;
  for (int level = 0; is_new && level < 256; ++level) {
    tables_.reals.push_back(decoded(record.curve, static_cast<float>(level) / 255));
  }
}

void TextureImages::set_gamma(double version, std::optional<double> assumed_gamma) {
  version_ = version;
  assumed_gamma_ = assumed_gamma;
  for (const Use& use : uses_) decode(use);
}

TextureImages::Voxels TextureImages::add_voxels(const DensityFile& file) {
  const DensityGrid read = file.grid ? DensityGrid{} : read_df3(file);
  const DensityGrid& grid = file.grid ? *file.grid : read;
  auto& table = tables_.reals;
  const std::size_t first = table.size();
  if (first + grid.voxels.size() >= no_index) throw SceneError(file.where, "the scene's density grids are too large");
  table.insert(table.end(), grid.voxels.begin(), grid.voxels.end());
  return {static_cast<Index>(first), grid.size};
}

void TextureImages::add(const DensityFile& file, Pattern& pattern) {
  const std::pair key{file.path, file.grid};
  if (!stored_.voxels.contains(key)) stored_.voxels.emplace(key, add_voxels(file));
  const Voxels& voxels = stored_.voxels.at(key);
  pattern.source = voxels.first;
  pattern.parameters =
      Parameters::of(DensityParameters{voxels.size, pattern.parameters.as<DensityParameters>().interpolation});
}

}  // namespace wfrt
