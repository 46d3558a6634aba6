#include "io/function/formula.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>

#include "core/function/bytecode_vm.h"

namespace wfrt {
namespace {

bool equals(const Term& term, double constant) { return !term.builder && term.operand.constant == constant; }

Term whole_power(const Term& base, int exponent) {
  Term result = 1, factor = base;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = result * factor;
    if (rest > 1) factor = factor * factor;
  }
  return exponent < 0 ? 1 / result : result;
}

std::optional<Term> simplified(Opcode op, const Term& a, const Term& b, const Term& c) {
  const double k = b.operand.constant;
  if (op == Opcode::choose && !a.builder) return a.operand.constant < 0 ? b : c;
  if (op == Opcode::add && equals(a, 0)) return b;
  if ((op == Opcode::add || op == Opcode::subtract) && equals(b, 0)) return a;
  if (op == Opcode::multiply && (equals(a, 1) || equals(b, 0))) return b;
  if (op == Opcode::multiply && (equals(b, 1) || equals(a, 0))) return a;
  if (op == Opcode::divide && equals(b, 1)) return a;
  if (op == Opcode::power && equals(b, 0.5)) return operate(Unary::sqrt, a);
  if (op == Opcode::power && !b.builder && std::abs(k) <= 64 && k == std::trunc(k))
    return whole_power(a, static_cast<int>(k));
  return std::nullopt;
}

}  // namespace

Term operate(Opcode op, const Term& a, const Term& b, const Term& c) {
  FormulaBuilder* builder = a.builder ? a.builder : b.builder ? b.builder : c.builder;
  if (!builder) return apply(op, 0, a.operand.constant, b.operand.constant, c.operand.constant);
  if (const auto simpler = simplified(op, a, b, c)) return *simpler;
  return builder->add({.op = op, .operands = {a.operand, b.operand, c.operand}});
}

Term operate(Unary function, const Term& a) {
  if (!a.builder) return apply(function, a.operand.constant);
  if (function == Unary::abs) return operate(Opcode::absolute, a);
  if (function == Unary::sqrt) return operate(Opcode::square_root, a);
  return a.builder->add({.op = Opcode::unary, .which = static_cast<std::uint8_t>(function), .operands = {a.operand}});
}

Term operator+(const Term& a, const Term& b) { return operate(Opcode::add, a, b); }
Term operator-(const Term& a, const Term& b) { return operate(Opcode::subtract, a, b); }
Term operator*(const Term& a, const Term& b) { return operate(Opcode::multiply, a, b); }
Term operator/(const Term& a, const Term& b) { return operate(Opcode::divide, a, b); }
Term operator-(const Term& a) { return a * -1; }

FormulaBuilder::FormulaBuilder(int parameters) : parameters_(parameters) {
  formula_.steps.resize(parameters, {.kind = FormulaStep::Kind::parameter});
}

Term FormulaBuilder::add(const FormulaStep& step) {
  // A shared value holds a register until its last use, so only recent steps are shared.
  constexpr int reach = 48;
  std::vector<FormulaStep>& steps = formula_.steps;
  const auto count = static_cast<int>(steps.size());
  if (step.kind == FormulaStep::Kind::operation)
    for (int i = count - 1; i >= max(count - reach, 0); --i)
      if (steps[i] == step) return {this, {i}};
  if (steps.size() == max_function_steps)
    throw FormulaError("with its calls written out, the function has more than " + std::to_string(max_function_steps) +
                       " steps");
  steps.push_back(step);
  return {this, {count}};
}

Term FormulaBuilder::counter() { return add({.kind = FormulaStep::Kind::counter}); }

Term FormulaBuilder::loop(Opcode gather, const Term& counter, const Term& first, const Term& last, const Term& body) {
  if (!first.builder && !last.builder && last.operand.constant - first.operand.constant > max_loop_steps)
    throw FormulaError("a sum or product may have at most " + std::to_string(max_loop_steps) + " terms");
  return add({.kind = FormulaStep::Kind::loop,
              .op = gather,
              .operands = {first.operand, last.operand, body.operand, counter.operand}});
}

Term FormulaBuilder::noise(int generator, const Term& x, const Term& y, const Term& z) {
  return add({.op = Opcode::noise,
              .which = static_cast<std::uint8_t>(generator),
              .operands = {x.operand, y.operand, z.operand}});
}

Term FormulaBuilder::look_up(Opcode op, const FunctionResource& resource, int which, std::span<const Term> arguments) {
  std::vector<FunctionResource>& resources = formula_.resources;
  const auto index = std::find(resources.begin(), resources.end(), resource) - resources.begin();
  if (index > std::numeric_limits<std::uint16_t>::max())
    throw FormulaError("a function may use at most 65536 patterns, pigments and splines");
  if (index == std::ssize(resources)) resources.push_back(resource);
  FormulaStep step{.op = op, .which = static_cast<std::uint8_t>(which), .resource = static_cast<std::uint16_t>(index)};
  for (std::size_t i = 0; i < min<std::size_t>(arguments.size(), 3); ++i) step.operands[i] = arguments[i].operand;
  return add(step);
}

std::vector<Term> FormulaBuilder::call(const Function& callee, std::span<const Term> arguments) {
  const Formula& source = *callee.formula;
  std::vector<Term> values(arguments.begin(), arguments.end());
  const auto value_of = [&](Operand operand) {
    return operand.is_constant() ? operand.constant : values[operand.step];
  };
  const auto replay = [&](const FormulaStep& step) {
    std::array<Term, 4> in;
    std::transform(step.operands.begin(), step.operands.end(), in.begin(), value_of);
    if (step.kind == FormulaStep::Kind::counter) return counter();
    if (step.kind == FormulaStep::Kind::loop) return loop(step.op, in[3], in[0], in[1], in[2]);
    if (step.op == Opcode::unary) return operate(static_cast<Unary>(step.which), in[0]);
    if (step.op == Opcode::noise) return noise(step.which, in[0], in[1], in[2]);
    if (step.op > Opcode::noise) return look_up(step.op, source.resources[step.resource], step.which, in);
    return operate(step.op, in[0], in[1], in[2]);
  };
  for (std::size_t i = arguments.size(); i < source.steps.size(); ++i) values.push_back(replay(source.steps[i]));
  std::vector<Term> results(source.results.size());
  std::transform(source.results.begin(), source.results.end(), results.begin(), value_of);
  return results;
}

FunctionRef FormulaBuilder::finish(std::span<const Term> results) {
  static std::atomic<std::uint64_t> functions_made = 0;
  for (const Term& result : results) formula_.results.push_back(result.operand);
  auto function = std::make_shared<Function>();
  function->parameters = parameters_;
  function->results = static_cast<int>(results.size());
  function->serial = ++functions_made;
  function->code = compile(formula_);
  function->uses_noise = std::any_of(function->code.begin(), function->code.end(),
                                     [](const Instruction& step) { return step.op == Opcode::noise; });
  for (const FunctionResource& resource : formula_.resources) {
    function->depth = max(function->depth, resource->function_depth + 1);
    if (!function->unsupported) function->unsupported = resource->unsupported;
    function->resources.push_back(resource->add);
  }
  if (function->depth > max_function_depth)
    throw FormulaError("functions and patterns that use each other may nest at most " +
                       std::to_string(max_function_depth) + " deep");
  function->formula = std::make_shared<const Formula>(std::move(formula_));
  return function;
}

}  // namespace wfrt
