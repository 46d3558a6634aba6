// Floating-point arithmetic. The approximate instructions are more exact here than on a GPU.
#include <cmath>

#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/lanewise.h"

namespace wfrt::ptx {
namespace {

template <class T>
T flushed(T x) {
  return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(T{0}, x) : x;
}

// The approximate instructions for doubles read and write only the high 32 bits.
template <class T>
T coarse(T x) {
  if constexpr (sizeof x == 8) return flushed(from_bits<double>(to_bits(x) >> 32 << 32));
  return flushed(x);
}

float rounded_down(long double x) {
  const auto nearest = static_cast<float>(x);
  return nearest > x ? std::nextafter(nearest, -INFINITY) : nearest;
}

float rounded_to_zero(long double x) { return std::signbit(x) ? -rounded_down(-x) : rounded_down(x); }

Handler directed_operation(std::string_view name) {
  using Exact = long double;
  if (name == "add.rz") return lanewise([](float a, float b) { return rounded_to_zero(Exact{a} + b); });
  if (name == "fma.rz") return lanewise([](float a, float b, float c) { return rounded_to_zero(Exact{a} * b + c); });
  if (name == "fma.rm") return lanewise([](float a, float b, float c) { return rounded_down(Exact{a} * b + c); });
  return nullptr;
}

template <class T>
Handler real_operation(std::string_view name) {
  if (name == "add" || name == "add.rn") return lanewise([](T a, T b) { return a + b; });
  if (name == "sub" || name == "sub.rn") return lanewise([](T a, T b) { return a - b; });
  if (name == "mul" || name == "mul.rn") return lanewise([](T a, T b) { return a * b; });
  if (name == "div.rn" || name == "div.approx") return lanewise([](T a, T b) { return a / b; });
  if (name == "fma.rn") return lanewise([](T a, T b, T c) { return std::fma(a, b, c); });
  if (name == "min") return lanewise([](T a, T b) { return a != b ? std::fmin(a, b) : std::signbit(a) ? a : b; });
  if (name == "max") return lanewise([](T a, T b) { return a != b ? std::fmax(a, b) : std::signbit(a) ? b : a; });
  if (name == "abs") return lanewise([](T a) { return std::abs(a); });
  if (name == "neg") return lanewise([](T a) { return -a; });
  if (name == "copysign") return lanewise([](T sign, T size) { return std::copysign(size, sign); });
  if (name == "sqrt.rn") return lanewise([](T a) { return std::sqrt(a); });
  if (name == "rcp.rn") return lanewise([](T a) { return 1 / a; });
  if (name == "div.approx.ftz") return lanewise([](T a, T b) { return flushed(flushed(a) / flushed(b)); });
  if (name == "ex2.approx.ftz") return lanewise([](T a) { return flushed(std::exp2(flushed(a))); });
  if (name == "rcp.approx.ftz") return lanewise([](T a) { return coarse(1 / coarse(a)); });
  if (name == "rsqrt.approx.ftz") return lanewise([](T a) { return coarse(1 / std::sqrt(coarse(a))); });
  return sizeof(T) == 4 ? directed_operation(name) : nullptr;
}

}  // namespace

Handler real_handler(Mnemonic name) {
  if (name.type() == "f32") return real_operation<float>(name.without_type().text);
  return name.type() == "f64" ? real_operation<double>(name.without_type().text) : nullptr;
}

}  // namespace wfrt::ptx
