#include "tools/study/levels.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/image/picture_writer.h"

namespace wfrt {
namespace {

// Colour counts as far as its alpha lets it be seen.
int levels_apart(const std::uint8_t* a, const std::uint8_t* b) {
  int most = std::abs(a[3] - b[3]);
  for (int channel = 0; channel < 3; ++channel)
    most = max(most, (std::abs(a[channel] * a[3] - b[channel] * b[3]) + 127) / 255);
  return most;
}

std::array<std::uint8_t, 4> commonest_colour(const std::vector<std::uint8_t>& rgba) {
  std::vector<std::uint32_t> colours(rgba.size() / 4);
  std::memcpy(colours.data(), rgba.data(), rgba.size());
  std::sort(colours.begin(), colours.end());
  std::uint32_t commonest = 0;
  std::ptrdiff_t most = 0;
  for (auto run = colours.begin(); run != colours.end();) {
    const auto end = std::upper_bound(run, colours.end(), *run);
    if (end - run > most) {
      most = end - run;
      commonest = *run;
    }
    run = end;
  }
  return std::bit_cast<std::array<std::uint8_t, 4>>(commonest);
}

Rgb false_colour(float share) {
  constexpr std::array<Rgb, 5> scale{
      {{0, 0, 0}, {0.3F, 0.1F, 0.55F}, {0.85F, 0.2F, 0.25F}, {1, 0.8F, 0.1F}, {1, 1, 1}}};
  const float position = clamp(share, 0.0F, 1.0F) * (scale.size() - 1);
  const auto below = min(static_cast<std::size_t>(position), scale.size() - 2);
  return mix(scale[below], scale[below + 1], position - below);
}

}  // namespace

PictureLevels::PictureLevels(const RenderOptions& options, OutputCurve curve)
    : area(options.region.value_or(Rect{0, 0, options.width, options.height})),
      rgba(std::size_t{4} * area.area()),
      encoder_({.alpha = true, .curve = curve}) {}

void PictureLevels::put(const Rect& rect, const Pixel* pixels) {
  for (std::ptrdiff_t row = 0; row < rect.height; ++row) {
    encoder_.encode(pixels + row * rect.width, rect.width,
                    &rgba[4 * ((rect.y - area.y + row) * area.width + rect.x - area.x)]);
  }
}

Difference difference_between(const PictureLevels& reference, const PictureLevels& other) {
  const std::array<std::uint8_t, 4> backdrop = commonest_colour(reference.rgba);
  Difference difference;
  for (std::size_t i = 0; i < reference.rgba.size(); i += 4) {
    const int levels = levels_apart(&reference.rgba[i], &other.rgba[i]);
    difference.levels.push_back(levels);
    difference.unequal += levels > 0 ? 1 : 0;
    difference.off += levels > tolerated_levels ? 1 : 0;
    difference.content += levels_apart(&reference.rgba[i], backdrop.data()) > tolerated_levels ? 1 : 0;
    difference.largest = max(difference.largest, levels);
    difference.mean += levels;
  }
  difference.mean /= reference.area.area();
  return difference;
}

void write_false_colours(const std::filesystem::path& path, int width, const std::vector<float>& shares) {
  const int height = static_cast<int>(shares.size()) / width;
  const auto writer = open_picture({.path = path,
                                    .format = picture_format_of(path).value_or(PictureFormat::png),
                                    .width = width,
                                    .height = height,
                                    .curve = {.srgb = false}});
  std::vector<Pixel> row(width);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) row[x].colour = false_colour(shares[y * width + x]);
    writer->put({0, y, width, 1}, row.data());
  }
  writer->commit();
}

}  // namespace wfrt
