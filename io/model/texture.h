// Textures as readers hold them. Models are immutable and shared, so a copy costs one pointer.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/math/transform.h"
#include "core/scene/finish.h"
#include "io/base/error.h"

namespace wfrt {

struct PatternModel;  // see texture_parts.h
struct TextureNode;
using SharedPattern = std::shared_ptr<const PatternModel>;

// A colour, or a pattern of colours.
struct PigmentModel {
  Rgbft colour;
  SharedPattern pattern;
  std::optional<Rgb> quick_colour;
};

// Without a pattern it leaves the surface's normal alone.
struct NormalModel {
  SharedPattern pattern;
};

// The items that old scenes write in a finish, though they belong to the object's interior.
struct FinishInterior {
  std::optional<float> ior, refraction, caustics, fade_distance, fade_power;

  bool operator==(const FinishInterior&) const = default;
};

// A stack of layers, or a pattern of textures. Null is no texture.
using TextureModel = std::shared_ptr<const TextureNode>;

// Plain models come back as they are.
TextureModel transformed(const TextureModel& texture, const Affine3d& map);
PigmentModel transformed(PigmentModel pigment, const Affine3d& map);
NormalModel transformed(NormalModel normal, const Affine3d& map);

// Whether it looks the same everywhere, so that no transform matters to it.
bool is_uniform(const TextureModel& texture);
// The interior items in the top layer's finish, or null if it has none.
const FinishInterior* finish_interior(const TextureModel& texture);

// One layer. The finish reaches the stages as it is.
TextureModel make_texture(const PigmentModel& pigment, const Finish& finish, const NormalModel& normal = {});
TextureModel plain_texture(const Rgbft& colour, const Finish& finish);
// The texture with another pigment in its top layer.
TextureModel with_pigment(const TextureModel& texture, const PigmentModel& pigment);

// How the CPE 473 dialect, Lua scenes and mesh files wrap an image about a shape.
enum class TextureMapping {
  spherical,  // about the origin of the texture's space: u = 1/2 + atan2(x, z) / 2 pi
  uv,
};

// An image whose levels are used as they are. It is read when a scene first uses it.
struct ImageTexture {
  std::filesystem::path path;
  SourceLocation where;  // blamed if the file is missing or broken
  TextureMapping mapping = TextureMapping::spherical;
  bool bilinear = false;
  Vec2f uv_scale{1, 1}, uv_offset;  // it is read at uv * uv_scale + uv_offset
  bool clamped = false;             // beyond it its edges go on
};

// The image's colours with the given filter and transmit.
PigmentModel image_pigment(const ImageTexture& image, float filter = 0, float transmit = 0);
// Grey levels are heights.
NormalModel image_bumps(const ImageTexture& image, float amount = 1);
// For the cpe473 dialect: gives each image_map and bump_map without a map_type of its own this mapping.
// `centre` is the middle of the shape, in the texture's space.
TextureModel with_cpe473_mapping(const TextureModel& texture, TextureMapping mapping, Vec3d centre = {});
// A pigment that gives the colour map's entry v at the point (v, 0, 0), as rainbows want it.
PigmentModel colour_map_pigment(const SharedPattern& map);

}  // namespace wfrt
