// Integer arithmetic, which wraps around, and operations on bits.
#include <algorithm>

#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/lanewise.h"

namespace wfrt::ptx {
namespace {

using std::uint32_t;
using std::uint64_t;

template <class T>
Handler integer_operation(std::string_view name) {
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  using Bits = std::make_unsigned_t<T>;
  constexpr uint32_t width = 8 * sizeof(T);
  if (name == "add") return lanewise([](T a, T b) { return T(to_bits(a) + to_bits(b)); });
  if (name == "sub") return lanewise([](T a, T b) { return T(to_bits(a) - to_bits(b)); });
  if (name == "neg") return lanewise([](T a) { return T(0 - to_bits(a)); });
  if (name == "abs") return lanewise([](T a) { return a > 0 ? a : T(0 - to_bits(a)); });
  if (name == "mul.lo") return lanewise([](T a, T b) { return T(to_bits(a) * to_bits(b)); });
  if (name == "mul.hi") return lanewise([](T a, T b) { return T(Wide{a} * b >> width); });
  if (name == "mul.wide") return lanewise([](T a, T b) { return to_bits(a) * to_bits(b); });
  if (name == "mad.lo") return lanewise([](T a, T b, T c) { return T(to_bits(a) * to_bits(b) + to_bits(c)); });
  if (name == "mad.wide") return lanewise([](T a, T b, uint64_t c) { return to_bits(a) * to_bits(b) + c; });
  if (name == "div") return lanewise([](T a, T b) { return b == 0 ? T(-1) : T(Wide{a} / b); });
  if (name == "rem") return lanewise([](T a, T b) { return b == 0 ? T(-1) : T(Wide{a} % b); });
  if (name == "min") return lanewise([](T a, T b) { return std::min(a, b); });
  if (name == "max") return lanewise([](T a, T b) { return std::max(a, b); });
  if (name == "shr") return lanewise([](T a, uint32_t by) { return T(Wide{a} >> (by < width ? by : width)); });
  if (name == "bfe") {
    return lanewise([](T a, std::uint8_t first, std::uint8_t count) {
      const uint32_t end = first + count < int{width} ? first + count : width;
      if (count == 0) return T{0};
      return T(Wide{T(Bits(a) << (width - end))} >> (width - end + std::min<uint32_t>(first, end)));
    });
  }
  return nullptr;
}

// Each hexadecimal digit of the selector picks one of eight bytes, or with its high bit that byte's sign.
uint32_t permuted_bytes(uint32_t low, uint32_t high, uint32_t selector) {
  uint32_t result = 0;
  for (uint32_t place = 0; place < 4; ++place, selector >>= 4) {
    const uint32_t byte = (uint64_t{high} << 32 | low) >> 8 * (selector & 7) & 0xFF;
    result |= ((selector & 8) != 0 ? (byte >> 7) * 0xFF : byte) << 8 * place;
  }
  return result;
}

template <class T>
Handler bit_operation(std::string_view name) {
  constexpr uint32_t width = 8 * sizeof(T);
  if (name == "and") return lanewise([](T a, T b) { return T(a & b); });
  if (name == "or") return lanewise([](T a, T b) { return T(a | b); });
  if (name == "xor") return lanewise([](T a, T b) { return T(a ^ b); });
  if (name == "not") return lanewise([](T a) { return T(~a); });
  if (name == "shl") return lanewise([](T a, uint32_t by) { return T(by < width ? uint64_t{a} << by : 0); });
  if (name == "popc") return lanewise([](T a) { return std::popcount(a); });
  if (name == "clz") return lanewise([](T a) { return std::countl_zero(a); });
  if (name == "bfind.shiftamt") return lanewise([](T a) { return a == 0 ? -1 : std::countl_zero(a); });
  if (name == "prmt") return lanewise([](uint32_t a, uint32_t b, uint32_t c) { return permuted_bytes(a, b, c); });
  if (name == "brev") {
    return lanewise([](T a) {
      uint64_t reversed = 0;
      for (uint32_t bit = 0; bit < width; ++bit) reversed = reversed << 1 | (a >> bit & 1);
      return reversed;
    });
  }
  if (name == "bfi") {
    return lanewise([](T field, T base, std::uint8_t first, std::uint8_t count) {
      if (first >= width) return base;
      const uint64_t mask = (count < 64 ? (uint64_t{1} << count) - 1 : ~uint64_t{0}) << first;
      return T((base & ~mask) | (uint64_t{field} << first & mask));
    });
  }
  return nullptr;
}

enum class Sum { add, subtract, multiply_low, multiply_high };

// Bit 32 of the sum is its carry or borrow.
template <Sum sum, bool takes_carry, bool gives_carry>
void sum_with_carry(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_lane(active, [&](unsigned lane) {
    const auto source = [&](int n) { return uint64_t{from_bits<uint32_t>(warp[instruction.operands[n]][lane])}; };
    const uint64_t a = source(1), b = source(2), carry = takes_carry && has_lane(warp.carries, lane) ? 1 : 0;
    uint64_t total = sum == Sum::subtract ? a - b - carry : a + b + carry;
    if (sum == Sum::multiply_low) total = static_cast<uint32_t>(a * b) + source(3) + carry;
    if (sum == Sum::multiply_high) total = (a * b >> 32) + source(3) + carry;
    warp.result(instruction.operands[0])[lane] = static_cast<uint32_t>(total);
    if (gives_carry) warp.carries = (warp.carries & ~(1U << lane)) | static_cast<LaneMask>(total >> 32 & 1) << lane;
  });
}

Handler carrying_operation(std::string_view name) {
  if (name == "add.cc.u32") return sum_with_carry<Sum::add, false, true>;
  if (name == "addc.u32") return sum_with_carry<Sum::add, true, false>;
  if (name == "addc.cc.u32") return sum_with_carry<Sum::add, true, true>;
  if (name == "sub.cc.u32") return sum_with_carry<Sum::subtract, false, true>;
  if (name == "subc.u32") return sum_with_carry<Sum::subtract, true, false>;
  if (name == "subc.cc.u32") return sum_with_carry<Sum::subtract, true, true>;
  if (name == "mad.lo.cc.u32") return sum_with_carry<Sum::multiply_low, false, true>;
  if (name == "madc.lo.cc.u32") return sum_with_carry<Sum::multiply_low, true, true>;
  if (name == "madc.hi.u32") return sum_with_carry<Sum::multiply_high, true, false>;
  if (name == "madc.hi.cc.u32") return sum_with_carry<Sum::multiply_high, true, true>;
  return nullptr;
}

}  // namespace

Handler integer_handler(Mnemonic name) {
  if (const Handler handler = carrying_operation(name.text)) return handler;
  const std::string_view operation = name.without_type().text;
  return for_type(name.type(), [&]<class T>(T /*type*/) -> Handler {
    if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
      if constexpr (std::is_unsigned_v<T>) {
        if (const Handler handler = bit_operation<T>(operation)) return handler;
      }
      return integer_operation<T>(operation);
    }
    return nullptr;
  });
}

}  // namespace wfrt::ptx
