// The built-in functions that work on numbers alone.
#include "core/function/bytecode_vm.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"

namespace wfrt::pov {

Signature signature_of(Keyword word) {
  switch (word) {
    case Keyword::radians:
    case Keyword::degrees: return {.fewest = 1, .most = 1};
    case Keyword::atan2:
    case Keyword::pow:
    case Keyword::mod:
    case Keyword::div: return {.fewest = 2, .most = 2};
    case Keyword::min:
    case Keyword::max: return {.fewest = 1, .most = std::numeric_limits<int>::max()};
    case Keyword::select: return {.fewest = 3, .most = 4};
    case Keyword::vlength:
    case Keyword::vnormalize: return {.fewest = 1, .most = 1, .vectors = 1};
    case Keyword::vdot:
    case Keyword::vcross:
    case Keyword::vrotate: return {.fewest = 2, .most = 2, .vectors = 2};
    case Keyword::vaxis_rotate: return {.fewest = 3, .most = 3, .vectors = 2};
    default: return unary_of(word) ? Signature{.fewest = 1, .most = 1} : Signature{};
  }
}

Numbers apply_builtin(Keyword word, std::span<const Numbers> arguments) {
  const auto number = [&](std::size_t i) { return arguments[i].items[0]; };
  const auto vector = [&](std::size_t i) { return first_three(arguments[i]); };
  switch (word) {
    case Keyword::radians: return single(number(0) * pi / 180);
    case Keyword::degrees: return single(number(0) / pi * 180);
    case Keyword::atan2: return single(number(0) == 0 && number(1) == 0 ? NAN : std::atan2(number(0), number(1)));
    case Keyword::pow: return single(std::pow(number(0), number(1)));
    case Keyword::mod: return single(std::fmod(number(0), number(1)));
    case Keyword::div: return single(std::trunc(number(0) / number(1)));
    case Keyword::min:
    case Keyword::max: {
      double extreme = number(0);
      for (std::size_t i = 1; i < arguments.size(); ++i)
        extreme = word == Keyword::min ? min(extreme, number(i)) : max(extreme, number(i));
      return single(extreme);
    }
    case Keyword::select: return number(0) < 0 ? arguments[1] : number(0) == 0 ? arguments[2] : arguments.back();
    case Keyword::vlength: return single(length(vector(0)));
    case Keyword::vnormalize: return triple(vector(0) / length(vector(0)));
    case Keyword::vdot: return single(dot(vector(0), vector(1)));
    case Keyword::vcross: return triple(cross(vector(0), vector(1)));
    case Keyword::vrotate: return triple(rotation(vector(1)).vector(vector(0)));
    case Keyword::vaxis_rotate: return triple(rotation_about(vector(1), number(2)).vector(vector(0)));
    default: return single(apply(*unary_of(word), number(0)));
  }
}

}  // namespace wfrt::pov
