#pragma once

#include "core/math/colour.h"
#include "core/math/transform.h"

namespace wfrt {

enum class Beam : std::uint8_t { all_round, spot, cylinder };

// A grid of points that softens a light's shadows. The third axis is for the cubes of --soft-shadows.
struct LightArea {
  Vec3f axis_a, axis_b, axis_c;
  int count_a = 1, count_b = 1, count_c = 1;
  int adaptive = -1;  // the depth down to which the grid is always split; negative for all the way
  bool jitter = false;
  bool circular = false;
  bool orient = false;
  bool illumination = false;  // diffuse light and highlights come from the grid too

  WFRT_HD int points() const { return count_a * count_b * count_c; }
  WFRT_HD Affine3f axes() const { return {axis_a, axis_b, axis_c, {}}; }
};

struct Light {
  Vec3d position;
  Rgb colour = white();
  Vec3f axis{0, 0, 1};        // of unit length
  float target_distance = 1;  // to `point_at`, about which the rays of a parallel area light fan out
  Beam beam = Beam::all_round;
  bool parallel = false;
  bool shadowless = false;     // and without highlights
  bool dimmed_by_fog = false;  // and by the atmosphere's media, if it lights those
  bool lights_media = true;
  bool area_photons = false;       // photons leave its whole area, not just its centre
  std::uint16_t photon_flags = 0;  // MaterialFlag bits
  // For a spot the cosines of the two angles, for a cylinder the two distances from the axis.
  float radius = 0, falloff = 0;
  float tightness = 0;
  float fade_distance = 0, fade_power = 0;
  Vec3f attenuation{1, 0, 0};  // divides the colour by x + y r + z r^2
  LightArea area;
  Index group = 0;                     // 0 for a global light
  Index projected_through = no_index;  // the root of a CSG tree whose solids are in no group
};

}  // namespace wfrt
