#include "io/shapes/formula_shapes.h"

#include "core/math/sampling.h"
#include "core/shapes/disc.h"
#include "core/shapes/ovus.h"
#include "core/shapes/polynomial.h"
#include "core/shapes/superellipsoid.h"
#include "io/shapes/polynomial_bounds.h"

namespace wfrt {
namespace {

template <class Record>
std::shared_ptr<PackedShape> packed_solid(ShapeKind kind, const Record& record, const Bounds3d& bounds) {
  auto shape = std::make_shared<PackedShape>(kind, sizeof record);
  shape->set_record(record);
  shape->set_solid_bounds(bounds);
  return shape;
}

Bounds3d about_origin(Vec3d reach) { return {-reach, reach}; }

std::size_t terms_up_to(int order) { return static_cast<std::size_t>((order + 1) * (order + 2) * (order + 3) / 6); }

}  // namespace

ShapeModel make_disc(Vec3d centre, Vec3d normal, double radius, double hole_radius) {
  if (dot(normal, normal) == 0) throw DegenerateShape("the normal of this disc has no length");
  auto shape = packed_solid(ShapeKind::disc, DiscShape{.radius = radius, .hole_radius = hole_radius},
                            about_origin(abs(Vec3d{radius, radius, 0})));
  shape->to_object = frame_along(normal, centre);
  shape->inside_bounds = {Vec3d::all(-infinity), {infinity, infinity, 0}};
  return {shape};
}

ShapeModel make_torus(double major, double minor) {
  const TorusShape torus{.major = std::abs(major), .minor = std::abs(minor)};
  const double reach = torus.major + torus.minor;
  auto shape = packed_solid(ShapeKind::torus, torus, about_origin({reach, torus.minor, reach}));
  if (major >= 0 && minor < 0) shape->bounds = {};  // in POV-Ray no ray meets it, but it still has an inside
  return {shape};
}

ShapeModel make_quadric(const QuadricShape& quadric) {
  return {packed_solid(ShapeKind::quadric, quadric, Bounds3d::everything())};
}

ShapeModel make_superellipsoid(double east_west, double north_south) {
  if (east_west < 0 || north_south < 0) throw BadShape("the exponents of a superellipsoid must not be negative");
  // Zero stands for the limit, a sharp edge.
  const SuperellipsoidShape record{.across = 2 / max(east_west, 1e-9), .along = 2 / max(north_south, 1e-9)};
  return {packed_solid(ShapeKind::superellipsoid, record, about_origin({1, 1, 1}))};
}

ShapeModel make_ovus(double bottom_radius, double top_radius) {
  if (bottom_radius < 0 || top_radius < 0) throw BadShape("the radii of an ovus must not be negative");
  if (top_radius >= 2 * bottom_radius) return {SphereModel{{0, bottom_radius, 0}, top_radius}};
  if (top_radius == 0) return {SphereModel{{}, bottom_radius}};
  // The side is an arc that touches both spheres from outside, so its centre lies at known distances from theirs.
  const double arc = 2 * max(bottom_radius, top_radius), to_bottom = arc - bottom_radius, to_top = arc - top_radius;
  const double height = (square(to_bottom) - square(to_top) + square(bottom_radius)) / (2 * bottom_radius);
  const OvusShape ovus{.bottom_radius = bottom_radius,
                       .top_radius = top_radius,
                       .spindle = {.major = std::sqrt(square(to_bottom) - square(height)), .minor = arc},
                       .spindle_height = height,
                       .side_low = -height * bottom_radius / to_bottom,
                       .side_high = bottom_radius + (bottom_radius - height) * top_radius / to_top};
  const double reach = max(arc - ovus.spindle.major, arc / 2);
  return {packed_solid(ShapeKind::ovus, ovus,
                       {{-reach, -bottom_radius, -reach}, {reach, bottom_radius + top_radius, reach}})};
}

ShapeModel make_julia_fractal(JuliaFractalShape fractal) {
  const JuliaFormula& formula = fractal.formula;
  if (!formula.hypercomplex && formula.function != JuliaFunction::sqr && formula.function != JuliaFunction::cube) {
    throw BadShape("a quaternion julia_fractal has only sqr and cube; other functions need 'hypercomplex'");
  }
  fractal.radius = formula.hypercomplex ? 4 : min(1 + std::sqrt(dot(fractal.seed, fractal.seed)), 2.0);
  return {packed_solid(ShapeKind::julia_fractal, fractal, about_origin(Vec3d::all(fractal.radius + 1e-6)))};
}

bool single_precision_serves(const IsosurfaceShape& surface, const FunctionEvaluator& function) {
  constexpr double tolerance = 0.05;  // of the accuracy
  const Bounds3d box = surface.container.box;
  const double reach = max_component(max(abs(box.low), abs(box.high)));
  if (2 * reach * std::numeric_limits<float>::epsilon() > tolerance * surface.accuracy) return false;
  constexpr Seed probes = 48;
  for (Seed i = 0; i < probes; ++i) {
    const Vec2f across = r2_sequence(i, 0);
    const Vec3f rounded = narrow(box.low + (box.high - box.low) * Vec3d{across.x, across.y, (i + 0.5) / probes});
    const Vec3d point = widen(rounded);
    const double exact = function(point), error = abs(function.in_single_precision(rounded) - exact);
    if (!std::isfinite(exact) || error <= 1e-5 * abs(exact - surface.threshold)) continue;
    const auto change = [&](Vec3d way) { return abs(function(point + way * surface.accuracy) - exact); };
    if (!(error <= tolerance * (change({1, 0, 0}) + change({0, 1, 0}) + change({0, 0, 1})))) return false;
  }
  return true;
}

ShapeModel make_isosurface(const IsosurfaceShape& surface, const FunctionRef& function) {
  auto shape = packed_solid(ShapeKind::isosurface, surface, surface.container.box);
  shape->functions = {{offsetof(IsosurfaceShape, function), function}};
  shape->unsupported = function->unsupported;
  return {shape};
}

std::size_t polynomial_size(int order) {
  if (order < 2 || order > PolynomialShape::max_order) throw BadShape("the order of a polynomial must be from 2 to 35");
  return terms_up_to(order);
}

std::size_t polynomial_term(int order, Vec3<int> powers) {
  if (min_component(powers) < 0 || max_component(powers) > order || powers.x + powers.y + powers.z > order) {
    throw BadShape("the powers of a term must not be negative, nor add up to more than the order");
  }
  const int i = order - powers.x, j = i - powers.y, k = j - powers.z;
  return terms_up_to(i - 1) + j * (j + 1) / 2 + k;
}

ShapeModel make_polynomial(int order, const Vector<double>& terms) {
  auto shape = std::make_shared<PackedShape>(ShapeKind::polynomial, sizeof(PolynomialShape));
  shape->set_record(PolynomialShape{.terms = shape->add_array(terms), .order = order});
  const PolynomialExtent extent = polynomial_extent(order, terms);
  shape->bounds = extent.surface;
  if (extent.encloses_inside) shape->inside_bounds = extent.surface;
  return {shape};
}

}  // namespace wfrt
