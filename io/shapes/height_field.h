#pragma once

#include "io/flatten/function_evaluator.h"
#include "io/image/image.h"
#include "io/model/shape.h"

namespace wfrt {

// Row by row from z = 0. A height of 65536 would be y = 1.
struct HeightGrid {
  int width = 0, depth = 0;
  Vector<std::uint16_t> heights;
};

// A palette gives its index, and a colour its red and green as high and low byte. `decode` may be empty.
HeightGrid heights_of_image(const Image& image, const std::function<double(double)>& decode);
// A Fractint file, whose left half holds the high bytes and whose right half the low ones.
HeightGrid heights_of_pot(const Image& image);
// The function's value, or its grey level, over the unit square of x and y, where y = 1 is z = 0. As in POV-Ray,
// values outside 0..1 wrap around.
HeightGrid heights_of_function(const Function& function, const FunctionEvaluator& evaluator, int width, int depth);

// In the unit cube.
ShapeModel make_height_field(const HeightGrid& grid, double water_level, const UnsupportedFeaturePtr& unsupported = {});

}  // namespace wfrt
