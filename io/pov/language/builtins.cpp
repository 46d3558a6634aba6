// The built-in identifiers and functions that give numbers.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "core/function/opcode.h"
#include "core/scene.h"
#include "core/texture/noise.h"
#include "io/model/texture_builder.h"
#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"
#include "io/pov/language/limits.h"
#include "io/pov/language/strings.h"

namespace wfrt::pov {
namespace {

// The arguments of a call, each with the comma after it.
class Arguments {
 public:
  explicit Arguments(Interpreter& interpreter) : in(interpreter) {}

  bool more() const { return !in.parser.at(')'); }
  double number() const { return taken(float_of(in, read_condition(in))); }
  int integer() const { return taken(in.parser.integer()); }
  Vec3d vector() const { return taken(read_vector(in)); }
  std::string string() const { return taken(read_string(in)); }

  // An identifier's value. A pigment stands for its image where `or_pigment` allows it.
  Declared object(bool or_pigment = false) const {
    const auto* named = in.value_as<Declared>();
    if (!named || (named->kind != Keyword::object && !(or_pigment && named->kind == Keyword::pigment)))
      in.parser.unexpected("the name of an object");
    return named_and_taken(*named);
  }
  ArrayRef array() const {
    const auto* named = in.value_as<ArrayRef>();
    if (!named) in.parser.unexpected("the name of an array");
    return named_and_taken(*named);
  }

  Interpreter& in;

