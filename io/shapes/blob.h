#pragma once

#include "io/model/shape.h"
#include "io/model/texture.h"

namespace wfrt {

// A sphere if its ends are the same.
struct BlobPart {
  Vec3d from, to;
  double radius = 1;
  double strength = 1;
  Affine3d transform;
  TextureModel texture;  // in the blob's space
};

ShapeModel make_blob(const Vector<BlobPart>& parts, double threshold);

}  // namespace wfrt
