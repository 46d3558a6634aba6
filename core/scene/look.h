// What the options of the look add to a scene. No scene language sets it.
#pragma once

#include "core/base/tables.h"
#include "core/math/colour.h"

namespace wfrt {

// A disc under the objects that shows nothing but their shadows.
struct Floor {
  float radius = 0;  // 0 for no floor
  Vec3f centre, normal;
  Vec3f to_light;
  Rgb glow;  // added at its centre, so that shadows show on a dark background
};

struct Look {
  float occlusion_reach = 0;  // 0 for no ambient occlusion
  Floor floor;
  float outline_width = 0;        // as a share of the picture's height
  bool plain_background = false;  // neither the sky's pigments nor fog hide the background
  Index hidden_plane = no_index;  // a backdrop, whose place the background has taken
  bool metered = false;           // radiosity keeps ambient light, and `exposure` offsets what it adds
  float exposure = 1;             // scales the light of the diffuse surfaces that the camera sees

  bool maps_occlusion() const { return occlusion_reach > 0 || floor.radius > 0; }
};

// How a scene is to be presented. Only the host reads it.
struct Staging {
  Vec3f sky{0, 1, 0};   // the direction that the scene calls up
  bool studio = false;  // see io/flatten/studio.h
  bool framed = false;  // it has no camera of its own
};

}  // namespace wfrt