 private:
  template <class T>
  T taken(T value) const {
    in.parser.comma();
    return value;
  }
  template <class T>
  T named_and_taken(T value) const {
    in.parser.next();
    return taken(std::move(value));
  }
};

double call_unary(const Arguments& arguments, Keyword word, Unary function) {
  Parser& parser = arguments.in.parser;
  double value = arguments.number();
  if ((word == Keyword::sqrt && value < 0) || ((word == Keyword::ln || word == Keyword::log) && value <= 0))
    parser.fail(fmt::format("{} of {} is undefined", spelling(word), value));
  if ((word == Keyword::asin || word == Keyword::acos) && std::abs(value) > 1) {
    parser.warn(fmt::format("{} of {} is undefined; the nearest valid number is used", spelling(word), value));
    value = clamp(value, -1.0, 1.0);
  }
  return apply(function, value);
}

double call_binary(const Arguments& arguments, Keyword word) {
  const double a = arguments.number(), b = arguments.number();
  if (word == Keyword::atan2 && a == 0 && b == 0) arguments.in.parser.fail("atan2 of 0 and 0 is undefined");
  if (word == Keyword::atan2) return std::atan2(a, b);
  return word == Keyword::pow ? std::pow(a, b) : word == Keyword::mod ? std::fmod(a, b) : std::trunc(a / b);
}

double call_extreme(const Arguments& arguments, Keyword word) {
  double result = arguments.number();
  while (arguments.more())
    result = word == Keyword::min ? min(result, arguments.number()) : max(result, arguments.number());
  return result;
}

double call_bitwise(const Arguments& arguments, Keyword word) {
  int result = arguments.integer();
  while (arguments.more()) {
    const int other = arguments.integer();
    result = word == Keyword::bitwise_and  ? result & other
             : word == Keyword::bitwise_or ? result | other
                                           : result ^ other;
  }
  return result;
}

double call_select(const Arguments& arguments) {
  const double test = arguments.number(), negative = arguments.number(), zero = arguments.number();
  const double positive = arguments.more() ? arguments.number() : zero;
  return test < 0 ? negative : test == 0 ? zero : positive;
}

double call_seed(const Arguments& arguments) {
  Interpreter& in = arguments.in;
  const auto seed = static_cast<std::int64_t>(in.parser.number());
  if (in.random_streams.size() == max_random_streams)
    in.parser.fail(fmt::format("a scene may have {} random streams", max_random_streams));
  in.random_streams.push_back(static_cast<std::uint32_t>(seed));
  return static_cast<double>(in.random_streams.size() - 1);
}

double call_rand(const Arguments& arguments) {
  const auto stream = static_cast<std::size_t>(arguments.integer());
  if (stream >= arguments.in.random_streams.size())
    arguments.in.parser.fail("rand needs the number of a stream, as seed returns it");
  std::uint32_t& state = arguments.in.random_streams[stream];
  state = state * 1812433253U + 12345U;
  return state / 4294967295.0;
}

double call_strcmp(const Arguments& arguments) {
  const std::string a = arguments.string(), b = arguments.string();
  const auto [left, right] = std::mismatch(a.c_str(), a.c_str() + a.size(), b.c_str(), b.c_str() + b.size());
  return static_cast<unsigned char>(*left) - static_cast<unsigned char>(*right);
}

double call_dimension_size(const Arguments& arguments) {
  const ArrayRef array = arguments.array();
  const auto dimension = static_cast<std::size_t>(arguments.integer()) - 1;
  return dimension < array->sizes().size() ? static_cast<double>(array->sizes()[dimension]) : 0;
}

Vec3d call_vnormalize(const Arguments& arguments) {
  const Vec3d vector = arguments.vector();
  if (length(vector) != 0) return vector / length(vector);
  arguments.in.parser.warn("vnormalize of a vector of length zero");
  return {};
}

Vec3d call_vturbulence(const Arguments& arguments) {
  Turbulence turbulence;
  turbulence.lambda = static_cast<float>(arguments.number());
  turbulence.omega = static_cast<float>(arguments.number());
  turbulence.octaves = clamp(arguments.integer(), 1, 10);
  const Vec3d point = arguments.in.parser.vector3();
  static const Scene noise = [] {
    Scene scene;
    Diagnostics none;
    TextureBuilder(scene, none).need_noise();
    return scene;
  }();
  return widen(vector_turbulence_at(noise.view(), turbulence, point));
}

Vec3d call_trace(const Arguments& arguments) {
  Interpreter& in = arguments.in;
  const Declared object = arguments.object();
  const Vec3d origin = in.parser.vector3();
  in.parser.comma();
  const Vec3d direction = in.parser.vector3();
  in.parser.comma();
  SurfacePoint hit;
  if (length(direction) > 0) hit = in.statements.trace(object, origin, normalize(direction)).value_or(hit);
  if (arguments.more()) {
    if (!in.value_as<Numbers>()) in.parser.unexpected("the name of a vector for the normal");
    in.parser.next().name->value()->held = triple(hit.normal);
  }
  return hit.point;
}

// POV-Ray's unbounded objects reach this far.
Vec3d call_extent(const Arguments& arguments, Keyword word) {
  const Vec3d far = Vec3d::all(1e10);
  const Bounds3d box = arguments.in.statements.extent(arguments.object(true));
  return min(max(word == Keyword::min_extent ? box.low : box.high, -far), far);
}

Numbers call_builtin(const Arguments& arguments, Keyword word) {
  Interpreter& in = arguments.in;
  switch (word) {
    case Keyword::radians: return single(arguments.number() * pi / 180);
    case Keyword::degrees: return single(arguments.number() / pi * 180);
    case Keyword::atan2:
    case Keyword::pow:
    case Keyword::mod:
    case Keyword::div: return single(call_binary(arguments, word));
    case Keyword::min:
    case Keyword::max: return single(call_extreme(arguments, word));
    case Keyword::bitwise_and:
    case Keyword::bitwise_or:
    case Keyword::bitwise_xor: return single(call_bitwise(arguments, word));
    case Keyword::select: return single(call_select(arguments));
    case Keyword::seed: return single(call_seed(arguments));
    case Keyword::rand: return single(call_rand(arguments));
    case Keyword::asc: return single(first_character(arguments.string()));
    case Keyword::strlen: return single(static_cast<double>(character_count(arguments.string())));
    case Keyword::strcmp: return single(call_strcmp(arguments));
    case Keyword::val: return single(std::strtod(arguments.string().c_str(), nullptr));
    case Keyword::file_exists: return single(file_exists(in, arguments.string()) ? 1 : 0);
    case Keyword::dimensions: return single(static_cast<double>(arguments.array()->sizes().size()));
    case Keyword::dimension_size: return single(call_dimension_size(arguments));
    case Keyword::vlength: return single(length(arguments.vector()));
    case Keyword::vnormalize: return triple(call_vnormalize(arguments));
    case Keyword::vturbulence: return triple(call_vturbulence(arguments));
    case Keyword::trace: return triple(call_trace(arguments));
    case Keyword::min_extent:
    case Keyword::max_extent: return triple(call_extent(arguments, word));
    case Keyword::inside: {
      const Declared object = arguments.object();
      return single(in.statements.inside(object, in.parser.vector3()) ? 1 : 0);
    }
    case Keyword::vdot:
    case Keyword::vcross:
    case Keyword::vrotate:
    case Keyword::vaxis_rotate: {
      const Vec3d a = arguments.vector(), b = arguments.vector();
      if (word == Keyword::vdot) return single(dot(a, b));
      if (word == Keyword::vcross) return triple(cross(a, b));
      return triple((word == Keyword::vrotate ? rotation(b) : rotation_about(b, arguments.number())).vector(a));
    }
    default: return single(call_unary(arguments, word, *unary_of(word)));
  }
}

double days_since_2000() {
  const std::chrono::duration<double> since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return (since_1970.count() - seconds_before_2000) / seconds_per_day;
}

constexpr auto numeric_builtins = [] {
  using K = Keyword;
  std::array<bool, static_cast<std::size_t>(K::past_last)> set{};
  // clang-format off
  for (const K word : {
      K::pi, K::true_, K::yes, K::on, K::false_, K::no, K::off, K::x, K::y, K::z, K::t, K::u, K::v, K::version, K::now,
      K::clock, K::clock_delta, K::clock_on, K::initial_clock, K::final_clock, K::frame_number, K::initial_frame,
      K::final_frame, K::image_width, K::image_height,
      K::abs, K::acos, K::acosh, K::asin, K::asinh, K::atan, K::atanh, K::ceil, K::cos, K::cosh, K::exp, K::floor,
      K::int_, K::ln, K::log, K::sin, K::sinh, K::sqrt, K::tan, K::tanh, K::radians, K::degrees, K::atan2, K::pow,
      K::mod, K::div, K::min, K::max, K::bitwise_and, K::bitwise_or, K::bitwise_xor, K::select, K::seed, K::rand,
      K::asc, K::strlen, K::strcmp, K::val, K::file_exists, K::defined, K::dimensions, K::dimension_size,
      K::vlength, K::vnormalize, K::vturbulence, K::vdot, K::vcross, K::vrotate, K::vaxis_rotate,
      K::trace, K::min_extent, K::max_extent, K::inside})
    set[static_cast<std::size_t>(word)] = true;
  // clang-format on
  return set;
}();

}  // namespace

bool is_numeric_builtin(Keyword word) { return numeric_builtins[static_cast<std::size_t>(word)]; }

std::optional<Numbers> builtin_constant(Interpreter& in, Keyword word) {
  const ReadOptions& options = in.context.options;
  switch (word) {
    case Keyword::pi: return single(pi);
    case Keyword::true_:
    case Keyword::yes:
    case Keyword::on: return single(1);
    case Keyword::false_:
    case Keyword::no:
    case Keyword::off: return single(0);
    case Keyword::x: return triple({1, 0, 0});
    case Keyword::y: return triple({0, 1, 0});
    case Keyword::z: return triple({0, 0, 1});
    case Keyword::t: return Numbers{{0, 0, 0, 1}, 4};
    case Keyword::u: return Numbers{{1, 0}, 2};
    case Keyword::v: return Numbers{{0, 1}, 2};
    case Keyword::version: return single(in.parser.version());
    case Keyword::now: return single(days_since_2000());
    case Keyword::clock: return single(options.clock.value);
    case Keyword::clock_delta: return single(options.clock.delta);
    case Keyword::clock_on: return single(options.clock.on ? 1 : 0);
    case Keyword::initial_clock: return single(options.clock.initial);
    case Keyword::final_clock: return single(options.clock.final);
    case Keyword::frame_number: return single(options.clock.frame);
    case Keyword::initial_frame: return single(options.clock.initial_frame);
    case Keyword::final_frame: return single(options.clock.final_frame);
    case Keyword::image_width: return single(options.width.value_or(800));
    case Keyword::image_height: return single(options.height.value_or(600));
    default: return std::nullopt;
  }
}

Numbers read_builtin(Interpreter& in, Keyword word) {
  if (const auto constant = builtin_constant(in, word)) return *constant;
  if (word == Keyword::defined) return single(read_defined(in) ? 1 : 0);
  in.parser.expect('(');
  const Numbers result = call_builtin(Arguments(in), word);
  in.parser.expect(')');
  return result;
}

}  // namespace wfrt::pov
