#include "io/gltf/gltf_images.h"

namespace wfrt {
namespace {

constexpr std::size_t most_tinted_bytes = std::size_t{1} << 32;

std::uint8_t byte_level(double share) { return static_cast<std::uint8_t>(std::lround(255 * clamp(share, 0.0, 1.0))); }

// With 2 copies along an axis, the second is the mirror image of the first.
Image tinted_copies(const Image& image, const GltfTint& tint, int copies_x, int copies_y) {
  std::array<std::array<std::uint8_t, 256>, 4> levels{};
  for (int level = 0; level < 256; ++level) {
    for (int c = 0; c < 3; ++c)
      levels[c][level] = byte_level(linear_to_srgb(srgb_to_linear(level / 255.0) * tint.factor[c]));
    levels[3][level] = byte_level(tint.opacity(level / 255.0));
  }
  Image result{image.width * copies_x, image.height * copies_y, tint.mode == AlphaMode::opaque ? 3 : 4};
  auto& samples = result.samples.emplace<std::vector<std::uint8_t>>();
  samples.reserve(std::size_t{1} * result.width * result.height * result.channels);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      const int from_x = min(x, 2 * image.width - 1 - x), from_y = min(y, 2 * image.height - 1 - y);
      for (int c = 0; c < result.channels; ++c)
        samples.push_back(levels[c][byte_level(image.value(from_x, from_y, c))]);
    }
  }
  return result;
}

}  // namespace

double GltfTint::opacity(double alpha) const {
  if (mode == AlphaMode::blend) return clamp(alpha * factor[3], 0.0, 1.0);
  return mode == AlphaMode::opaque || alpha * factor[3] >= cutoff ? 1 : 0;
}

Rgbft GltfTint::of(const std::array<double, 4>& colour) const {
  const Vec3d product{colour[0] * factor[0], colour[1] * factor[1], colour[2] * factor[2]};
  return {narrow(min(max(product, Vec3d{}), Vec3d::all(1))), 0, static_cast<float>(1 - opacity(colour[3]))};
}

std::shared_ptr<const Image> GltfImages::decoded(int texture) {
  if (texture < 0) return nullptr;
  const int index = file_.item(file_.model().textures, texture, "texture").source;
  if (index < 0) return nullptr;  // an extension holds it
  const auto [entry, is_new] = decoded_.try_emplace(index);
  if (!is_new) return entry->second;
  const tinygltf::Image& image = file_.item(file_.model().images, index, "image");
  const auto bytes = image.bufferView >= 0 ? file_.buffer_view(image.bufferView) : std::span(image.image);
  try {
    if (bytes.empty()) throw std::runtime_error("it is missing or empty");
    entry->second = std::make_shared<const Image>(decode_png_or_jpeg(bytes));
  } catch (const std::runtime_error& error) {
    const std::string name = image.uri.empty() ? std::to_string(index) : "'" + image.uri.substr(0, 200) + "'";
    const std::string what = "cannot read the image " + name + ": " + error.what();
    if (!file_.lenient()) file_.fail(what + " (--lenient renders without it)");
    file_.warn(what + "; it is left out");
  }
  return entry->second;
}

std::optional<ImageModel> GltfImages::tinted(int texture, const GltfTint& tint) {
  const std::shared_ptr<const Image> image = decoded(texture);
  if (!image) return std::nullopt;
  const int number = file_.model().textures[texture].sampler;
  const auto sampler = number < 0 ? tinygltf::Sampler() : file_.item(file_.model().samplers, number, "sampler");
  const auto copies = [](int wrap) { return wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? 2 : 1; };
  const auto clamps = [](int wrap) { return wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE; };
  const int copies_x = copies(sampler.wrapS), copies_y = copies(sampler.wrapT);

  std::shared_ptr<const Image>& pixels = tinted_[{image.get(), tint, copies_x, copies_y}];
  if (!pixels) {
    tinted_bytes_ += std::size_t{4} * image->width * copies_x * image->height * copies_y;
    if (tinted_bytes_ >= most_tinted_bytes) file_.fail("the scene's images hold more than 4 GiB");
    pixels = std::make_shared<const Image>(tinted_copies(*image, tint, copies_x, copies_y));
  }
  const Vec2f share{1.0F / static_cast<float>(copies_x), 1.0F / static_cast<float>(copies_y)};
  const bool nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  return ImageModel{.where = file_.where(),
                    .compute = [pixels] { return pixels; },
                    .curve = ImageCurve{.srgb = 1},
                    .placing = {.mapping = ImageMapping::course_uv,
                                .interpolation = nearest ? Interpolation::nearest : Interpolation::bilinear,
                                .repeat = share,
                                .offset = {0, share.y - 1},
                                .clamped = {clamps(sampler.wrapS), clamps(sampler.wrapT)}}};
}

std::optional<Rgb> GltfImages::mean(int texture) {
  const std::shared_ptr<const Image> image = decoded(texture);
  if (!image) return std::nullopt;
  constexpr std::int64_t side = 32;  // of the grid of samples
  Rgb sum;
  for (std::int64_t i = 0; i < side * side; ++i) {
    const auto x = static_cast<int>((2 * (i % side) + 1) * image->width / (2 * side));
    const auto y = static_cast<int>((2 * (i / side) + 1) * image->height / (2 * side));
    sum += Rgb{image->value(x, y, 0), image->value(x, y, 1), image->value(x, y, 2)};
  }
  return sum / static_cast<float>(side * side);
}

}  // namespace wfrt
