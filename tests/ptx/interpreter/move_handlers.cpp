// Moves between registers, and conversions between types and address spaces.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/lanewise.h"

namespace wfrt::ptx {
namespace {

// Unlike a CPU, a GPU saturates.
template <class To, class From>
To from_whole_real(From whole) {
  if constexpr (std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(whole)) return sizeof(From) == 8 || sizeof(To) == 8 ? To(1ULL << (8 * sizeof(To) - 1)) : 0;
    if (whole <= static_cast<From>(Limits::min())) return Limits::min();
    if (whole >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return static_cast<To>(whole);
}

template <class To, class From>
Handler conversion(std::string_view mode) {
  if constexpr (std::is_floating_point_v<From> && sizeof(To) >= 4) {
    if (mode == "cvt.rmi") return lanewise([](From a) { return from_whole_real<To>(std::floor(a)); });
    if (mode == "cvt.rpi") return lanewise([](From a) { return from_whole_real<To>(std::ceil(a)); });
    if (mode == "cvt.rzi") return lanewise([](From a) { return from_whole_real<To>(std::trunc(a)); });
    if (mode == "cvt.rni") return lanewise([](From a) { return from_whole_real<To>(std::nearbyint(a)); });
    if (mode == "cvt.sat") return lanewise([](From a) { return static_cast<To>(a > 0 ? std::min(a, From{1}) : 0); });
  }
  if constexpr (std::is_integral_v<From> || std::is_floating_point_v<To>) {
    if (mode == "cvt" || mode == "cvt.rn") return lanewise([](From a) { return static_cast<To>(a); });
  }
  return nullptr;
}

template <Space space>
Handler address_conversion(bool from_generic) {
  if (from_generic) return lanewise([](std::uint64_t address) { return address - window_of(space); });
  return lanewise([](std::uint64_t address) { return address + window_of(space); });
}

template <class Half>
void unpack(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_lane(active, [&](unsigned lane) {
    const std::uint64_t whole = warp[instruction.operands[2]][lane];
    warp.result(instruction.operands[0])[lane] = static_cast<Half>(whole);
    warp.result(instruction.operands[1])[lane] = static_cast<Half>(whole >> 8 * sizeof(Half));
  });
}

template <class Half>
Handler packing(int results, int sources) {
  if (results == 2 && sources == 1) return unpack<Half>;
  if (results != 1 || sources != 2) return nullptr;
  return lanewise([](Half low, Half high) { return std::uint64_t{high} << 8 * sizeof(Half) | low; });
}

void move_predicate(const Instruction& instruction, Warp& warp, LaneMask active) {
  const Operand source = instruction.operands[1];
  const bool constant_truth = source < 0 && warp.predicate(source) != 0;
  warp.set_predicate(instruction.operands[0], constant_truth ? all_lanes : warp.predicate(source), active);
}

template <class Value>
Handler special(Value /*value*/) {
  return [](const Instruction& instruction, Warp& warp, LaneMask active) {
    Register& result = warp.result(instruction.operands[0]);
    for_each_lane(active, [&](unsigned lane) { result[lane] = Value{}(warp, lane); });
  };
}

}  // namespace

Handler conversion_handler(Mnemonic name) {
  if (name.head() == "cvta") {
    if (name.has("global")) return address_conversion<Space::global>(name.has("to"));
    if (name.has("local")) return address_conversion<Space::local>(name.has("to"));
    if (name.has("shared")) return address_conversion<Space::shared>(name.has("to"));
    if (name.has("param")) return address_conversion<Space::parameter>(name.has("to"));
  }
  if (name.head() != "cvt") return nullptr;
  const Mnemonic front = name.without_type();
  return for_type(front.type(), [&]<class To>(To /*type*/) {
    return for_type(name.type(),
                    [&]<class From>(From /*type*/) { return conversion<To, From>(front.without_type().text); });
  });
}

Handler move_handler(Mnemonic name, int results, int sources) {
  if (name.type() == "pred") return move_predicate;
  if (results == 1 && sources == 1) return lanewise([](std::uint64_t bits) { return bits; });
  if (name.type() == "b64") return packing<std::uint32_t>(results, sources);
  return name.type() == "b32" ? packing<std::uint16_t>(results, sources) : nullptr;
}

Handler special_register_handler(std::string_view name) {
  if (name == "%tid.x") return special([](const Warp& warp, unsigned lane) { return warp.first_thread + lane; });
  if (name == "%ctaid.x") return special([](const Warp& warp, unsigned) { return warp.block; });
  if (name == "%ntid.x") return special([](const Warp& warp, unsigned) { return warp.launch->block_threads; });
  if (name == "%nctaid.x") return special([](const Warp& warp, unsigned) { return warp.launch->blocks; });
  if (name == "%laneid") return special([](const Warp&, unsigned lane) { return lane; });
  if (name == "%lanemask_lt") return special([](const Warp&, unsigned lane) { return ~(all_lanes << lane); });
  if (name == "%lanemask_le") return special([](const Warp&, unsigned lane) { return all_lanes >> (31 - lane); });
  if (name == "%lanemask_ge") return special([](const Warp&, unsigned lane) { return all_lanes << lane; });
  return nullptr;
}

void take_address_in_frame(const Instruction& instruction, Warp& warp, LaneMask active) {
  Register& result = warp.result(instruction.operands[0]);
  for_each_lane(active, [&](unsigned lane) { result[lane] = warp.frame.start + instruction.offset; });
}

}  // namespace wfrt::ptx
