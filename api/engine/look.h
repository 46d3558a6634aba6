// The lights, background and floor that the options of the look ask for.
#pragma once

#include "api/engine/camera_moves.h"
#include "api/engine/options.h"

namespace wfrt {

// A key light with soft shadows, a fill light and a rim light, placed about the camera.
std::vector<Light> studio_lights(const Subject& subject, const Camera& camera);

// These leave alone the lights that are soft already, or cast no shadows.
void soften_to_cube(Light& light, float side);
void soften_for(Light& light, const Subject& subject, const SceneView& scene);

// A plane that only glows in one colour and faces the scene's camera, such as PyMOL's, is a background in all but name.
// This makes it one, so that it stays behind the objects from every side.
void replace_backdrop(Settings& settings, const Scene& scene);
void set_background(Settings& settings, const Background& background);

// The floor is level, unless the camera would see it edge on; then it leans towards the camera.
Vec3d floor_normal(const Subject& subject, const Camera& camera);
// That of the subject together with its image on the floor.
Support support_with_floor(const Support& support, Vec3d normal);
Floor floor_under(const Subject& subject, const Support& support, Vec3d normal, const std::vector<Light>& lights);
// What a floor must add to a background for its shadows to show.
Rgb floor_glow(const Settings& settings);

}  // namespace wfrt
