// Loops and macros read the same expressions again and again, so those among stored tokens are compiled to the code of
// a stack machine. Macros that only compute a number from their locals are compiled into their callers.
//
// The code covers only what goes well. Where the interpreter would warn, fail or meet another kind of value, it gives
// up without a trace, and the interpreter reads the same tokens.
#pragma once

#include <vector>

#include "io/pov/language/parser.h"

namespace wfrt::pov {

// The grammar rule that an expression is read by: read_sum or read_condition.
enum class Grammar : std::uint8_t { sum, condition };

enum class Operation : std::uint8_t {
  end,
  // These push a value.
  number,
  constant,  // the built-in identifier `word`
  variable,  // `name`
  load,      // a macro's local in the register `index`
  // These replace `count` values by one.
  element,  // of the array `name`
  call,     // of the function or spline `name`
  builtin,  // the built-in function `word`
  vector,
  rand,
  component,  // `index`, as component_of gives it
  negate,
  logical_not,
  add,
  subtract,
  multiply,
  divide,
  compare,  // by the symbol `index`
  both,
  either,
  choose,
  // These are for macros.
  expect_macro,  // gives up unless `name` is the macro whose body is at the location `index`
  clear,         // unsets that many `registers` from `index` on
  store,         // pops a value into the register `index`
  jump_unless,   // pops a float; `index` is the step to go on with
  jump,
  repeat,  // a jump back
};

struct Step {
  Operation operation = Operation::end;
  std::uint8_t count = 0;
  Keyword word = Keyword::none;
  std::uint32_t index = 0;
  union {
    double number = 0;
    const Name* name;
    std::uint32_t registers;
  };
};

// Larger expressions are left to the interpreter.
inline constexpr int max_compiled_values = 32, max_compiled_locals = 32;

struct CompiledExpression {
  std::vector<Step> steps;  // empty if it could not be compiled
  std::size_t tokens = 0;   // that it stands for
};

// Of a sum that cannot be compiled whole, such as one that ends at a directive, this gives the first operand.
CompiledExpression compile_expression(Interpreter& in, const Token* first, Grammar grammar);

// The compiled expressions of one list of stored tokens.
class CompiledExpressions {
 public:
  // The one at tokens[at], or null. It holds until the next call.
  const CompiledExpression* find(Interpreter& in, const std::vector<Token>& tokens, std::size_t at, Grammar grammar) {
    const std::size_t slot = 2 * at + static_cast<std::size_t>(grammar);
    if (slot >= places_.size() || places_[slot] == not_tried) return compile(in, tokens, slot);
    return places_[slot] == not_compilable ? nullptr : &expressions_[places_[slot]];
  }

 private:
  static constexpr std::uint32_t not_tried = ~0U, not_compilable = ~1U;

  const CompiledExpression* compile(Interpreter& in, const std::vector<Token>& tokens, std::size_t slot);

  std::size_t requests_ = 0;
  std::vector<std::uint32_t> places_;  // in `expressions_`, for each token and grammar
  std::vector<CompiledExpression> expressions_;
};

// Each returns false, having taken nothing, if the interpreter must read the expression.

// Takes the next expression, or the first operand of a sum.
bool take_compiled(Interpreter& in, Grammar grammar, Numbers& value);
// Directives take these with the symbols about them, which saves most of their tokens.
bool take_compiled_condition(Interpreter& in, double& value);                    // ( float )
bool take_compiled_subscript(Interpreter& in, std::size_t size, double& value);  // [ float ], within the size
bool take_compiled_assignment(Interpreter& in, Numbers& value);                  // = sum ;

}  // namespace wfrt::pov
