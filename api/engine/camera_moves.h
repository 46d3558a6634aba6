// Moves of a camera about a subject.
#pragma once

#include <functional>

#include "api/engine/subject.h"

namespace wfrt {

// The camera's directions, of unit length and at right angles.
struct CameraAxes {
  explicit CameraAxes(const Camera& camera);

  Vec3d right, up, forward;
};

// A right-handed camera at the subject's centre that looks at it from the front, a little to the right and above;
// unless the scene's triangles are flat and show much more from another side.
Camera studio_camera(const Scene& scene, const Subject& subject);

// Turns about the subject's vertical, so that the camera moves to its right.
Affine3d turn_about(const Subject& subject, const Camera& camera, double degrees);
void move(Camera& camera, const Affine3d& motion);
void orbit(Camera& camera, const Subject& subject, double azimuth, double elevation);

// As Subject::support.
using Support = std::function<double(Vec3d)>;

// Keeps the camera's direction, gives it square pixels at this ratio of width to height, and brings it as near as it
// can come with all in the picture.
void fit(Camera& camera, const Subject& subject, const Support& support, double aspect);
// Moves a perspective camera straight back, if that is needed to have all in the picture.
void back_off(Camera& camera, const Subject& subject, const Support& support);

void zoom(Camera& camera, double factor);
// Moves the picture of the subject's centre right and up, by shares of its height.
void pan(Camera& camera, const Subject& subject, double right, double up);

// Along the camera's direction.
double depth_of(const Camera& camera, Vec3d point);
// The picture's height at a depth, in the scene's units.
double picture_height_at(const Camera& camera, double depth);

}  // namespace wfrt
