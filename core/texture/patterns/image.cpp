// Pictures on surfaces: image maps, image patterns, material maps and bump maps.
#include "core/math/interpolation.h"
#include "core/texture/patterns/single_point.h"

namespace wfrt {
namespace {

// False for a point that the picture does not cover.
WFRT_HD inline bool picture_uv(const ImagePlacing& placing, Vec3d p, Vec2d surface_uv, Vec2d& uv) {
  const auto covered = [&](double v) { return !placing.once || (v >= 0 && v <= 1); };
  // Only a picture that is shown once may let light pass where it has no direction.
  const bool off_axis = !placing.once || p.x != 0 || p.z != 0;
  switch (placing.mapping) {
    case ImageMapping::planar: uv = {p.x, p.y}; return covered(p.x) && covered(p.y);
    case ImageMapping::spherical: uv = {turn_of(p.x, p.z), elevation_of(normalize(p).y)}; return off_axis || p.y != 0;
    case ImageMapping::cylindrical: uv = {turn_of(p.x, p.z), p.y}; return off_axis && covered(p.y);
    case ImageMapping::toroidal:
      uv = {turn_of(p.x, p.z), turn_of(1 - std::sqrt(p.x * p.x + p.z * p.z), -p.y)};
      return off_axis;
    case ImageMapping::course_spherical:
      p = normalize(p - widen(placing.centre));
      uv = {0.5 + turn_of(p.z, p.x), elevation_of(p.y)};
      return true;
    case ImageMapping::course_uv: break;
  }
  uv = surface_uv;
  return true;
}

// As in POV-Ray each unit square starts anew, though not in a mesh's own uv. False where a picture that is shown once
// has ended.
WFRT_HD inline bool repeat(const ImagePlacing& placing, Vec2d& uv) {
  if (placing.repeat.x == 1 && placing.repeat.y == 1 && placing.offset.x == 0 && placing.offset.y == 0) return true;
  if (placing.mapping != ImageMapping::course_uv) uv = {uv.x - std::trunc(uv.x), uv.y - std::trunc(uv.y)};
  uv = {uv.x * placing.repeat.x - placing.offset.x, uv.y * placing.repeat.y - placing.offset.y};
  return !placing.once || (min(uv.x, uv.y) >= 0 && max(uv.x, uv.y) <= 1);
}

// Reads a picture at positions counted in pixels from its top left corner.
class PictureSampler {
 public:
  WFRT_HD PictureSampler(const SceneView& scene, Index image)
      : tables_(scene.texturing), image_(scene.texturing.images[image]) {}

  WFRT_HD const ImageRecord& record() const { return image_; }

  WFRT_HD bool locate(Vec3d point, Vec2d surface_uv, Vec2d& at) const {
    if (!picture_uv(image_.placing, point, surface_uv, at) || !repeat(image_.placing, at)) return false;
    constexpr double margin = 1e-7;  // the edge itself would wrap around
    if (image_.placing.clamped.x != 0) at.x = clamp(at.x, margin, 1 - margin);
    if (image_.placing.clamped.y != 0) at.y = clamp(at.y, margin, 1 - margin);
    at = wrap({at.x * image_.width + cell_nudge, -at.y * image_.height - cell_nudge});
    return true;
  }

  // NaN lands on the corner.
  WFRT_HD Vec2d wrap(Vec2d at) const {
    return {saturate(frac(at.x / image_.width)) * image_.width, saturate(frac(at.y / image_.height)) * image_.height};
  }

  WFRT_HD Rgbft colour(Vec2d at) const {
    return interpolated<Rgbft>(at, [this](Index pixel) { return texel(pixel); });
  }

  // The place in the palette, or without one the red level.
  WFRT_HD float index(Vec2d at) const {
    return interpolated<float>(at, [this](Index pixel) {
      if (image_.indices != no_index) return static_cast<float>(tables_.image_bytes[image_.indices + pixel]);
      return std::floor(saturate(channel(pixel, 0)) * 255 + 1e-3F);
    });
  }

 private:
  WFRT_HD Index pixel_at(int x, int y) const {
    const ImagePlacing& placing = image_.placing;
    const auto fit = [&](int i, int size, int clamped) {
      return placing.once || clamped != 0 ? clamp(i, 0, size - 1) : wrap_index(i, size);
    };
    return fit(y, image_.height, placing.clamped.y) * image_.width + fit(x, image_.width, placing.clamped.x);
  }

  WFRT_HD const std::uint8_t* address(Index pixel, int component) const {
    return &tables_.image_bytes[image_.samples + (pixel * image_.channels + component) * image_.sample_size];
  }

  WFRT_HD float stored(Index pixel, int component) const {
    const std::uint8_t* bytes = address(pixel, component);
    if (image_.sample_size == 1) return static_cast<float>(*bytes) / 255;
    if (image_.sample_size == 2) {
      std::uint16_t level = 0;
      memcpy(&level, bytes, sizeof level);
      return static_cast<float>(level) / 65535;
    }
    float value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
  }

