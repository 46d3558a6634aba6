// The register machine that runs user functions.
#include "core/function/opcode.h"
#include "core/scene.h"
#include "core/texture/noise.h"

namespace wfrt {
namespace function_machine {

// A function often asks for several components of a pigment at the same point.
struct LastPigment {
  Index pigment = no_index;
  Vec3d point;
  Rgbft value;
};

template <int levels>
WFRT_HD inline double pigment_component(const SceneView& scene, Index pigment, Vec3d point, int component,
                                        LastPigment& last) {
  if (last.pigment != pigment || !(last.point == point))
    last = {pigment, point, nested_pigment_at<levels>(scene, pigment, point)};
  const Rgb colour = last.value.colour;
  return component < 3 ? colour[component] : component == 3 ? last.value.filter : last.value.transmit;
}

// Far out, or at NaN, lattices overflow their integers.
WFRT_HD inline Vec3d tame_point(double x, double y, double z) {
  const auto tame = [](double v) { return std::abs(v) < 1e9 ? v : 0; };
  return {tame(x), tame(y), tame(z)};
}

}  // namespace function_machine

WFRT_OUTLINE double apply(Unary function, double a) {
  switch (function) {
    case Unary::abs: return std::abs(a);
    case Unary::sqrt: return std::sqrt(a);
    case Unary::floor: return std::floor(a);
    case Unary::ceil: return std::ceil(a);
    case Unary::truncate: return std::trunc(a);
    case Unary::exp: return std::exp(a);
    case Unary::ln: return std::log(a);
    case Unary::log10: return std::log10(a);
    case Unary::sin: return std::sin(a);
    case Unary::cos: return std::cos(a);
    case Unary::tan: return std::tan(a);
    case Unary::asin: return std::asin(a);
    case Unary::acos: return std::acos(a);
    case Unary::atan: return std::atan(a);
    case Unary::sinh: return std::sinh(a);
    case Unary::cosh: return std::cosh(a);
    case Unary::tanh: return std::tanh(a);
    case Unary::asinh: return std::asinh(a);
    case Unary::acosh: return std::acosh(a);
    default: return std::atanh(a);
  }
}

WFRT_OUTLINE double apply(Opcode op, int which, double a, double b, double c) {
  switch (op) {
    case Opcode::add: return a + b;
    case Opcode::subtract: return a - b;
    case Opcode::multiply: return a * b;
    case Opcode::divide: return a / b;
    case Opcode::multiply_add: return a * b + c;
    case Opcode::square_root: return std::sqrt(a);
    case Opcode::absolute: return std::abs(a);
    case Opcode::minimum: return min(a, b);
    case Opcode::maximum: return max(a, b);
    case Opcode::less: return a < b;
    case Opcode::at_most: return a <= b;
    case Opcode::equal: return a == b;
    case Opcode::unequal: return a != b;
    case Opcode::choose: return a < 0 ? b : c;
    case Opcode::power: return std::pow(a, b);
    case Opcode::remainder: return std::fmod(a, b);
    case Opcode::arc_tangent: return std::atan2(a, b);
    case Opcode::unary: return apply(static_cast<Unary>(which), a);
    default: return a;
  }
}

template <int levels>
WFRT_OUTLINE double run_function(const SceneView& scene, Index function, double* registers, double* results) {
  using function_machine::tame_point;
  const FunctionTables<Span>& tables = scene.functions;
  const FunctionProgram& program = tables.programs[function];
  const auto resource = [&](const Instruction& step) {
    return tables.resources[program.first_resource + step.resource];
  };
  function_machine::LastPigment last_pigment;
  int loop_steps = 0;
  for (const Instruction* next = &tables.code[program.first_instruction];;) {
    const Instruction& step = *next++;
    registers[constant_register] = step.constant;
    const double a = registers[step.a], b = registers[step.b];
    const double& c = registers[step.c];
    double& to = registers[step.to];
    switch (step.op) {
      // The cheap ones are repeated from `apply`, since a second dispatch would cost more than they do.
      case Opcode::move: to = a; break;
      case Opcode::add: to = a + b; break;
      case Opcode::subtract: to = a - b; break;
      case Opcode::multiply: to = a * b; break;
      case Opcode::divide: to = a / b; break;
      case Opcode::multiply_add: to = a * b + c; break;
      case Opcode::square_root: to = std::sqrt(a); break;
      case Opcode::absolute: to = std::abs(a); break;
      case Opcode::minimum: to = min(a, b); break;
      case Opcode::maximum: to = max(a, b); break;
      case Opcode::unary: to = apply(static_cast<Unary>(step.which), a); break;
      case Opcode::noise: to = noise_at(scene, tame_point(a, b, c), step.which); break;
      case Opcode::pattern: to = nested_pattern_at<levels>(scene, resource(step), tame_point(a, b, c)); break;
      case Opcode::pigment:
        to = function_machine::pigment_component<levels>(scene, resource(step), tame_point(a, b, c), step.which,
                                                         last_pigment);
        break;
      case Opcode::spline: {
        const SplineRecord& spline = tables.splines[resource(step)];
        to = spline_at({&tables.knots[spline.knots.first], spline.knots.count}, spline.kind, a, step.which);
        break;
      }
      case Opcode::jump: next += static_cast<int>(step.constant); break;
      case Opcode::jump_unless_negative: next += a < 0 ? 0 : static_cast<int>(step.constant); break;
      case Opcode::leave_loop:
        if (++loop_steps > max_loop_steps) return std::numeric_limits<double>::quiet_NaN();
        next += a <= b ? 0 : static_cast<int>(step.constant);
        break;
      case Opcode::result:
        if (results) results[step.which] = a;
        break;
      case Opcode::finish: return a;
      default: to = apply(step.op, step.which, a, b, c);
    }
  }
}

template <int levels>
WFRT_OUTLINE double nested_function_at(const SceneView& scene, Index function, Vec3d point) {
  double registers[function_registers];
  registers[0] = point.x;
  registers[1] = point.y;
  registers[2] = point.z;
  return run_function<levels>(scene, function, registers, nullptr);
}

#ifndef __CUDACC__
static_assert(max_function_depth == 3);
template double nested_function_at<0>(const SceneView&, Index, Vec3d);
template double nested_function_at<1>(const SceneView&, Index, Vec3d);
template double nested_function_at<2>(const SceneView&, Index, Vec3d);
template double run_function<2>(const SceneView&, Index, double*, double*);
#endif

}  // namespace wfrt
