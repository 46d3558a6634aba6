// The grammar is that of expression.cpp, but it knows no strings and colour forms, and no comma may be left out.
#include <algorithm>
#include <utility>

#include "io/pov/language/expression.h"

namespace wfrt::pov {
namespace {

// Each rule returns false if the tokens do not fit it. The compiler is of no further use then.
class ExpressionCompiler {
 public:
  ExpressionCompiler(Interpreter& in, const Token* first) : in_(in), first_(first), next_(first) {}

  CompiledExpression whole(Grammar grammar) {
    return finished((grammar == Grammar::sum ? sum() : condition()) && at_end());
  }
  CompiledExpression first_operand() { return finished(operand()); }

 private:
  static constexpr int deepest = 64;
  static constexpr std::size_t most_steps = 1024;

  // A parameter or a local of a macro that is being compiled. Its index in `locals_` is its register.
  struct Local {
    const Name* name;
    const Name* alias = nullptr;  // the array, function or spline that it stands for
    bool by_reference = false;    // setting it would change a variable of the caller
  };

  CompiledExpression finished(bool fits) {
    if (!fits) return {};
    steps_.emplace_back();
    return {.steps = std::move(steps_), .tokens = static_cast<std::size_t>(next_ - first_)};
  }

  // A directive or a macro may bring more of the expression.
  bool at_end() const { return next_->kind >= TokenKind::keyword && next_->kind <= TokenKind::string; }
  bool at(Keyword directive) const { return next_->kind == TokenKind::directive && next_->directive.word == directive; }
  bool take_if(bool wanted) {
    next_ += wanted ? 1 : 0;
    return wanted;
  }
  bool accept(Keyword directive) { return take_if(at(directive)); }
  bool accept(char symbol) { return take_if(next_->symbol == symbol); }

  bool emit(const Step& step, int pushed) {
    steps_.push_back(step);
    values_ += pushed;
    return values_ <= max_compiled_values && steps_.size() <= most_steps;
  }
  // For a step that replaces `count` values by one.
  bool emit(const Step& step) { return emit(step, 1 - step.count); }
  bool emit(Operation operation, std::uint8_t count) { return emit({.operation = operation, .count = count}); }
  std::uint32_t here() const { return static_cast<std::uint32_t>(steps_.size()); }

  template <class Rule>
  bool nested(const Rule& rule) {
    const bool fits = ++depth_ <= deepest && rule();
    --depth_;
    return fits;
  }

  // Returns the number of items before `close`, or 0. `item` is given each one's index.
  template <class Item>
  std::uint8_t list(char close, const Item& item) {
    std::uint8_t count = 0;
    do {
      if (!item(count++)) return 0;
    } while (accept(','));
    return accept(close) ? count : 0;
  }

  // Expressions.

  bool condition() {
    if (!comparison()) return false;
    while (next_->symbol == '&' || next_->symbol == '|') {
      const Operation operation = next_++->symbol == '&' ? Operation::both : Operation::either;
      if (!comparison() || !emit(operation, 2)) return false;
    }
    return !accept('?') ||
           nested([&] { return condition() && accept(':') && condition() && emit(Operation::choose, 3); });
  }

  bool comparison() {
    if (!sum()) return false;
    while (is_comparison(next_->symbol)) {
      const auto relation = static_cast<unsigned char>(next_++->symbol);
      if (!sum() || !emit({.operation = Operation::compare, .count = 2, .index = relation})) return false;
    }
    return true;
  }

  bool sum() {
    sum_start_ = next_;
    if (!product()) return false;
    while (next_->symbol == '+' || next_->symbol == '-') {
      const Operation operation = next_++->symbol == '+' ? Operation::add : Operation::subtract;
      if (!product() || !emit(operation, 2)) return false;
    }
    return true;
  }

  bool product() {
    if (!factor()) return false;
    while (next_->symbol == '*' || next_->symbol == '/') {
      const Operation operation = next_++->symbol == '*' ? Operation::multiply : Operation::divide;
      if (!factor() || !emit(operation, 2)) return false;
    }
    return true;
  }

  bool factor() {
    if (!operand()) return false;
    while (accept('.')) {
      const int component = component_of(next_->keyword);
      if (!take_if(component >= 0)) return false;
      emit({.operation = Operation::component, .count = 1, .index = static_cast<std::uint32_t>(component)});
    }
    return true;
  }

