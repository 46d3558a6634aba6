// The images of mesh files, which follow the faces' uv.
#pragma once

#include "io/base/read_context.h"
#include "io/model/texture_parts.h"

namespace wfrt {

// The image that `where` names, sought from `folder`. If it is missing or broken that is an error, or in a lenient read
// a warning.
std::optional<ImageTexture> find_uv_image(const std::filesystem::path& folder, const std::string& name,
                                          const SourceLocation& where, ReadContext& context);

enum class MaskChannel { grey, alpha };
// Alpha if some pixel is not opaque.
MaskChannel usual_mask_channel(const ImageTexture& mask);
// The texture fades out, highlights and all, as the mask falls from `solid_from` to 0.
TextureModel masked(const TextureModel& texture, const ImageTexture& mask, MaskChannel channel, float solid_from = 1);
TextureModel masked(const TextureModel& texture, ImageModel mask, MaskChannel channel, float solid_from);
// One that shows nothing, not even highlights.
TextureModel clear_texture();

}  // namespace wfrt
