#pragma once

#include <memory>

#include "core/scene/scene.h"
#include "io/flatten/texture_builder.h"
#include "io/model/bulk.h"

namespace wfrt {

// Flattens objects into a Scene. All that it is given is in the file's coordinates, the camera of
// `scene().settings` included; `finish` moves it to scene space.
class SceneAssembler {
 public:
  explicit SceneAssembler(Diagnostics& diagnostics, bool quick_colours = false);
  ~SceneAssembler();

  // For the settings, fogs, rainbows and sky pigments. Geometry, materials and lights are the builder's.
  Scene& scene();
  TextureBuilder& textures();

  // For the objects that are added from now on. At first it is black.
  void set_default_texture(const TextureModel& texture);
  // `blame` gives the object's source location, for the error of a scene that is too large.
  void add(Object object, const std::function<SourceLocation()>& blame = {});
  // Where shapes coincide, these count as added last.
  void add(Bulk<SphereModel> spheres);
  void add(Bulk<CylinderModel> cylinders);
  void add(const Light& light);
  // To the atmosphere.
  void add(MediumModel medium);

  // Call it once.
  Scene finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wfrt