  bool operand() {
    const bool starts_sum = std::exchange(sum_start_, nullptr) == next_;
    if (next_->kind == TokenKind::number) return emit({.operation = Operation::number, .number = next_++->number});
    return nested([&] {
      if (next_->kind == TokenKind::identifier) return identifier(next_++->name, starts_sum);
      if (is_numeric_builtin(next_->keyword)) return builtin(next_++->keyword);
      if (accept('(')) return condition() && accept(')');
      if (accept('<')) return vector();
      // A sign takes in the components after its operand, so that must be known to have ended.
      if (accept('-')) return factor() && at_end() && emit(Operation::negate, 1);
      if (accept('!')) return factor() && at_end() && emit(Operation::logical_not, 1);
      return accept('+') && factor() && at_end();
    });
  }

  bool vector() {
    const std::uint8_t size = list('>', [&](int) { return sum(); });
    return size >= 2 && size <= 5 && emit(Operation::vector, size);
  }

  // The name's present value tells what to expect. The code checks it each time.
  bool identifier(const Name* name, bool starts_sum) {
    if (loops_ > 0) read_in_loop_.push_back(name);
    if (const Local* local = find_local(name, 0)) {
      if (!local->alias) return emit({.operation = Operation::load, .index = register_of(*local)});
      name = local->alias;
    }
    const Value* value = name->value();
    if (!value) return false;
    if (value->as<Numbers>()) return emit({.operation = Operation::variable, .name = name});
    if (const auto* macro = value->as<MacroRef>()) return macro_call(*name, **macro, starts_sum);
    if (value->as<ArrayRef>()) {
      std::uint8_t count = 0;
      for (; accept('['); ++count)
        if (!sum() || !accept(']')) return false;
      return count > 0 && emit({.operation = Operation::element, .count = count, .name = name});
    }
    if ((!value->as<FunctionRef>() && !value->as<SplineRef>()) || !accept('(')) return false;
    const std::uint8_t count = list(')', [&](int) { return sum(); });
    return count > 0 && emit({.operation = Operation::call, .count = count, .name = name});
  }

  bool builtin(Keyword word) {
    if (builtin_constant(in_, word)) return emit({.operation = Operation::constant, .word = word});
    if (!accept('(')) return false;
    if (word == Keyword::rand) return sum() && accept(')') && emit(Operation::rand, 1);
    const Signature signature = signature_of(word);
    if (signature.most == 0) return false;
    const std::uint8_t count =
        list(')', [&](int argument) { return argument < signature.vectors ? sum() : condition(); });
    return count >= signature.fewest && count <= signature.most &&
           emit({.operation = Operation::builtin, .count = count, .word = word});
  }

  // Macros whose bodies hold only #local, #if and #while, and then their value. They change nothing outside themselves.

  const Local* find_local(const Name* name, std::size_t from) const {
    for (std::size_t i = locals_.size(); i > from; --i)
      if (locals_[i - 1].name == name) return &locals_[i - 1];
    return nullptr;
  }
  std::uint32_t register_of(const Local& local) const { return static_cast<std::uint32_t>(&local - locals_.data()); }

  bool argument(Local& parameter) {
    if (next_->kind != TokenKind::identifier) return sum();
    const Local* local = find_local(next_->name, 0);
    const Name* name = local ? local->alias : next_->name;
    const Value* value = name ? name->value() : nullptr;
    const bool alone = next_[1].symbol == ',' || next_[1].symbol == ')';
    if (alone && value && (value->as<ArrayRef>() || value->as<FunctionRef>() || value->as<SplineRef>())) {
      if (loops_ > 0) read_in_loop_.push_back(next_->name);
      ++next_;
      parameter = {.name = parameter.name, .alias = name, .by_reference = true};
      return true;
    }
    if (!sum()) return false;
    parameter.by_reference = alone || steps_.back().operation == Operation::element;
    return true;
  }