  WFRT_HD float channel(Index pixel, int component) const {
    if (image_.sample_size == 1) return tables_.reals[image_.levels + *address(pixel, component)];
    return decoded(image_.curve, stored(pixel, component));
  }

  WFRT_HD Rgbft texel(Index pixel) const {
    Rgbft texel{Rgb::all(channel(pixel, 0)), image_.filter, image_.transmit};
    if (image_.channels > 2) texel.colour = {texel.colour.x, channel(pixel, 1), channel(pixel, 2)};
    if (image_.channels % 2 == 0) {
      const float alpha = stored(pixel, image_.channels - 1);
      texel.transmit += 1 - alpha;
      if (image_.alpha_power > 0) texel.colour *= alpha;
      if (image_.alpha_power < 0 && alpha > 0) texel.colour *= 1 / alpha;
    }
    if (image_.palette != no_index) {
      const float* given = &tables_.reals[image_.palette + 2 * tables_.image_bytes[image_.indices + pixel]];
      texel.filter = given[0];
      if (given[1] != -infinity) texel.transmit = given[1];
    }
    return texel;
  }

  template <class Value, class Read>
  WFRT_HD Value interpolated(Vec2d at, Read&& read) const {
    const Interpolation kind = image_.placing.interpolation;
    if (kind == Interpolation::nearest) return read(pixel_at(static_cast<int>(at.x), static_cast<int>(at.y)));
    const auto kernel = [&](double v) {
      return kind == Interpolation::bicubic ? cubic_taps(v - 0.5) : linear_taps(v - 0.5);
    };
    const FilterTaps x = kernel(at.x), y = kernel(at.y);
    Value sum{};
    float total = 0;
    for (int j = 0; j < y.count; ++j) {
      for (int i = 0; i < x.count; ++i) {
        float weight = x.weights[i] * y.weights[j];
        if (kind == Interpolation::by_distance) {
          weight = 1 / max(square(1 - x.weights[i]) + square(1 - y.weights[j]), 1e-20F);
        }
        sum = sum + read(pixel_at(x.first + i, y.first + j)) * weight;
        total += weight;
      }
    }
    return sum * (1 / total);
  }

  const TextureTables<Span>& tables_;
  const ImageRecord& image_;
};

}  // namespace

WFRT_HD_NOINLINE float decoded(ImageCurve curve, float stored) {
  if (curve.srgb != 0) stored = srgb_to_linear(stored);
  return curve.power == 1 ? stored : std::pow(max(stored, 0.0F), curve.power);
}

WFRT_HD_NOINLINE Rgbft image_colour(const SceneView& scene, Index image, Vec3d point, Vec2d surface_uv) {
  const PictureSampler picture(scene, image);
  Vec2d at;
  return picture.locate(point, surface_uv, at) ? picture.colour(at) : Rgbft{white(), 0, 1};
}

WFRT_HD_NOINLINE float image_value(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec2d surface_uv) {
  const PictureSampler picture(scene, pattern.source);
  Vec2d at;
  if (!picture.locate(point, surface_uv, at)) return 0;
  if (pattern.kind == PatternKind::material_map) {
    const Index index = wrap_to_uint(std::floor(max(picture.index(at), 0.0F) + 1e-3F)), count = pattern.entries.count;
    return static_cast<float>(index == count ? count - 1 : index % count);
  }
  const Rgbft value = picture.colour(at);
  if (picture.record().placing.use != ImageUse::alpha) return saturate(luminance(value.colour));
  return saturate(picture.record().channels % 2 == 0 ? value.transmit : value.colour.x);
}

WFRT_HD_NOINLINE Vec3f image_bump(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec3f normal,
                                  Vec2d surface_uv) {
  const PictureSampler picture(scene, pattern.source);
  Vec2d at;
  if (!picture.locate(point, surface_uv, at)) return normal;
  const bool by_index = picture.record().placing.use == ImageUse::index && picture.record().indices != no_index;
  const auto height = [&](double right, double down) {
    const Vec2d place = picture.wrap({at.x + right, at.y + down});
    return pattern.bump_size * (by_index ? picture.index(place) : luminance(picture.colour(place).colour));
  };
  const float here = height(0, 0), left = height(-1, 1), right = height(1, 1);
  const Vec3f bump = normalize(Vec3f{left - right, 2, 2 * here - left - right});
  Vec3f across = cross(normal, {0, 1, 0});
  across = dot(across, across) < 1e-12F ? Vec3f{1, 0, 0} : normalize(across);
  return across * bump.x + normal * bump.y - normalize(cross(across, normal)) * bump.z;
}

}  // namespace wfrt
