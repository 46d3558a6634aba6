#include "tests/ptx/interpreter/decoder.h"

#include <unordered_map>

#include "tests/ptx/interpreter/activation.h"
#include "tests/ptx/interpreter/basic_blocks.h"
#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/module.h"

namespace wfrt::ptx {
namespace {

Space space_of(Mnemonic name) {
  if (name.has("global")) return Space::global;
  if (name.has("local")) return Space::local;
  if (name.has("shared")) return Space::shared;
  return name.has("param") ? Space::parameter : Space::generic;
}

// About as many FP64 instructions as ptxas makes of it.
std::uint8_t fp64_cost_of(Mnemonic name) {
  if (!name.has("f64") || name.has("approx")) return 0;
  for (const char* other_unit : {"ld", "st", "atom", "mov", "selp", "abs", "neg", "copysign"}) {
    if (name.head() == other_unit) return 0;
  }
  return name.head() == "div" || name.head() == "sqrt" ? 8 : name.head() == "rcp" ? 5 : 1;
}

Handler handler_of(Mnemonic name) {
  for (const auto find : {warp_handler, predicate_handler, conversion_handler, real_handler, integer_handler}) {
    if (const Handler handler = find(name)) return handler;
  }
  return nullptr;
}

class Decoder {
 public:
  explicit Decoder(Function& function) : function_(function), scanner_(function.module->text(), function.source) {}

  void run() {
    read_signature();
    do read_statement();
    while (scopes_.size() > 1);
    for (const auto& [branch, label] : branches_)
      function_.code[branch].target = label.empty() ? static_cast<int>(function_.code.size()) : labels_.at(label);
    function_.frame_bytes = (function_.frame_bytes + frame_alignment - 1) / frame_alignment * frame_alignment;
    function_.blocks = basic_blocks_of(function_.code);
  }

 private:
  static constexpr std::uint32_t frame_alignment = 32;

  // What a pair of braces declares.
  struct Scope {
    std::unordered_map<std::string_view, Operand> registers;
    std::unordered_map<std::string_view, Slot> slots;
    std::uint32_t frame_top = 0;
  };

  static Slot place(const Variable& variable, std::uint32_t& top) {
    const std::uint32_t offset = (top + variable.alignment - 1) / variable.alignment * variable.alignment;
    top = offset + variable.size;
    return {offset, variable.size};
  }

  Slot place_in_frame(const Variable& variable) {
    const Slot slot = scopes_.back().slots[variable.name] = place(variable, scopes_.back().frame_top);
    function_.frame_bytes = std::max(function_.frame_bytes, scopes_.back().frame_top);
    return slot;
  }

  void read_signature() {
    if (scanner_.take("(")) {
      function_.result = place_in_frame(scanner_.variable());
      scanner_.expect(")");
    }
    scanner_.next();
    scanner_.expect("(");
    for (std::uint32_t kernel_top = 0; !scanner_.take(")"); scanner_.take(",")) {
      const Variable variable = scanner_.variable();
      function_.parameters.push_back(function_.is_kernel ? place(variable, kernel_top) : place_in_frame(variable));
      if (function_.is_kernel) addresses_[variable.name] = function_.parameters.back().offset;
    }
    while (scanner_.peek() != "{") scanner_.next();
  }

  void read_statement() {
    if (scanner_.take("{")) {
      scopes_.push_back({.frame_top = scopes_.back().frame_top});
    } else if (scanner_.take("}")) {
      scopes_.pop_back();
    } else if (scanner_.take(".loc")) {
      file_ = static_cast<int>(scanner_.number());
      line_ = static_cast<int>(scanner_.number());
      scanner_.skip_past("\n");
    } else if (scanner_.peek().starts_with('.')) {
      read_declaration();
      scanner_.expect(";");
    } else {
      read_instruction();
    }
  }

  void read_declaration() {
    const std::string_view kind = scanner_.next();
    if (kind == ".param" || kind == ".local") {
      place_in_frame(scanner_.variable());
    } else if (kind == ".shared") {
      addresses_[scanner_.variable().name] = 0;  // CUB has one for each kernel
    } else if (kind == ".pragma") {
      scanner_.next();
    } else if (kind == ".reg") {
      scanner_.next();
      do {
        scopes_.back().registers[scanner_.next()] = static_cast<Operand>(function_.registers++);
        if (scanner_.take("<")) scanner_.skip_past(">");  // such registers are numbered when they are used
      } while (scanner_.take(","));
    }
  }

