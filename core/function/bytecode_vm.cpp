#include "core/function/bytecode_vm.h"

#include "core/base/intrinsics.h"
#include "core/scene/scene.h"
#include "core/texture/patterns/noise.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Far out, or at NaN, lattices overflow their integers.
template <class Real>
WFRT_INLINE Double3 tame_point(Real x, Real y, Real z) {
  const auto tame = [](Real v) { return Double(select(abs(v) < 1e9F, v, Real(0))); };
  return {tame(x), tame(y), tame(z)};
}

// A function often asks for several components of a pigment at the same point.
struct LastPigment {
  Index pigment = no_index;
  Mask lanes;
  union {
    Double3 point;
  };
  union {
    RgbftLanes value;
  };

  WFRT_HD LastPigment() {}
};

template <int levels>
WFRT_HD_NOINLINE Float look_up(const SceneView& scene, Passed<Instruction> step, Index resource, const Double3& point,
                               Mask active, LastPigment& last) {
  if (step.op == Opcode::pattern) return nested_pattern_at<levels>(scene, resource, point, active);
  if (last.pigment != resource || any(active && !(last.lanes && last.point == point))) {
    last.pigment = resource;
    last.lanes = active;
    last.point = point;
    last.value = nested_pigment_at<levels>(scene, resource, point, active);
  }
  return step.which < 3 ? last.value.colour[step.which] : step.which == 3 ? last.value.filter : last.value.transmit;
}

WFRT_HD_NOINLINE Double look_up_spline(const SceneView& scene, Index index, int component, const Double& time,
                                       Mask active) {
  const SplineRecord& spline = scene.functions.splines[index];
  const Span<SplineKnot> knots{&scene.functions.knots[spline.knots.first], spline.knots.count};
  Double value = 0;
  for_each_lane(
      active, [&](int lane) { set_lane(value, lane, spline_at(knots, spline.kind, get_lane(time, lane), component)); });
  return value;
}

// Which lanes run which instruction. Lanes that jump ahead wait there for the others.
class ControlFlow {
 public:
  WFRT_INLINE ControlFlow(Index first, Mask active) : next(first), running(active) {}

  WFRT_INLINE bool diverged() const { return lane_count > 1 && rejoin_at_ != no_index; }

  WFRT_INLINE void jump(Mask lanes, const Instruction& step) {
    lanes &= running;
    if (none(lanes)) return;
    const Index target = next + static_cast<int>(step.constant);
    if (lane_count == 1) {
      next = target;
      return;
    }
    waiting_at_ = select(lanes, UInt(target), select(running, UInt(next), waiting_at_));
    next = min_lane(waiting_at_);
    running = false;
    rejoin();
  }
  // To be called before each instruction.
  WFRT_INLINE void collect() {
    if (lane_count > 1 && next == rejoin_at_) rejoin();
  }

  Index next;
  Mask running;

 private:
  WFRT_INLINE void rejoin() {
    const Mask arrived = waiting_at_ == next;
    running |= arrived;
    waiting_at_ = select(arrived, UInt(no_index), waiting_at_);
    rejoin_at_ = min_lane(waiting_at_);
  }

  UInt waiting_at_ = no_index;
  Index rejoin_at_ = no_index;
};

}  // namespace

template <class Real>
WFRT_HD_NOINLINE Real apply(Unary function, Real a) {
  switch (function) {
    case Unary::abs: return abs(a);
    case Unary::sqrt: return sqrt(a);
    case Unary::floor: return floor(a);
    case Unary::ceil: return ceil(a);
    case Unary::truncate: return trunc(a);
    case Unary::exp: return exp(a);
    case Unary::ln: return log(a);
    case Unary::log10: return log10(a);
    case Unary::sin: return sin(a);
    case Unary::cos: return cos(a);
    case Unary::tan: return tan(a);
    case Unary::asin: return asin(a);
    case Unary::acos: return acos(a);
    case Unary::atan: return atan(a);
    case Unary::sinh: return sinh(a);
    case Unary::cosh: return cosh(a);
    case Unary::tanh: return tanh(a);
    case Unary::asinh: return asinh(a);
    case Unary::acosh: return acosh(a);
    case Unary::atanh: return atanh(a);
  }
  return a;
}

template <class Real>
WFRT_HD_NOINLINE Real apply(Opcode op, int which, Real a, Real b, Real c) {
  const auto truth = [](Mask lanes) { return select(lanes, Real(1), Real(0)); };
  switch (op) {
    case Opcode::add: return a + b;
    case Opcode::subtract: return a - b;
    case Opcode::multiply: return a * b;
    case Opcode::divide: return a / b;
    case Opcode::multiply_add: return a * b + c;
    case Opcode::square_root: return sqrt(a);
    case Opcode::absolute: return abs(a);
    case Opcode::minimum: return min(a, b);
    case Opcode::maximum: return max(a, b);
    case Opcode::less: return truth(a < b);
    case Opcode::at_most: return truth(a <= b);
    case Opcode::equal: return truth(a == b);
    case Opcode::unequal: return truth(a != b);
    case Opcode::choose: return select(a < 0, b, c);
    case Opcode::power: return pow(a, b);
    case Opcode::remainder: return fmod(a, b);
    case Opcode::arc_tangent: return atan2(a, b);
    case Opcode::unary: return apply(static_cast<Unary>(which), a);
    case Opcode::move:
    case Opcode::noise:
    case Opcode::pattern:
    case Opcode::pigment:
    case Opcode::spline:
    case Opcode::jump:
    case Opcode::jump_unless_negative:
    case Opcode::leave_loop:
    case Opcode::result:
    case Opcode::finish: break;
  }
  return a;
}

