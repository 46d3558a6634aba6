// Spheres, cylinders and triangles that need no transform of their own, still in double precision.
#pragma once

#include <optional>

#include "core/scene/scene.h"
#include "io/model/object.h"

namespace wfrt {

struct SimpleSphere {
  SphereModel model;
  Index material;
};

struct SimpleCylinder {
  Vec3d base, cap;
  double radius;
  Index material;
  bool capped;
};

struct SimpleTriangle {
  std::array<Vec3d, 3> corners;
  Index material;
  Index normals;  // the first of three in the scene's table, or no_index
};

// Each gives nothing if the shape is another, or if `to_world` distorts it. The material is left to the caller.
std::optional<SimpleSphere> simple_sphere(const ShapeModel& shape, const Affine3d& to_world);
std::optional<SimpleCylinder> simple_cylinder(const ShapeModel& shape, const Affine3d& to_world);
SimpleTriangle simple_triangle(const TriangleModel& triangle, const Affine3d& to_world, Index material,
                               Vector<Vec3f>& normals);

// How far the point is outside the solid; negative within.
double distance_from(const SimpleSphere& sphere, Vec3d point);
double distance_from(const SimpleCylinder& cylinder, Vec3d point);

// Whether single precision would show, seen from `eye`.
bool needs_double(const SimpleSphere& sphere, Vec3d eye);
bool needs_double(const SimpleCylinder& cylinder, Vec3d eye);

}  // namespace wfrt
