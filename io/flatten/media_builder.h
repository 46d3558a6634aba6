#pragma once

#include "core/scene/scene.h"
#include "io/flatten/texture_builder.h"
#include "io/model/medium.h"

namespace wfrt {

// Appends media to the builder's scene. `to_scene` leads from their space to scene space.
Range add_media(TextureBuilder& textures, const std::vector<MediumModel>& models, const Affine3d& to_scene);

}  // namespace wfrt