  void read_instruction() {
    Instruction instruction{.file = file_, .line = line_};
    if (scanner_.take("@")) {
      instruction.guard.negated = scanner_.take("!");
      instruction.guard.predicate = read_operand();
    }
    const Mnemonic name{scanner_.next()};
    if (scanner_.take(":")) {
      if (!labels_.emplace(name.text, function_.code.size()).second) throw Fault("PTX: a label is used twice");
      return;
    }
    if (name.head() == "bra" || name.head() == "ret" || (name.head() == "exit" && function_.is_kernel)) {
      instruction.flow = Instruction::Flow::branch;
      branches_.emplace_back(function_.code.size(), name.head() == "bra" ? scanner_.next() : "");
    } else if (instruction.run = read_operation(name, instruction); instruction.run == nullptr) {
      throw Fault("PTX: the interpreter lacks " + std::string(name.text));
    }
    scanner_.expect(";");
    instruction.fp64_cost = fp64_cost_of(name);
    if (name.head() == "bar" && !name.has("warp")) instruction.flow = Instruction::Flow::barrier;
    function_.code.push_back(instruction);
    if (name.head() == "bar" && name.has("red"))
      function_.code.push_back({.run = take_barrier_vote, .operands = instruction.operands});
  }

  Handler read_operation(Mnemonic name, Instruction& instruction) {
    if (name.head() == "call") return read_call(instruction);
    if (name.head() == "mov") return read_move(name, instruction);
    const bool uses_memory = name.head() == "ld" || name.head() == "st" || name.head() == "atom";
    if (uses_memory) instruction.space = space_of(name);
    int count = 0;
    for (bool more = scanner_.peek() != ";"; more; more = scanner_.take(",")) {
      if (scanner_.take("["))
        read_address(instruction);
      else
        count += read_operands(instruction, count);
      if (scanner_.take("|")) instruction.second_result = read_operand();
    }
    if (!uses_memory) return handler_of(name);
    instruction.elements = count;
    instruction.is_volatile = name.has("volatile");
    return memory_handler(name);
  }

  Handler read_call(Instruction& instruction) {
    instruction.target = static_cast<int>(function_.calls.size());
    Call& call = function_.calls.emplace_back();
    if (scanner_.take("(")) {
      call.result = read_slot();
      scanner_.expect(")");
      scanner_.expect(",");
    }
    call.callee = &function_.module->function(scanner_.next());
    scanner_.expect(",");
    scanner_.expect("(");
    for (; !scanner_.take(")"); scanner_.take(",")) call.arguments.push_back(read_slot());
    return call_function;
  }

  Handler read_move(Mnemonic name, Instruction& instruction) {
    const int results = read_operands(instruction, 0);
    scanner_.expect(",");
    if (const Handler special = special_register_handler(scanner_.peek())) {
      scanner_.next();
      return special;
    }
    if (find(&Scope::slots, scanner_.peek()) == nullptr)
      return move_handler(name, results, read_operands(instruction, results));
    instruction.offset = read_slot().offset;
    return take_address_in_frame;
  }

  void read_address(Instruction& instruction) {
    if (find(&Scope::slots, scanner_.peek()) != nullptr) {
      instruction.space = Space::call;
      instruction.offset = read_slot().offset;
    } else {
      instruction.address = read_operand();
    }
    if (scanner_.take("+")) instruction.offset += static_cast<std::int64_t>(scanner_.number());
    scanner_.expect("]");
  }

  // One, or a vector in braces. Returns their number.
  int read_operands(Instruction& instruction, int first) {
    const bool vector = scanner_.take("{");
    int count = 0;
    do instruction.operands.at(first + count++) = read_operand();
    while (vector && scanner_.take(","));
    if (vector) scanner_.expect("}");
    return count;
  }

  Operand read_operand() {
    if (scanner_.at_number()) return constant(scanner_.number());
    const std::string_view name = scanner_.next();
    if (name == "_") return 0;
    if (const Operand* known = find(&Scope::registers, name)) return *known;
    const std::string_view family = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (find(&Scope::registers, family) != nullptr)
      return scopes_.front().registers[name] = static_cast<Operand>(function_.registers++);
    if (addresses_.contains(name)) return constant(addresses_[name]);
    if (const auto address = function_.module->address_of(name)) return constant(*address);
    throw Fault("PTX: unknown operand " + std::string(name));
  }

  Slot read_slot() {
    const Slot* slot = find(&Scope::slots, scanner_.next());
    if (slot == nullptr) throw Fault("PTX: unknown parameter");
    return *slot;
  }

  Operand constant(std::uint64_t bits) {
    const auto [entry, is_new] = constants_.try_emplace(bits, ~static_cast<Operand>(function_.constants.size()));
    if (is_new) function_.constants.emplace_back().fill(bits);
    return entry->second;
  }

  template <class T>
  const T* find(std::unordered_map<std::string_view, T> Scope::*names, std::string_view name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      if (const auto found = ((*scope).*names).find(name); found != ((*scope).*names).end()) return &found->second;
    }
    return nullptr;
  }

  Function& function_;
  Scanner scanner_;
  std::vector<Scope> scopes_{1};
  std::unordered_map<std::string_view, std::uint64_t> addresses_;
  std::unordered_map<std::uint64_t, Operand> constants_;
  std::unordered_map<std::string_view, int> labels_;
  std::vector<std::pair<std::size_t, std::string_view>> branches_;  // with no label for a return
  int file_ = 0, line_ = 0;
};

}  // namespace

void decode(Function& function) {
  if (function.blocks.empty()) Decoder(function).run();
}

}  // namespace wfrt::ptx
