#include "io/mesh/uv_image.h"

#include "io/base/files.h"
#include "io/image/image.h"

namespace wfrt {
namespace {

bool can_be_read(const std::filesystem::path& path) {
  try {
    return read_image(path, {}) != nullptr;
  } catch (const SceneError&) {
    return false;
  }
}

}  // namespace

std::optional<ImageTexture> find_uv_image(const std::filesystem::path& folder, const std::string& name,
                                          const SourceLocation& where, ReadContext& context) {
  const auto path = find_beside(folder, name, where, context);
  if (path && (!context.diagnostics.lenient || can_be_read(*path)))
    return ImageTexture{.path = *path, .where = where, .mapping = TextureMapping::uv, .bilinear = true};
  const std::string what = (path ? "cannot read the image '" : "cannot find the image '") + name + "'";
  if (!context.diagnostics.lenient) throw SceneError(where, what + " (--lenient renders without it)");
  context.diagnostics.warn(where, what + "; it is left out");
  return std::nullopt;
}

MaskChannel usual_mask_channel(const ImageTexture& mask) {
  return read_image(mask.path, mask.where)->has_holes() ? MaskChannel::alpha : MaskChannel::grey;
}

TextureModel masked(const TextureModel& texture, const ImageTexture& mask, MaskChannel channel, float solid_from) {
  // Bumps take the levels as they are stored.
  return masked(texture, std::get<ImageModel>(*image_bumps(mask).pattern->source), channel, solid_from);
}

TextureModel clear_texture() { return plain_texture({{}, 0, 1}, {.ambient = {}, .diffuse = 0, .gathered_diffuse = 0}); }

TextureModel masked(const TextureModel& texture, ImageModel mask, MaskChannel channel, float solid_from) {
  const bool by_alpha = channel == MaskChannel::alpha;
  if (by_alpha && !mask.load()->has_holes()) return texture;
  const TextureModel clear = clear_texture();
  // The value of an image's alpha is its transmit, which runs the other way.
  const MapModel map{MapKind::texture,
                     {{.position = by_alpha ? 1 - solid_from : 0, .texture = by_alpha ? texture : clear},
                      {.position = by_alpha ? 1 : solid_from, .texture = by_alpha ? clear : texture}}};
  mask.placing.use = by_alpha ? ImageUse::alpha : ImageUse::colour;
  const PatternModel pattern{.record = {.kind = PatternKind::image_pattern, .frequency = 0},
                             .map = std::make_shared<const MapModel>(map),
                             .source = std::make_shared<const PatternSource>(mask)};
  return patterned(shared(pattern));
}

}  // namespace wfrt
