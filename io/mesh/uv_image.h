// The images of mesh files, which follow the faces' uv.
#pragma once

#include "io/model/texture.h"
#include "io/read.h"

namespace wfrt {

// The image that `place` names, sought from `folder`. If it is missing or broken that is an error, or in a lenient read
// a warning.
std::optional<CourseImage> find_uv_image(const std::filesystem::path& folder, const std::string& name,
                                         const Place& place, ReadContext& context);

enum class MaskChannel { grey, alpha };
// Alpha if some pixel is not opaque.
MaskChannel usual_mask_channel(const CourseImage& mask);
// The texture fades out, highlights and all, as the mask falls from `solid_from` to 0.
TextureModel masked(const TextureModel& texture, const CourseImage& mask, MaskChannel channel, float solid_from = 1);

}  // namespace wfrt
