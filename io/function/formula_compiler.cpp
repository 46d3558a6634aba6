// Three passes: give each step the innermost branch or loop body that holds all its uses, write instructions over
// numbered values, and give the values registers by a linear scan.
#include <algorithm>
#include <string>

#include "io/function/formula.h"

namespace wfrt {
namespace formula_compiler {

using Kind = FormulaStep::Kind;

// The whole function, an arm of a choice, or the body of a loop.
struct Region {
  int parent = 0, depth = 0;
  std::vector<int> steps;  // the last first
};

struct Schedule {
  std::vector<Region> regions{1};
  std::vector<int> region_of;    // by step; negative if no result needs it
  std::vector<int> first_inner;  // by step: the region of its first arm or its body; 0 for none
  std::vector<int> uses;

  explicit Schedule(const Formula& formula)
      : region_of(formula.steps.size(), -1), first_inner(formula.steps.size()), uses(formula.steps.size()) {
    for (const Operand& result : formula.results) use(result, 0);
    for (auto i = static_cast<int>(formula.steps.size()); i-- > 0;)
      if (region_of[i] >= 0 && formula.steps[i].kind >= Kind::operation) schedule_step(formula.steps[i], i);
  }

  void schedule_step(const FormulaStep& step, int index) {
    constexpr int deepest_choice = 32;
    const int region = region_of[index];
    regions[region].steps.push_back(index);
    const bool branches = step.op == Opcode::choose && regions[region].depth < deepest_choice;
    const int first_deferred = step.kind == Kind::loop ? 2 : branches ? 1 : 3;
    if (first_deferred < 3) first_inner[index] = static_cast<int>(regions.size());
    for (int i = 0; i < 3; ++i) use(step.operands[i], i < first_deferred ? region : inner_region(region));
  }

  int inner_region(int parent) {
    if (regions[parent].depth > general_registers) throw FormulaError("the function's sums and products nest too deep");
    regions.push_back({parent, regions[parent].depth + 1});
    return static_cast<int>(regions.size() - 1);
  }

  void use(Operand operand, int region) {
    if (operand.is_constant()) return;
    ++uses[operand.step];
    for (int other = region_of[operand.step]; other >= 0 && other != region;) {
      int& deeper = regions[other].depth > regions[region].depth ? other : region;
      deeper = regions[deeper].parent;
    }
    region_of[operand.step] = region;
  }
};

// An instruction whose operands are still values: steps, or temporaries after them. Negative stands for the constant.
struct Draft {
  Instruction instruction;
  int to = -1;
  std::array<int, 3> from{-1, -1, -1};
};

class Writer {
 public:
  explicit Writer(const Formula& formula)
      : values(static_cast<int>(formula.steps.size())), steps_(formula.steps), schedule_(formula) {
    write_region(0);
    const std::vector<Operand>& results = formula.results;
    for (std::size_t i = 0; results.size() > 1 && i < results.size(); ++i)
      write({.op = Opcode::result, .which = static_cast<std::uint8_t>(i)}, -1, {results[i]});
    write({.op = Opcode::finish}, -1, {results[0]});
  }

  std::vector<Draft> drafts;
  std::vector<std::pair<int, int>> loops;  // the first and last draft of each, inner ones first
  int values;

 private:
  int size() const { return static_cast<int>(drafts.size()); }

  // An instruction has room for one constant; others are loaded first.
  int write(Instruction instruction, int to, std::initializer_list<Operand> operands) {
    Draft draft{instruction, to};
    bool has_constant = instruction.op == Opcode::jump_unless_negative || instruction.op == Opcode::leave_loop;
    int* from = draft.from.data();
    for (const Operand& operand : operands) {
      if (!operand.is_constant()) {
        *from = operand.step;
      } else if (!std::exchange(has_constant, true)) {
        draft.instruction.constant = operand.constant;
      } else {
        *from = values++;
        drafts.push_back({{.op = Opcode::move, .constant = operand.constant}, *from});
      }
      ++from;
    }
    drafts.push_back(draft);
    return size() - 1;
  }

  void aim(int jump, int target) { drafts[jump].instruction.constant = target - jump - 1; }

  void write_region(int region) {
    const std::vector<int>& order = schedule_.regions[region].steps;
    for (auto i = order.rbegin(); i != order.rend(); ++i) {
      const FormulaStep& step = steps_[*i];
      const auto next = std::next(i);
      if (next != order.rend() && fuses(*i, *next)) {
        const FormulaStep& sum = steps_[*next];
        const Operand& other = sum.operands[sum.operands[0].step == *i ? 1 : 0];
        write({.op = Opcode::multiply_add}, *++i, {step.operands[0], step.operands[1], other});
      } else if (step.kind == Kind::loop) {
        write_loop(step, *i);
      } else if (schedule_.first_inner[*i] != 0) {
        write_choice(step, *i);
      } else {
        write_operation(step, *i);
      }
    }
  }

