#include "io/pov/objects/shape_statements.h"

#include "io/pov/objects/shape_arguments.h"
#include "io/shapes/formula_shapes.h"
#include "io/shapes/spline_shapes.h"

namespace wfrt::pov {
namespace {

ShapeModel parse_plane(Parser& parser) {
  const Vec3d normal = listed_vector(parser);
  if (dot(normal, normal) == 0) throw BadShape("the normal of a plane has no length");
  return {PlaneModel{normal / length(normal), parser.number()}};
}

ShapeModel checked_cone(ConeModel cone) {
  if (length(cone.cap - cone.base) < 1e-10) throw BadShape("the two ends of a cylinder or cone must differ");
  if (cone.base_radius <= 0 && cone.cap_radius <= 0) cone = {cone.base, -cone.base_radius, cone.cap, -cone.cap_radius};
  return {cone};
}

ShapeModel parse_cylinder(Parser& parser) {
  const Vec3d base = listed_vector(parser), cap = listed_vector(parser);
  const double radius = parser.number();
  return checked_cone({base, radius, cap, radius});
}

ShapeModel parse_disc(Parser& parser) {
  const Vec3d centre = listed_vector(parser), normal = listed_vector(parser);
  const double radius = listed_number(parser);
  return make_disc(centre, normal, radius, parser.optional_number().value_or(0));
}

ShapeModel parse_torus(Parser& parser) {
  const Position position = parser.position();
  const double major = listed_number(parser), minor = parser.number();
  if (major < 0) parser.warn(position, "the major radius of this torus is negative; POV-Ray draws only a part of it");
  if (major >= 0 && minor < 0)
    parser.warn(position, "the minor radius of this torus is negative, so it has no surface");
  return make_torus(major, minor);
}

ShapeModel parse_ovus(Parser& parser) {
  const double bottom_radius = listed_number(parser);
  return make_ovus(bottom_radius, parser.number());
}

ShapeModel parse_superellipsoid(Parser& parser) {
  const Vec2d exponents = parser.vector2();
  return make_superellipsoid(exponents.x, exponents.y);
}

using ShapeParser = ShapeModel (*)(Parser&, const ShapeContext&);

template <auto parse>
ShapeModel without_context(Parser& parser, const ShapeContext& /*context*/) {
  return {parse(parser)};
}

ShapeModel parse_cone(Parser& parser) {
  return checked_cone({listed_vector(parser), listed_number(parser), listed_vector(parser), parser.number()});
}
ShapeModel parse_quadric(Parser& parser) {
  return make_quadric({{}, listed_vector(parser), listed_vector(parser), listed_vector(parser), parser.number()});
}
ShapeModel parse_cubic(Parser& parser) { return parse_poly(parser, 3); }
ShapeModel parse_quartic(Parser& parser) { return parse_poly(parser, 4); }
ShapeModel parse_any_poly(Parser& parser) { return parse_poly(parser, parser.integer()); }

ShapeParser shape_parser(Keyword keyword) {
  switch (keyword) {
    case Keyword::blob: return parse_blob;
    case Keyword::box: return without_context<parse_box>;
    case Keyword::cone: return without_context<parse_cone>;
    case Keyword::cubic: return without_context<parse_cubic>;
    case Keyword::cylinder: return without_context<parse_cylinder>;
    case Keyword::disc: return without_context<parse_disc>;
    case Keyword::height_field: return parse_height_field;
    case Keyword::isosurface: return without_context<parse_isosurface>;
    case Keyword::julia_fractal: return without_context<parse_julia_fractal>;
    case Keyword::lathe: return without_context<parse_lathe>;
    case Keyword::ovus: return without_context<parse_ovus>;
    case Keyword::parametric: return without_context<parse_parametric>;
    case Keyword::plane: return without_context<parse_plane>;
    case Keyword::poly: return without_context<parse_any_poly>;
    case Keyword::polygon: return without_context<parse_polygon>;
    case Keyword::polynomial: return without_context<parse_polynomial>;
    case Keyword::prism: return without_context<parse_prism>;
    case Keyword::quadric: return without_context<parse_quadric>;
    case Keyword::quartic: return without_context<parse_quartic>;
    case Keyword::sor: return without_context<parse_sor>;
    case Keyword::sphere: return without_context<parse_sphere>;
    case Keyword::sphere_sweep: return without_context<parse_sphere_sweep>;
    case Keyword::superellipsoid: return without_context<parse_superellipsoid>;
    case Keyword::torus: return without_context<parse_torus>;
    default: return nullptr;
  }
}

}  // namespace

SphereModel parse_sphere(Parser& parser) { return {listed_vector(parser), std::abs(parser.number())}; }

BoxModel parse_box(Parser& parser) {
  const Vec3d first = listed_vector(parser), second = parser.vector3();
  return {min(first, second), max(first, second)};
}

bool starts_shape(Keyword keyword) { return shape_parser(keyword) != nullptr; }

ShapeModel parse_shape(Parser& parser, Keyword keyword, const ShapeContext& context) {
  const Position position = parser.position();
  ShapeModel shape = blaming(parser, position, [&] {
    try {
      return shape_parser(keyword)(parser, context);
    } catch (const DegenerateShape& fault) {
      parser.warn(position, std::string(fault.what()) + ", so it is left out, as in POV-Ray");
      return make_empty_shape();
    }
  });
  parser.comma();
  return shape;
}

bool parse_shape_modifier(Parser& parser, ShapeModel* shape) {
  // Roots are always found with care, and parts always have a tree.
  if (parser.accept(Keyword::sturm) || parser.accept(Keyword::hierarchy)) {
    parser.optional_boolean();
    return true;
  }
  if (shape == nullptr) return false;
  const ShapeKind kind = shape->kind();
  const bool has_caps =
      kind == ShapeKind::cone || kind == ShapeKind::prism || kind == ShapeKind::sor || kind == ShapeKind::isosurface;
  if (has_caps && parser.accept(Keyword::open)) {
    shape->flags |= open_shape;
  } else if (kind == ShapeKind::height_field && parser.accept(Keyword::smooth)) {
    shape->flags |= smooth_shape;
  } else {
    return false;
  }
  return true;
}

}  // namespace wfrt::pov
