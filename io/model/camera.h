// POV-Ray's camera as readers hold it, in the file's coordinates.
#pragma once

#include <optional>
#include <vector>

#include "core/scene/camera.h"
#include "io/model/mesh.h"

namespace wfrt {

struct PlacedMesh {
  SharedMesh mesh;
  Affine3d transform;
};

struct CameraModel {
  Projection projection = Projection::perspective;
  Vec3d location;
  Vec3d direction{0, 0, 1}, right{1.33, 0, 0}, up{0, 1, 0};
  Vec3d sky{0, 1, 0};
  Vec3d look_at{0, 0, 1};
  std::optional<double> angle, vertical_angle;
  double aperture = 0;
  int blur_samples = 0, least_blur_samples = 0;
  float blur_confidence = Camera{}.blur_confidence, blur_variance = Camera{}.blur_variance;
  std::optional<double> focus_distance;
  NormalModel normal;
  std::optional<PigmentModel> bokeh;
  MeshCamera mesh;
  std::vector<PlacedMesh> meshes;
  bool smooth = false;  // rays follow those meshes' own normals

  // Sets the length of `direction` for a field of view of `angle`, which must be between 0 and 180 degrees.
  void zoom();
  // Turns the camera towards `look_at`, which must differ from `location`. CPE 473 turns only the direction.
  void aim(bool direction_only);
  // Makes an orthographic camera show what a perspective one would at the distance of `look_at`.
  void widen_to_look_at();

  // The scene's record, with neither normal nor bokeh.
  Camera record() const;
};

}  // namespace wfrt
