// Comparisons, logic on their results, and selection by them.
#include <cmath>
#include <functional>

#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/lanewise.h"

namespace wfrt::ptx {
namespace {

template <class T>
Handler comparison(std::string_view name) {
  if (name == "eq") return lanewise([](T a, T b) { return a == b; });
  if (name == "ne") return lanewise([](T a, T b) { return a < b || a > b; });
  if (name == "lt") return lanewise([](T a, T b) { return a < b; });
  if (name == "le") return lanewise([](T a, T b) { return a <= b; });
  if (name == "gt") return lanewise([](T a, T b) { return a > b; });
  if (name == "ge") return lanewise([](T a, T b) { return a >= b; });
  if constexpr (std::is_floating_point_v<T>) {
    // These also hold where either is NaN.
    if (name == "equ") return lanewise([](T a, T b) { return !(a < b || a > b); });
    if (name == "neu") return lanewise([](T a, T b) { return a != b; });
    if (name == "ltu") return lanewise([](T a, T b) { return !(a >= b); });
    if (name == "leu") return lanewise([](T a, T b) { return !(a > b); });
    if (name == "gtu") return lanewise([](T a, T b) { return !(a <= b); });
    if (name == "geu") return lanewise([](T a, T b) { return !(a < b); });
    if (name == "nan") return lanewise([](T a, T b) { return std::isunordered(a, b); });
    if (name == "num") return lanewise([](T a, T b) { return !std::isunordered(a, b); });
  }
  return nullptr;
}

template <class Logic>
void combine(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto& operands = instruction.operands;
  warp.set_predicate(operands[0], Logic{}(warp.predicate(operands[1]), warp.predicate(operands[2])), active);
}

void negate(const Instruction& instruction, Warp& warp, LaneMask active) {
  warp.set_predicate(instruction.operands[0], ~warp.predicate(instruction.operands[1]), active);
}

void select(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto& operands = instruction.operands;
  const Register &chosen = warp[operands[1]], &otherwise = warp[operands[2]];
  const LaneMask holds = warp.predicate(operands[3]);
  Register& result = warp.result(operands[0]);
  for_each_lane(active, [&](unsigned lane) { result[lane] = has_lane(holds, lane) ? chosen[lane] : otherwise[lane]; });
}

}  // namespace

Handler predicate_handler(Mnemonic name) {
  if (name.text == "and.pred") return combine<std::bit_and<>>;
  if (name.text == "or.pred") return combine<std::bit_or<>>;
  if (name.text == "xor.pred") return combine<std::bit_xor<>>;
  if (name.text == "not.pred") return negate;
  if (name.head() == "selp") return select;
  if (name.without_type().without_type().text != "setp") return nullptr;
  return for_type(name.type(), [&]<class T>(T /*type*/) { return comparison<T>(name.without_type().type()); });
}

}  // namespace wfrt::ptx
