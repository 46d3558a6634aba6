#include "io/pov/language/compiled_expression.h"

#include <algorithm>

#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"

namespace wfrt::pov {
namespace {

class StackMachine {
 public:
  explicit StackMachine(Interpreter& in)
      : in_(in) {}  // NOLINT(*-member-init): the stacks are written before they are read

  // Returns false if it gave up.
  bool run(const CompiledExpression& expression) {
    const Step* const steps = expression.steps.data();
    Numbers* end = stack_.values;
    for (const Step* next = steps;;) {
      const Step& step = *next++;
      Numbers* const first = end - step.count;
      bool done = true;
      switch (step.operation) {
        case Operation::end: return true;
        case Operation::number: *first = single(step.number); break;
        case Operation::constant: *first = *builtin_constant(in_, step.word); break;
        case Operation::variable: done = copy_numbers(value_of(*step.name), *first); break;
        case Operation::load:
          *first = locals_.values[step.index];
          done = first->size != unset;
          break;
        case Operation::element: done = element(*step.name, first, end); break;
        case Operation::call: done = call(*step.name, first, end); break;
        case Operation::builtin: done = builtin(step.word, first, end); break;
        case Operation::vector: done = vector(first, end); break;
        case Operation::rand: done = rand(*first); break;
        case Operation::component: done = component(static_cast<int>(step.index), *first); break;
        case Operation::negate: apply_sign('-', *first); break;
        case Operation::logical_not: apply_sign('!', *first); break;
        case Operation::add: combine(first[0], first[1], std::plus()); break;
        case Operation::subtract: combine(first[0], first[1], std::minus()); break;
        case Operation::multiply: combine(first[0], first[1], std::multiplies()); break;
        case Operation::divide: done = divide(first[0], first[1]); break;
        case Operation::compare:
          combine(first[0], first[1],
                  [&](double a, double b) { return compared(static_cast<char>(step.index), a, b); });
          break;
        case Operation::both: combine(first[0], first[1], are_both_true); break;
        case Operation::either: combine(first[0], first[1], is_either_true); break;
        case Operation::choose:
          done = first->size == 1;
          *first = is_true(first->items[0]) ? first[1] : first[2];
          break;

        // The others give no value.
        case Operation::expect_macro:
          if (!is_macro_at(*step.name, step.index)) return give_up();
          continue;
        case Operation::clear:
          for (std::uint32_t i = 0; i < step.registers; ++i) locals_.values[step.index + i].size = unset;
          continue;
        case Operation::store: locals_.values[step.index] = *--end; continue;
        case Operation::jump_unless:
          if ((--end)->size != 1) return give_up();
          if (!is_true(end->items[0])) next = steps + step.index;
          continue;
        case Operation::repeat: in_.check_deadline(in_.last_position()); [[fallthrough]];
        case Operation::jump: next = steps + step.index; continue;
      }
      if (!done) return give_up();
      end = first + 1;
    }
  }
  const Numbers& result() const { return stack_.values[0]; }

  // Puts the random streams back, and returns false.
  bool give_up() {
    while (draws_ > 0) {
      const Draw& draw = first_draws_[--draws_];
      *draw.stream = draw.state;
    }
    return false;
  }

 private:
  struct Draw {
    std::uint32_t* stream;
    std::uint32_t state;  // before it
  };

  // A deprecated name is the interpreter's to warn of.
  static const Value* value_of(const Name& name) { return name.deprecation.empty() ? name.value() : nullptr; }

  static bool copy_numbers(const Value* value, Numbers& into) {
    const Numbers* numbers = value ? value->as<Numbers>() : nullptr;
    if (numbers) into = *numbers;
    return numbers != nullptr;
  }

  static bool are_floats(const Numbers* first, const Numbers* end) {
    for (; first != end; ++first)
      if (first->size != 1) return false;
    return true;
  }

  // Each of these finds its operands from `first` to `end`, and leaves its result in `first`.

  static bool element(const Name& name, Numbers* first, const Numbers* end) {
    const Value* value = value_of(name);
    for (const Numbers* subscript = first; subscript != end;) {
      const ArrayRef* array = value ? value->as<ArrayRef>() : nullptr;
      if (!array) return false;
      std::size_t index = 0;
      for (const std::size_t size : (*array)->sizes()) {
        if (subscript == end || subscript->size != 1 || !is_within_array(subscript->items[0], size)) return false;
        index = index * size + array_index(subscript++->items[0]);
      }
      value = (*array)->find(index);
    }
    return copy_numbers(value, *first);
  }

  bool call(const Name& name, Numbers* first, const Numbers* end) {
    const Value* value = value_of(name);
    if (!value || !are_floats(first, end)) return false;
    if (const auto* spline = value->as<SplineRef>()) {
      if (end - first != 1 || !(std::abs(first->items[0]) <= largest_usable_number)) return false;
      *first = spline_value(**spline, (*spline)->kind, first->items[0]);
      return true;
    }
    const auto* function = value->as<FunctionRef>();
    if (!function || (*function)->unsupported || (*function)->parameters != end - first) return false;
    std::array<double, max_compiled_values> arguments;
    std::transform<const Numbers*>(first, end, arguments.begin(), [](const Numbers& n) { return n.items[0]; });
    *first = function_value(in_, **function, arguments.data());
    return true;
  }