  bool macro_call(const Name& name, const Macro& macro, bool starts_sum) {
    const Token* body = macro.body->tokens.data();
    if (!accept('(') || !emit({.operation = Operation::expect_macro, .index = body->location, .name = &name}, 0))
      return false;
    std::vector<Local> parameters;
    for (const Name* parameter : macro.parameters) {
      if ((!parameters.empty() && !accept(',')) || !argument(parameters.emplace_back(Local{.name = parameter})))
        return false;
    }
    if (!accept(')') || locals_.size() + parameters.size() > max_compiled_locals) return false;

    const std::size_t outer_frame = std::exchange(frame_, locals_.size());
    locals_.insert(locals_.end(), parameters.begin(), parameters.end());
    for (std::size_t i = locals_.size(); i-- > frame_;)
      if (!locals_[i].alias) emit({.operation = Operation::store, .index = register_of(locals_[i])}, -1);
    const std::uint32_t clear = here();
    emit({.operation = Operation::clear, .index = static_cast<std::uint32_t>(locals_.size())}, 0);

    // The body's text stands in place of the call, so it may be a sum only if no operator can reach into it.
    const bool is_whole_sum = starts_sum && at_end() && !continues_sum(next_->symbol);
    const Token* after_call = std::exchange(next_, body);
    const int values = values_;
    if (!block(is_whole_sum) || values_ == values || !accept(Keyword::end)) return false;
    next_ = after_call;
    steps_[clear].registers = static_cast<std::uint32_t>(locals_.size() - steps_[clear].index);
    locals_.resize(std::exchange(frame_, outer_frame));
    return true;
  }

  // Up to the next #else, #elseif or #end. The macro's value may come last.
  bool block(bool may_give_sum) {
    const int values = values_;
    while (!at(Keyword::end) && !at(Keyword::else_) && !at(Keyword::elseif)) {
      if (values_ != values) return false;
      const bool fits = accept(Keyword::local)    ? assignment()
                        : accept(Keyword::if_)    ? nested([&] { return branches(may_give_sum); })
                        : accept(Keyword::while_) ? nested([&] { return loop(); })
                        : may_give_sum            ? sum()
                                                  : factor();
      if (!fits) return false;
    }
    return true;
  }

  bool assignment() {
    if (next_->kind != TokenKind::identifier) return false;
    const Name* name = next_++->name;
    if (!accept('=') || !sum() || !accept(';')) return false;
    const Local* local = find_local(name, frame_);
    if (!local) {
      // From the loop's second round on, the earlier read would have to see this local.
      if (std::find(read_in_loop_.begin(), read_in_loop_.end(), name) != read_in_loop_.end()) return false;
      local = &locals_.emplace_back(Local{.name = name});
    }
    return !local->by_reference && locals_.size() <= max_compiled_locals &&
           emit({.operation = Operation::store, .index = register_of(*local)}, -1);
  }

  // Ends with a jump whose goal is yet to be set.
  bool test() { return accept('(') && condition() && accept(')') && emit({.operation = Operation::jump_unless}, -1); }

  // After #if or #elseif. All branches give the macro's value, or none does.
  bool branches(bool may_give_sum) {
    if (!test()) return false;
    const std::uint32_t skip = here() - 1;
    const int values = values_;
    if (!block(may_give_sum)) return false;
    const int values_after = std::exchange(values_, values);
    const std::uint32_t leave = here();
    emit({.operation = Operation::jump}, 0);
    steps_[skip].index = here();
    const bool fits = accept(Keyword::elseif)
                          ? nested([&] { return branches(may_give_sum); })
                          : (!accept(Keyword::else_) || block(may_give_sum)) && accept(Keyword::end);
    steps_[leave].index = here();
    return fits && values_ == values_after;
  }

  bool loop() {
    const std::uint32_t start = here();
    const int values = values_;
    ++loops_;
    if (!test()) return false;
    const std::uint32_t leave = here() - 1;
    if (!block(false) || values_ != values || !accept(Keyword::end)) return false;
    if (--loops_ == 0) read_in_loop_.clear();
    steps_[leave].index = here() + 1;
    return emit({.operation = Operation::repeat, .index = start}, 0);
  }

  Interpreter& in_;
  const Token *first_, *next_;
  const Token* sum_start_ = nullptr;
  std::vector<Step> steps_;
  int values_ = 0;  // on the stack
  int depth_ = 0, loops_ = 0;
  std::vector<Local> locals_;
  std::size_t frame_ = 0;  // the first local of the innermost macro
  std::vector<const Name*> read_in_loop_;
};

}  // namespace

CompiledExpression compile_expression(Interpreter& in, const Token* first, Grammar grammar) {
  CompiledExpression whole = ExpressionCompiler(in, first).whole(grammar);
  if (!whole.steps.empty() || grammar != Grammar::sum) return whole;
  return ExpressionCompiler(in, first).first_operand();
}

}  // namespace wfrt::pov
