// From an instruction's name to the code that runs it. Each function gives null for a name that is not its own.
#pragma once

#include <string_view>

#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {

// Such as mul.wide.s32.
struct Mnemonic {
  std::string_view text;

  std::string_view head() const { return text.substr(0, text.find('.')); }
  std::string_view type() const { return text.substr(text.rfind('.') + 1); }
  Mnemonic without_type() const { return {text.substr(0, text.rfind('.'))}; }
  bool has(std::string_view part) const {
    return (std::string(text) + '.').find('.' + std::string(part) + '.') != text.npos;
  }
};

Handler real_handler(Mnemonic name);
Handler integer_handler(Mnemonic name);
Handler predicate_handler(Mnemonic name);
Handler conversion_handler(Mnemonic name);
Handler memory_handler(Mnemonic name);
Handler warp_handler(Mnemonic name);

// The half of `bar.red` that runs after the barrier.
void take_barrier_vote(const Instruction& instruction, Warp& warp, LaneMask active);

// The forms of `mov`.
Handler special_register_handler(std::string_view name);
Handler move_handler(Mnemonic name, int results, int sources);
void take_address_in_frame(const Instruction& instruction, Warp& warp, LaneMask active);

// Calls choose(T{}) with the C++ type for a PTX type.
template <class Choose>
Handler for_type(std::string_view type, const Choose& choose) {
  if (type == "f32") return choose(float{});
  if (type == "f64") return choose(double{});
  if (type == "s8") return choose(std::int8_t{});
  if (type == "s16") return choose(std::int16_t{});
  if (type == "s32") return choose(std::int32_t{});
  if (type == "s64") return choose(std::int64_t{});
  if (type == "u8" || type == "b8") return choose(std::uint8_t{});
  if (type == "u16" || type == "b16") return choose(std::uint16_t{});
  if (type == "u32" || type == "b32") return choose(std::uint32_t{});
  if (type == "u64" || type == "b64") return choose(std::uint64_t{});
  return nullptr;
}

}  // namespace wfrt::ptx
