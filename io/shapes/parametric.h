#pragma once

#include <array>

#include "core/shapes/container.h"
#include "io/flatten/function_evaluator.h"
#include "io/model/shape.h"

namespace wfrt {

struct ParametricSurface {
  std::array<FunctionRef, 3> functions;
  Vec2d first_uv, last_uv;
  Container container;
  double accuracy = 0.001;
};

// `evaluators` are those of the surface's functions.
ShapeModel make_parametric(const ParametricSurface& surface, const std::array<FunctionEvaluator, 3>& evaluators);

}  // namespace wfrt