template <int levels, class Real>
WFRT_HD Real run_function(const SceneView& scene, Index function, RegisterFile<Real> registers, Real* results,
                          Mask active) {
  const FunctionTables<Span>& tables = scene.functions;
  const FunctionProgram& program = tables.programs[function];
  const Instruction* const code = tables.code.data();
  const auto resource = [&](const Instruction& step) {
    return tables.resources[program.first_resource + step.resource];
  };
  LastPigment last_pigment;
  Int loop_steps = 0;
  for (ControlFlow flow(program.first_instruction, active);;) {
    flow.collect();
    const Instruction& step = load_wide(code[flow.next++]);
    registers.set_constant(step.constant);
    const Real a = registers[step.a];
    const auto b = [&] { return registers[step.b]; };
    const auto c = [&] { return registers[step.c]; };
    // Library functions are slow on what an idle lane may hold.
    const auto tidy = [&](Real operand) { return select(flow.running, operand, Real(1)); };
    Real value = a;
    switch (step.op) {
      // The cheap ones are repeated from `apply`, since a second dispatch would cost more than they do.
      case Opcode::move: break;
      case Opcode::add: value = a + b(); break;
      case Opcode::subtract: value = a - b(); break;
      case Opcode::multiply: value = a * b(); break;
      case Opcode::divide: value = a / b(); break;
      case Opcode::multiply_add: value = a * b() + c(); break;
      case Opcode::square_root: value = sqrt(a); break;
      case Opcode::absolute: value = abs(a); break;
      case Opcode::minimum: value = min(a, b()); break;
      case Opcode::maximum: value = max(a, b()); break;
      case Opcode::unary: value = apply(static_cast<Unary>(step.which), tidy(a)); break;
      case Opcode::less:
      case Opcode::at_most:
      case Opcode::equal:
      case Opcode::unequal:
      case Opcode::choose:
      case Opcode::power:
      case Opcode::remainder:
      case Opcode::arc_tangent: value = apply(step.op, step.which, tidy(a), tidy(b()), c()); break;
      case Opcode::noise: value = noise_at(scene, tame_point(a, b(), c()), step.which, flow.running); break;
      case Opcode::pattern:
      case Opcode::pigment:
        if constexpr (compiled_with(feature::nested_textures))
          value = look_up<levels>(scene, step, resource(step), tame_point(a, b(), c()), flow.running, last_pigment);
        break;
      case Opcode::spline:
        value = Real(look_up_spline(scene, resource(step), step.which, Double(a), flow.running));
        break;
      case Opcode::jump: flow.jump(true, step); continue;
      case Opcode::jump_unless_negative: flow.jump(!(a < 0), step); continue;
      case Opcode::leave_loop:
        loop_steps = select(flow.running, loop_steps + 1, loop_steps);
        flow.jump(!(a <= b()) || loop_steps > max_loop_steps, step);
        continue;
      case Opcode::result:
        if (results != nullptr) results[step.which] = a;
        continue;
      case Opcode::finish: return select(loop_steps > max_loop_steps, Real(std::numeric_limits<float>::quiet_NaN()), a);
    }
    registers.set(step.to, flow.diverged() ? select(flow.running, value, registers[step.to]) : value);
  }
}

template <int levels, class Real>
WFRT_INLINE Real run_at_point(const SceneView& scene, Index function, const Vec3<Real>& point, Mask active) {
  if (none(active)) return 0;
  Real memory[function_registers];
  RegisterFile<Real> registers(memory);
  registers.set(0, point.x);
  registers.set(1, point.y);
  registers.set(2, point.z);
  return run_function<levels, Real>(scene, function, registers, nullptr, active);
}

template <int levels, class Real>
WFRT_HD_NOINLINE Real function_at(const SceneView& scene, Index function, Passed<Vec3<Real>> point, Mask active) {
  return run_at_point<levels>(scene, function, point, active);
}

#ifdef __CUDACC__
WFRT_INLINE Float inlined_function_at(const SceneView& scene, Index function, const Float3& point, Mask active) {
  return run_at_point<max_function_depth - 1>(scene, function, point, active);
}
#else
static_assert(max_function_depth == 3);
template Double function_at<0>(const SceneView&, Index, const Double3&, Mask);
template Double function_at<1>(const SceneView&, Index, const Double3&, Mask);
template Double function_at<2>(const SceneView&, Index, const Double3&, Mask);
template Float function_at<2>(const SceneView&, Index, const Float3&, Mask);
#endif
#if !defined(__CUDACC__) && !defined(WFRT_SIMD)
template double run_function<2>(const SceneView&, Index, RegisterFile<double>, double*, bool);
template double apply(Unary, double);
template double apply(Opcode, int, double, double, double);
#endif

}  // namespace wfrt::inline WFRT_TARGET
