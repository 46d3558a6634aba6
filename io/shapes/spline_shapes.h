// Shapes that are drawn with a list of points.
#pragma once

#include "io/shapes/outline_builder.h"

namespace wfrt {

struct SweptSphere {
  Vec3d centre;
  double radius;
};

// A shape with no surface and no inside.
ShapeModel make_empty_shape();
// Each loop ends where its first point comes again. The last may be left open.
ShapeModel make_polygon(const Vector<Vec3d>& points);
// Points are (x, z). Only a linear spline may leave its last loop open. Surplus points are left in `points`.
ShapeModel make_prism(CurveKind kind, Vector<Vec2d>& points, double low, double high, bool conic);
// The outline swept along z in its own space.
ShapeModel make_prism(const OutlineBuilder& outline, double low, double high, bool conic, const Affine3d& to_object);
// Points are (radius, y).
ShapeModel make_lathe(CurveKind kind, const Vector<Vec2d>& points);
ShapeModel make_sor(const Vector<Vec2d>& points);
ShapeModel make_sphere_sweep(CurveKind kind, const Vector<SweptSphere>& spheres);

}  // namespace wfrt
