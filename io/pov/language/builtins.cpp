// The built-in identifiers and functions that give numbers.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/scene/scene.h"
#include "core/texture/patterns/noise.h"
#include "core/texture/patterns/noise_tables.h"
#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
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

// Of its arguments, min and max keep only the extreme so far.
Numbers call_on_numbers(const Arguments& arguments, Keyword word) {
  Parser& parser = arguments.in.parser;
  const Signature signature = signature_of(word);
  std::array<Numbers, 4> values;
  int count = 0;
  for (; count < signature.fewest || (count < signature.most && arguments.more()); ++count) {
    if (count == std::ssize(values)) {
      values[0] = apply_builtin(word, values);
      count = 1;
    }
    values[count] = count < signature.vectors ? triple(arguments.vector()) : single(arguments.number());
  }

  double& first = values[0].items[0];
  if ((word == Keyword::sqrt && first < 0) || ((word == Keyword::ln || word == Keyword::log) && first <= 0))
    parser.fail(fmt::format("{} of {} is undefined", spelling(word), first));
  if (word == Keyword::atan2 && first == 0 && values[1].items[0] == 0) parser.fail("atan2 of 0 and 0 is undefined");
  if ((word == Keyword::asin || word == Keyword::acos) && std::abs(first) > 1) {
    parser.warn(fmt::format("{} of {} is undefined; the nearest valid number is used", spelling(word), first));
    first = clamp(first, -1.0, 1.0);
  }
  if (word == Keyword::vnormalize && length(first_three(values[0])) == 0) {
    parser.warn("vnormalize of a vector of length zero");
    return triple({});
  }
  return apply_builtin(word, std::span(values).first(count));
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
  return draw_random(arguments.in.random_streams[stream]);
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

Vec3d call_vturbulence(const Arguments& arguments) {
  Turbulence turbulence;
  turbulence.lambda = static_cast<float>(arguments.number());
  turbulence.omega = static_cast<float>(arguments.number());
  turbulence.octaves = clamp(arguments.integer(), 1, 10);
  const Vec3d point = arguments.in.parser.vector3();
  static const Scene noise = [] {
    Scene scene;
    add_noise_tables(scene);
    return scene;
  }();
  return widen(vector_turbulence_at(noise.view(), turbulence, point, true));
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
    case Keyword::bitwise_and:
    case Keyword::bitwise_or:
    case Keyword::bitwise_xor: return single(call_bitwise(arguments, word));
    case Keyword::seed: return single(call_seed(arguments));
    case Keyword::rand: return single(call_rand(arguments));
    case Keyword::asc: return single(first_character(arguments.string()));
    case Keyword::strlen: return single(static_cast<double>(character_count(arguments.string())));
    case Keyword::strcmp: return single(call_strcmp(arguments));
    case Keyword::val: return single(std::strtod(arguments.string().c_str(), nullptr));
    case Keyword::file_exists: return single(file_exists(in, arguments.string()) ? 1 : 0);
    case Keyword::dimensions: return single(static_cast<double>(arguments.array()->sizes().size()));
    case Keyword::dimension_size: return single(call_dimension_size(arguments));
    case Keyword::vturbulence: return triple(call_vturbulence(arguments));
    case Keyword::trace: return triple(call_trace(arguments));
    case Keyword::min_extent:
    case Keyword::max_extent: return triple(call_extent(arguments, word));
    case Keyword::inside: {
      const Declared object = arguments.object();
      return single(in.statements.inside(object, in.parser.vector3()) ? 1 : 0);
    }
    default: return call_on_numbers(arguments, word);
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
    case Keyword::image_width:
    case Keyword::image_height:
      in.context.use_size();
      return single(word == Keyword::image_width ? options.width.value_or(800) : options.height.value_or(600));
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
