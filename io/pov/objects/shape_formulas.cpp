// The statements of shapes that are given by a formula.
#include "io/pov/objects/shape_arguments.h"
#include "io/shapes/formula_shapes.h"
#include "io/shapes/parametric.h"

namespace wfrt::pov {
namespace {

Container parse_container(Parser& parser) {
  const Block outer = parser.open("contained_by");
  Container container;
  container.round = parser.accept(Keyword::sphere);
  if (!container.round && !parser.accept(Keyword::box)) parser.unexpected("'box' or 'sphere'");
  const Block inner = parser.open(container.round ? "sphere" : "box");
  if (container.round) {
    const SphereModel sphere = parse_sphere(parser);
    container.box = Bounds3d{sphere.centre, sphere.centre}.padded(sphere.radius);
  } else {
    const BoxModel box = parse_box(parser);
    container.box = {box.low, box.high};
  }
  parser.expect_close(inner);
  parser.expect_close(outer);
  return container;
}

FunctionRef parse_float_function(Parser& parser) {
  parser.expect(Keyword::function);
  FunctionRef function = parser.function();
  if (function->results != 1) throw BadShape("a shape's function must give a float, not a vector or a colour");
  return function;
}

double parse_positive(Parser& parser, Keyword word, double usual) {
  const Position position = parser.position();
  const double value = parser.number();
  if (value > 0) return value;
  parser.warn(position, std::string(spelling(word)) + " is not positive, so its default holds");
  return usual;
}

bool accept_julia_function(Parser& parser, JuliaFormula& formula) {
  // In the order of JuliaFunction.
  constexpr Keyword words[] = {Keyword::sqr,   Keyword::cube,  Keyword::exp,   Keyword::reciprocal, Keyword::sin,
                               Keyword::asin,  Keyword::sinh,  Keyword::asinh, Keyword::cos,        Keyword::acos,
                               Keyword::cosh,  Keyword::acosh, Keyword::tan,   Keyword::atan,       Keyword::tanh,
                               Keyword::atanh, Keyword::ln,    Keyword::pwr};
  for (std::size_t i = 0; i < std::size(words); ++i) {
    if (!parser.accept(words[i])) continue;
    formula.function = static_cast<JuliaFunction>(i);
    if (formula.function == JuliaFunction::pwr) {
      parser.expect('(');
      formula.exponent = {listed_number(parser), parser.number()};
      parser.expect(')');
    }
    return true;
  }
  return false;
}

Number4 parse_number4(Parser& parser) {
  const std::array<double, 4> v = parser.vector4();
  parser.comma();
  return {v[0], v[1], v[2], v[3]};
}

}  // namespace

ShapeModel parse_poly(Parser& parser, int order) {
  Vector<double> terms(polynomial_size(order));
  parser.comma();
  parser.expect('<');
  for (double& term : terms) {
    if (parser.at('>'))
      parser.fail("a polynomial of this order needs " + std::to_string(terms.size()) + " coefficients");
    term = listed_number(parser);
  }
  parser.expect('>');
  return make_polynomial(order, terms);
}

ShapeModel parse_polynomial(Parser& parser) {
  const int order = parser.integer();
  Vector<double> terms(polynomial_size(order));
  parser.comma();
  while (parser.accept(Keyword::xyz)) {
    parser.expect('(');
    Vec3<int> powers;
    for (int axis = 0; axis < 3; ++axis, parser.comma()) powers.at(axis) = parser.integer();
    const std::size_t term = blaming(parser, parser.position(), [&] { return polynomial_term(order, powers); });
    parser.expect(')');
    parser.expect(':');
    terms[term] = listed_number(parser);
  }
  return make_polynomial(order, terms);
}

ShapeModel parse_julia_fractal(Parser& parser) {
  JuliaFractalShape fractal{.seed = parse_number4(parser)};
  for (;;) {
    if (parser.accept(Keyword::max_iteration)) {
      fractal.iterations = max(parser.integer(), 1);
      if (fractal.iterations > 10'000) parser.fail("max_iteration can be at most 10000");
    } else if (parser.accept(Keyword::precision)) {
      fractal.step = 1 / clamp(parser.number(), 1.0, 1e5);
    } else if (parser.accept(Keyword::slice)) {
      const Number4 normal = parse_number4(parser);
      if (normal.w == 0) parser.fail("the fourth component of a slice's normal must not be zero");
      fractal.slope = Vec3d{normal.x, normal.y, normal.z} / -normal.w;
      fractal.lift = parser.number() * std::sqrt(dot(normal, normal)) / normal.w;
    } else if (parser.at(Keyword::quaternion) || parser.at(Keyword::hypercomplex)) {
      fractal.formula.hypercomplex = parser.next().keyword == Keyword::hypercomplex;
    } else if (!accept_julia_function(parser, fractal.formula)) {
      return make_julia_fractal(fractal);
    }
  }
}

ShapeModel parse_isosurface(Parser& parser) {
  const FunctionRef function = parse_float_function(parser);
  IsosurfaceShape surface;
  bool open = false;
  double least_gradient = 0;
  for (;;) {
    if (parser.accept(Keyword::contained_by)) {
      surface.container = parse_container(parser);
    } else if (parser.accept(Keyword::threshold)) {
      surface.threshold = parser.number();
    } else if (parser.accept(Keyword::accuracy)) {
      surface.accuracy = parse_positive(parser, Keyword::accuracy, IsosurfaceShape{}.accuracy);
    } else if (parser.accept(Keyword::max_gradient)) {
      surface.max_gradient = parse_positive(parser, Keyword::max_gradient, IsosurfaceShape{}.max_gradient);
    } else if (parser.accept(Keyword::evaluate)) {
      least_gradient = listed_number(parser);
      surface.overestimate = square(max(listed_number(parser), 1.0));
      parser.number();
    } else if (parser.accept(Keyword::max_trace)) {
      parser.number();  // CSG always gets every crossing that it asks for
    } else if (parser.accept(Keyword::open)) {
      open = true;
    } else if (!parser.accept(Keyword::all_intersections)) {
      break;
    }
  }
  if (least_gradient > surface.max_gradient) surface.max_gradient = least_gradient;
  surface.single_precision = !function->unsupported && single_precision_serves(surface, parser.evaluator(*function));
  ShapeModel shape = make_isosurface(surface, function);
  if (open) shape.flags = open_shape;
  return shape;
}

ShapeModel parse_parametric(Parser& parser) {
  ParametricSurface surface;
  for (FunctionRef& function : surface.functions) {
    function = parse_float_function(parser);
    parser.comma();
  }
  surface.first_uv = parser.vector2();
  parser.comma();
  surface.last_uv = parser.vector2();
  for (;;) {
    if (parser.accept(Keyword::contained_by)) {
      surface.container = parse_container(parser);
    } else if (parser.accept(Keyword::accuracy)) {
      surface.accuracy = parser.number();
    } else if (parser.accept(Keyword::max_gradient)) {
      parser.number();
    } else if (parser.accept(Keyword::precompute)) {
      listed_number(parser);
      while (parser.accept(Keyword::x) || parser.accept(Keyword::y) || parser.accept(Keyword::z)) parser.comma();
    } else {
      const auto& [x, y, z] = surface.functions;
      return make_parametric(surface, {parser.evaluator(*x), parser.evaluator(*y), parser.evaluator(*z)});
    }
  }
}

}  // namespace wfrt::pov
