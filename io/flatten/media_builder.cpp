#include "io/flatten/media_builder.h"

namespace wfrt {

Range add_media(TextureBuilder& textures, const std::vector<MediumModel>& models, const Affine3d& to_scene) {
  if (models.empty()) return {};
  Scene& scene = textures.scene();
  const Range media{static_cast<Index>(scene.media.size()), static_cast<Index>(models.size())};
  for (const MediumModel& model : models) {
    Medium medium = model.medium;
    medium.extinction = model.absorption + medium.scattering * model.scattered_extinction;
    medium.densities = {static_cast<Index>(scene.densities.size()), static_cast<Index>(model.densities.size())};
    for (const PigmentModel& density : model.densities) scene.densities.push_back(textures.add(density));
    if (!model.densities.empty()) medium.frame = append(scene.frames, model.placement.then(to_scene).inverse());
    scene.media.push_back(medium);
  }
  return media;
}

}  // namespace wfrt
