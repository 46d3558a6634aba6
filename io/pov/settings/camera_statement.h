#pragma once

#include "core/scene/camera.h"
#include "io/pov/language/parser.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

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
  UnsupportedFeaturePtr unsupported;

  // With neither normal nor bokeh.
  Camera record() const;
};

// Reads "{ ... }" after the keyword, as changes to `start`. With `cpe473`, look_at turns only the direction.
CameraModel parse_camera(Parser& parser, TextureReader& textures, bool cpe473, const CameraModel& start);

}  // namespace wfrt::pov