  bool fuses(int product, int sum) const {
    const FormulaStep &first = steps_[product], &second = steps_[sum];
    return first.kind == Kind::operation && second.kind == Kind::operation && first.op == Opcode::multiply &&
           second.op == Opcode::add && schedule_.uses[product] == 1 &&
           (second.operands[0].step == product || second.operands[1].step == product);
  }

  void write_operation(const FormulaStep& step, int index) {
    const Instruction instruction{.op = step.op, .which = step.which, .resource = step.resource};
    const auto& [a, b, c, unused] = step.operands;
    if (step.op == Opcode::choose || (step.op >= Opcode::noise && step.op <= Opcode::pigment))
      write(instruction, index, {a, b, c});
    else if (step.op == Opcode::square_root || step.op == Opcode::absolute || step.op >= Opcode::unary)
      write(instruction, index, {a});
    else
      write(instruction, index, {a, b});
  }

  bool is_cheap(int region) const {
    const std::vector<int>& order = schedule_.regions[region].steps;
    return order.size() <= 2 && std::all_of(order.begin(), order.end(), [&](int i) {
             return steps_[i].kind == Kind::operation && steps_[i].op < Opcode::choose;
           });
  }

  void write_choice(const FormulaStep& step, int index) {
    const int first = schedule_.first_inner[index];
    if (is_cheap(first) && is_cheap(first + 1)) {
      write_region(first);
      write_region(first + 1);
      return write_operation(step, index);
    }
    const int to_second = write({.op = Opcode::jump_unless_negative}, -1, {step.operands[0]});
    write_region(first);
    write({.op = Opcode::move}, index, {step.operands[1]});
    const int to_end = write({.op = Opcode::jump}, -1, {});
    aim(to_second, size());
    write_region(first + 1);
    write({.op = Opcode::move}, index, {step.operands[2]});
    aim(to_end, size());
  }

  void write_loop(const FormulaStep& step, int index) {
    const auto& [first, last, body, counter] = step.operands;
    write({.op = Opcode::move}, index, {{-1, step.op == Opcode::add ? 0.0 : 1.0}});
    write({.op = Opcode::move}, counter.step, {first});
    const int top = size();
    const int exit = write({.op = Opcode::leave_loop}, -1, {counter, last});
    write_region(schedule_.first_inner[index]);
    write({.op = step.op}, index, {{index}, body});
    write({.op = Opcode::add}, counter.step, {counter, {-1, 1}});
    const int back = write({.op = Opcode::jump}, -1, {});
    aim(back, top);
    aim(exit, size());
    loops.emplace_back(top, back);
  }

  const std::vector<FormulaStep>& steps_;
  Schedule schedule_;
};

// The last draft that needs each value; -1 if none does. A value from before a loop must outlive the loop.
std::vector<int> last_uses(const Writer& writer) {
  std::vector<int> made(writer.values, -1), last(writer.values, -1);
  for (auto i = static_cast<int>(writer.drafts.size()); i-- > 0;) {
    const Draft& draft = writer.drafts[i];
    if (draft.to >= 0) made[draft.to] = i;
    for (const int value : draft.from)
      if (value >= 0) last[value] = max(last[value], i);
  }
  for (const auto& [top, back] : writer.loops)
    for (int i = top; i <= back; ++i)
      for (const int value : writer.drafts[i].from)
        if (value >= 0 && made[value] < top) last[value] = max(last[value], back);
  return last;
}

}  // namespace formula_compiler

std::vector<Instruction> compile(const Formula& formula) {
  const formula_compiler::Writer writer(formula);
  const std::vector<int> last_use = formula_compiler::last_uses(writer);
  std::vector<int> register_of(writer.values, -1);
  std::array<int, general_registers> busy_until;
  busy_until.fill(-1);
  for (std::size_t i = 0; i < formula.steps.size() && formula.steps[i].kind == FormulaStep::Kind::parameter; ++i) {
    register_of[i] = static_cast<int>(i);
    busy_until[i] = last_use[i];
  }

  std::vector<Instruction> code;
  const auto name = [&](int value) {
    return static_cast<std::uint8_t>(value < 0 ? constant_register : register_of[value]);
  };
  for (const formula_compiler::Draft& draft : writer.drafts) {
    const bool is_new = draft.to >= 0 && register_of[draft.to] < 0;
    if (is_new && last_use[draft.to] == std::ssize(code) + 1) {
      register_of[draft.to] = accumulator_register;
    } else if (is_new) {
      auto* const free =
          std::find_if(busy_until.begin(), busy_until.end(), [&](int until) { return until <= std::ssize(code); });
      if (free == busy_until.end())
        throw FormulaError("the function must hold more than " + std::to_string(general_registers) + " values at once");
      *free = last_use[draft.to];
      register_of[draft.to] = static_cast<int>(free - busy_until.begin());
    }
    Instruction& instruction = code.emplace_back(draft.instruction);
    instruction.to = name(draft.to);
    instruction.a = name(draft.from[0]);
    instruction.b = name(draft.from[1]);
    instruction.c = name(draft.from[2]);
  }
  return code;
}

}  // namespace wfrt
