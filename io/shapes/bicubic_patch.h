#pragma once

#include <array>

#include "io/model/mesh.h"

namespace wfrt {

struct BicubicPatch {
  std::array<Vec3d, 16> points;  // four rows; u goes from row to row and v along a row
  std::array<Vec2d, 4> uv_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  int u_steps = 0, v_steps = 0;  // how often it is halved each way
  double flatness = 0;           // a piece that is flatter than this is not halved again
};

// The smooth triangles that POV-Ray defines a patch to be.
MeshModel tessellate(const BicubicPatch& patch);

}  // namespace wfrt
