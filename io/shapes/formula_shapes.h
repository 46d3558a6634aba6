// Shapes that a few numbers or a formula describe. Like all makers of shapes these throw BadShape.
#pragma once

#include "core/shapes/isosurface.h"
#include "core/shapes/julia_fractal.h"
#include "core/shapes/quadric.h"
#include "io/flatten/function_evaluator.h"
#include "io/model/shape.h"

namespace wfrt {

ShapeModel make_disc(Vec3d centre, Vec3d normal, double radius, double hole_radius);
ShapeModel make_torus(double major, double minor);
ShapeModel make_quadric(const QuadricShape& quadric);
ShapeModel make_superellipsoid(double east_west, double north_south);
ShapeModel make_ovus(double bottom_radius, double top_radius);
// Works out the record's radius.
ShapeModel make_julia_fractal(JuliaFractalShape fractal);
// Whether rounding to floats moves the surface by much less than its accuracy, as far as some probes can tell.
bool single_precision_serves(const IsosurfaceShape& surface, const FunctionEvaluator& function);
// The surface's accuracy and max_gradient are positive.
ShapeModel make_isosurface(const IsosurfaceShape& surface, const FunctionRef& function);

// The number of terms; it also checks the order.
std::size_t polynomial_size(int order);
std::size_t polynomial_term(int order, Vec3<int> powers);
ShapeModel make_polynomial(int order, const Vector<double>& terms);

}  // namespace wfrt
