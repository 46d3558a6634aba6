// Scene space is a file's space, magnified by Settings::scale and then moved by Settings::origin.
#pragma once

#include "core/scene/scene.h"

namespace wfrt {

inline Vec3d to_scene_space(Vec3d point, const Settings& settings) { return point * settings.scale - settings.origin; }
Affine3d to_scene_space(const Settings& settings);
Camera to_scene_space(Camera camera, const Settings& settings);
Camera to_file_space(Camera camera, const Settings& settings);

// A power of two for a studio whose objects lie at these distances from one of them. Rays reach only from nearest_hit
// to farthest_hit, while data in metres may be of atoms or of planets.
double studio_scale(std::vector<double> distances);

// Magnifies the lengths that no transform reaches: those of lights, interiors, media, fogs and photons.
void scale_lengths(Scene& scene);

}  // namespace wfrt