  static bool builtin(Keyword word, Numbers* first, const Numbers* end) {
    Numbers* floats = first + signature_of(word).vectors;
    for (Numbers* vector = first; vector != floats; ++vector) {
      if (vector->size > 3) return false;
      if (vector->size == 1) *vector = promoted(*vector, 3);
    }
    if (!are_floats(floats, end)) return false;
    *first = apply_builtin(word, {first, end});
    return std::isfinite(first->items[0]);
  }

  static bool vector(Numbers* first, const Numbers* end) {
    if (!are_floats(first, end)) return false;
    first->size = static_cast<int>(end - first);
    for (int i = 1; i < first->size; ++i) first->items[i] = first[i].items[0];
    return true;
  }

  bool rand(Numbers& top) {
    const double number = top.items[0];
    if (top.size != 1 || !(number >= 0 && number < static_cast<double>(in_.random_streams.size()))) return false;
    std::uint32_t& stream = in_.random_streams[static_cast<std::size_t>(number)];
    const auto is_of_stream = [&](const Draw& draw) { return draw.stream == &stream; };
    if (std::none_of(first_draws_.begin(), first_draws_.begin() + draws_, is_of_stream)) {
      if (draws_ == first_draws_.size()) return false;
      first_draws_[draws_++] = {.stream = &stream, .state = stream};
    }
    top.items[0] = draw_random(stream);
    return true;
  }

  static bool divide(Numbers& left, const Numbers& right) {
    bool by_zero = false;
    combine(left, right, [&](double a, double b) {
      by_zero = by_zero || b == 0;
      return a / b;
    });
    return !by_zero;
  }

  static bool component(int which, Numbers& top) {
    if (!has_component(top, which)) return false;
    top = single(component_value(top, which));
    return true;
  }

  static bool is_macro_at(const Name& name, std::uint32_t location) {
    const Value* value = value_of(name);
    const MacroRef* macro = value ? value->as<MacroRef>() : nullptr;
    return macro && (*macro)->body->tokens[0].location == location;
  }

  // A union, since setting all values to zero would cost more than most expressions do.
  template <int count>
  union Room {
    Room() {}  // NOLINT(modernize-use-equals-default): that would be deleted
    Numbers values[count];
  };
  static constexpr int unset = 0;  // as the size of a local

  Interpreter& in_;
  Room<max_compiled_values> stack_;
  Room<max_compiled_locals> locals_;
  std::array<Draw, 8> first_draws_;  // of each stream
  std::size_t draws_ = 0;
};

inline const CompiledExpression* code_at(Interpreter& in, const Token* first, Grammar grammar) {
  if (in.signs_start_items()) return nullptr;
  TokenList& list = *in.input.top().stored;
  return list.expressions.find(in, list.tokens, first - list.tokens.data(), grammar);
}

// `use` is given the value, and returns false for one that the interpreter would refuse.
template <class Use>
bool take_between(Interpreter& in, char open, char close, Grammar grammar, const Use& use) {
  Token* before = in.next_stored_token();
  if (!before || before->symbol != open) return false;
  const CompiledExpression* code = code_at(in, before + 1, grammar);
  if (!code || before[code->tokens + 1].symbol != close) return false;
  StackMachine machine(in);
  if (!machine.run(*code)) return false;
  if (!use(machine.result())) return machine.give_up();
  in.skip_stored_tokens(before + code->tokens + 2);
  return true;
}

}  // namespace

const CompiledExpression* CompiledExpressions::compile(Interpreter& in, const std::vector<Token>& tokens,
                                                       std::size_t slot) {
  // Until then the tokens may be read only once or twice, like a mesh in a macro, and compiling would not pay.
  if (++requests_ <= tokens.size()) return nullptr;
  places_.resize(2 * tokens.size(), not_tried);
  CompiledExpression expression = compile_expression(in, &tokens[slot / 2], static_cast<Grammar>(slot % 2));
  places_[slot] = expression.steps.empty() ? not_compilable : static_cast<std::uint32_t>(expressions_.size());
  return expression.steps.empty() ? nullptr : &expressions_.emplace_back(std::move(expression));
}

bool take_compiled(Interpreter& in, Grammar grammar, Numbers& value) {
  Token* first = in.next_stored_token();
  if (!first) return false;
  const CompiledExpression* code = code_at(in, first, grammar);
  StackMachine machine(in);
  if (!code || !machine.run(*code)) return false;
  value = machine.result();
  in.skip_stored_tokens(first + code->tokens);
  return true;
}

bool take_compiled_condition(Interpreter& in, double& value) {
  return take_between(in, '(', ')', Grammar::condition, [&](const Numbers& found) {
    value = found.items[0];
    return found.size == 1;
  });
}

bool take_compiled_subscript(Interpreter& in, std::size_t size, double& value) {
  return take_between(in, '[', ']', Grammar::sum, [&](const Numbers& found) {
    value = found.items[0];
    return found.size == 1 && is_within_array(value, size);
  });
}

bool take_compiled_assignment(Interpreter& in, Numbers& value) {
  return take_between(in, '=', ';', Grammar::sum, [&](const Numbers& found) {
    value = found;
    return true;
  });
}

}  // namespace wfrt::pov
