// Many spheres or cylinders that differ only in their shape and colour. They cost far less than as many Objects.
#pragma once

#include <functional>

#include "io/model/object.h"

namespace wfrt {

struct CylinderModel {
  Vec3d base, cap;
  double radius = 0;
  bool open = false;
};

// `Form` is SphereModel or CylinderModel. The functions take a number below `count` and give finite values. They are
// called until the scene is finished, so nothing is copied before that.
template <class Form>
struct Bulk {
  std::size_t count = 0;
  std::function<Form(std::size_t)> form;
  std::function<Rgbft(std::size_t)> colour;
  TextureModel texture;  // of layers; each colour takes the place of the top one's pigment
  SharedInterior interior;
};

}  // namespace wfrt
