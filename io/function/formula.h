// A user function as a list of steps, each from the values of earlier ones. Building it folds constants, shares equal
// steps and inlines calls, so a function can never call itself.
#pragma once

#include <array>
#include <span>
#include <stdexcept>

#include "core/function/opcode.h"
#include "io/function/function.h"

namespace wfrt {

inline constexpr int max_function_parameters = 56;
inline constexpr std::size_t max_function_steps = 1'000'000;

// A function is past a limit. Readers add the source location.
class FormulaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Operand {
  int step = -1;  // negative for a constant
  double constant = 0;

  bool is_constant() const { return step < 0; }
  bool operator==(const Operand&) const = default;
};

struct FormulaStep {
  enum class Kind : std::uint8_t { parameter, counter, operation, loop };

  Kind kind = Kind::operation;
  Opcode op{};  // for a loop, what gathers the values of its body
  std::uint8_t which = 0;
  std::uint16_t resource = 0;
  std::array<Operand, 4> operands{};  // for a loop: first, last, body, counter

  bool operator==(const FormulaStep&) const = default;
};

using FunctionResource = std::shared_ptr<const FunctionTexture>;  // a spline is added in the same way

struct Formula {
  std::vector<FormulaStep> steps;  // the parameters come first
  std::vector<Operand> results;
  std::vector<FunctionResource> resources;
};

class FormulaBuilder;

// A value within a function that is being built.
struct Term {
  Term(double constant = 0) : operand{-1, constant} {}
  Term(FormulaBuilder* owner, Operand value) : builder(value.is_constant() ? nullptr : owner), operand(value) {}

  FormulaBuilder* builder = nullptr;  // null for a constant
  Operand operand;
};

Term operate(Opcode op, const Term& a, const Term& b = {}, const Term& c = {});
Term operate(Unary function, const Term& a);
Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, const Term& b);
Term operator-(const Term& a);

class FormulaBuilder {
 public:
  explicit FormulaBuilder(int parameters);

  Term parameter(int index) { return {this, {index}}; }
  // A sum or a product is made from a new counter and a body that may use it.
  Term counter();
  Term loop(Opcode gather, const Term& counter, const Term& first, const Term& last, const Term& body);
  Term noise(int generator, const Term& x, const Term& y, const Term& z);
  Term look_up(Opcode op, const FunctionResource& resource, int which, std::span<const Term> arguments);
  std::vector<Term> call(const Function& callee, std::span<const Term> arguments);
  Term add(const FormulaStep& step);

  FunctionRef finish(std::span<const Term> results);

 private:
  int parameters_;
  Formula formula_;
};

// Turns the steps that the results need into instructions.
std::vector<Instruction> compile(const Formula& formula);

}  // namespace wfrt
