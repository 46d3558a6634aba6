// Photons, each spread over a disc or ball whose size follows their density about it.
#pragma once

#include "core/math/colour.h"
#include "core/math/point_tree.h"

namespace wfrt {

struct Photon {
  Vec3f position;
  float sharpness = 0;  // 1 / radius^2
  Vec3f to_light;
  Rgb power;  // in a map, the light that it gives at its own position

  // Epanechnikov's kernel. It is negative beyond the radius.
  template <class T>
  WFRT_INLINE T weight(T squared_distance) const {
    return 1 - squared_distance * sharpness;
  }
};

struct PhotonMap {
  Span<PointNode> nodes;
  Span<Photon> photons;
};

struct PhotonMaps {
  PhotonMap surfaces, media;
};

struct PhotonSpread {
  bool in_volume;
  int overlap;        // about how many photons reach each point
  float most_radius;  // 0 for a few times the usual one
};

// Sorts photons into a tree, whatever their order, and gives them their radii.
std::vector<PointNode> build_photon_tree(std::vector<Photon>& photons, const PhotonSpread& spread);

}  // namespace wfrt
