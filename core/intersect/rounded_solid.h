// The numbers of a solid in single precision, as filter_solid reads them.
#pragma once

#include "core/scene/scene.h"
#include "core/shapes/rounded_shapes.h"

namespace wfrt {

struct RoundedSolid {
  struct alignas(16) Map : Affine3f {};
  // The solid's kind picks the member. One that is not simple has none.
  union Record {
    WFRT_HD Record() : quadric() {}

    RoundedSphere sphere;
    RoundedPlane plane;
    RoundedBox box;
    RoundedCone cone;
    RoundedDisc disc;
    RoundedTorus torus;
    RoundedQuadric quadric;
  };

  Map to_shape;
  Record record;
};

// The table for SceneView::rounded_solids. `scene` is in the host's memory.
Vector<RoundedSolid> round_solids(const SceneView& scene);

}  // namespace wfrt
