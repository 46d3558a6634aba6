// The longer argument lists behind parse_shape. Each may throw BadShape.
#pragma once

#include "io/pov/objects/shape_statements.h"

namespace wfrt::pov {

// Each takes the comma that may follow.
inline double listed_number(Parser& parser) {
  const double value = parser.number();
  parser.comma();
  return value;
}
inline Vec3d listed_vector(Parser& parser) {
  const Vec3d value = parser.vector3();
  parser.comma();
  return value;
}

// Runs `make`, and gives a BadShape its place.
template <class Make>
auto blaming(Parser& parser, Position position, Make&& make) {
  try {
    return make();
  } catch (const BadShape& fault) {
    parser.fail(position, fault.what());
  }
}

SphereModel parse_sphere(Parser& parser);
BoxModel parse_box(Parser& parser);

// shape_formulas.cpp
ShapeModel parse_poly(Parser& parser, int order);
ShapeModel parse_polynomial(Parser& parser);
ShapeModel parse_julia_fractal(Parser& parser);
ShapeModel parse_isosurface(Parser& parser);
ShapeModel parse_parametric(Parser& parser);

// shape_lists.cpp
ShapeModel parse_polygon(Parser& parser);
ShapeModel parse_prism(Parser& parser);
ShapeModel parse_lathe(Parser& parser);
ShapeModel parse_sor(Parser& parser);
ShapeModel parse_sphere_sweep(Parser& parser);
ShapeModel parse_blob(Parser& parser, const ShapeContext& context);

// shape_files.cpp
ShapeModel parse_height_field(Parser& parser, const ShapeContext& context);

}  // namespace wfrt::pov
