// Turns the options of look and camera into what a backend needs. None of them changes a scene's geometry, so a scene
// that is prepared once serves them all.
#pragma once

#include <optional>
#include <vector>

#include "api/engine/options.h"
#include "api/engine/subject.h"

namespace wfrt {

// It keeps what it has measured of the scene, which must outlive it.
class Director {
 public:
  explicit Director(const Scene& scene) : scene_(scene) {}

  // Adds the settings, lights, alpha and anti-aliasing that the changes ask for, at the options' size. The lights stay
  // until the next call.
  RenderOptions direct(const SceneChanges& changes, RenderOptions options);

  // Along the camera's direction, to what the picture of directed options shows at (x, y), each from 0 to 1 from the
  // top left. It is what SceneChanges::focus takes.
  std::optional<double> distance_at(const RenderOptions& directed, double x, double y) const;

 private:
  const Subject& subject();
  float in_scene(float length) const { return static_cast<float>(length * scene_.settings.scale); }
  Camera camera_for(const SceneChanges& changes, double aspect);
  void set_lights(const SceneChanges& changes, const Camera& camera);
  void set_look(const SceneChanges& changes, Settings& settings, bool alpha);
  void set_lens(const SceneChanges& changes, RenderOptions& options);
  void turn(double degrees, Settings& settings);

  const Scene& scene_;
  std::optional<Subject> subject_;
  std::optional<Camera> studio_camera_;
  std::vector<Light> lights_;
};

}  // namespace wfrt
