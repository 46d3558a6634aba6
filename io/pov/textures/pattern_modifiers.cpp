// The patterns that hold only numbers, and the modifiers that all patterns take.
#include <fmt/format.h>

#include "core/texture/patterns/pavement.h"
#include "core/texture/patterns/tiling.h"
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

constexpr int max_fractal_iterations = 1 << 24;

std::optional<PatternKind> kind_without_parameters(Keyword word) {
  switch (word) {
    case Keyword::aoi: return PatternKind::aoi;
    case Keyword::boxed: return PatternKind::boxed;
    case Keyword::bozo: return PatternKind::bozo;
    case Keyword::bumps: return PatternKind::bumps;
    case Keyword::cells: return PatternKind::cells;
    case Keyword::cylindrical: return PatternKind::cylindrical;
    case Keyword::dents: return PatternKind::dents;
    case Keyword::granite: return PatternKind::granite;
    case Keyword::leopard: return PatternKind::leopard;
    case Keyword::marble: return PatternKind::marble;
    case Keyword::onion: return PatternKind::onion;
    case Keyword::planar: return PatternKind::planar;
    case Keyword::radial: return PatternKind::radial;
    case Keyword::ripples: return PatternKind::ripples;
    case Keyword::spherical: return PatternKind::spherical;
    case Keyword::spotted: return PatternKind::spotted;
    case Keyword::waves: return PatternKind::waves;
    case Keyword::wood: return PatternKind::wood;
    case Keyword::wrinkles: return PatternKind::wrinkles;
    default: return std::nullopt;
  }
}

std::optional<WaveForm> wave_form_of(Keyword word) {
  switch (word) {
    case Keyword::ramp_wave: return WaveForm::ramp;
    case Keyword::sine_wave: return WaveForm::sine;
    case Keyword::triangle_wave: return WaveForm::triangle;
    case Keyword::scallop_wave: return WaveForm::scallop;
    case Keyword::cubic_wave: return WaveForm::cubic;
    case Keyword::poly_wave: return WaveForm::poly;
    default: return std::nullopt;
  }
}

// A number outside the range counts as `least`.
int read_integer_or_least(Parser& parser, std::string_view name, int least, int most) {
  const Position position = parser.position();
  const int value = parser.integer();
  if (value >= least && value <= most) return value;
  parser.warn(position, fmt::format("{} should be from {} to {}, and is taken as {}", name, least, most, least));
  return least;
}

FractalParameters parse_fractal(Parser& parser) {
  FractalParameters fractal;
  if (parser.accept(Keyword::magnet)) fractal.magnet = read_integer(parser, "magnet", 1, 2);
  if (parser.accept(Keyword::julia)) {
    fractal.julia = 1;
    fractal.seed = parser.vector2();
    parser.comma();
  } else {
    parser.expect(Keyword::mandel);
  }
  fractal.iterations = read_integer(parser, "the number of iterations", 1, max_fractal_iterations);
  return fractal;
}

// The factor and the offset that take an optional range to 0..1.
Vec2d parse_slope_range(Parser& parser) {
  parser.comma();
  const double low = parser.optional_number().value_or(0);
  parser.comma();
  const double high = parser.optional_number().value_or(low);
  return low == high ? Vec2d{1, 0} : Vec2d{1, -low} * (1 / (high - low));
}

SlopeParameters parse_slope(Parser& parser) {
  if (!parser.at('{')) return {.direction = normalize(parser.vector3())};
  const Block block = parser.open(Keyword::slope);
  const bool point_at = parser.accept(Keyword::point_at);
  const Vec3d direction = parser.vector3();
  const Vec2d slope = parse_slope_range(parser);
  Vec3d altitude;
  Vec2d height;
  if (parser.accept(Keyword::altitude)) {
    altitude = parser.vector3();
    height = parse_slope_range(parser);
  }
  parser.expect_close(block);
  if (!point_at && direction == Vec3d{}) parser.fail(block.position, "a slope's direction cannot be zero");
  const double share = altitude == Vec3d{} ? 0 : length(altitude) / (length(direction) + length(altitude));
  return {point_at ? direction : normalize(direction), normalize(altitude) * (height.x * share), slope.x * (1 - share),
          mix(slope.y, height.y, share), point_at};
}

DensityFile parse_density_file(Parser& parser) {
  parser.expect(Keyword::df3);
  SourceLocation where = parser.source_location(parser.position());
  const std::string name = parser.string();
  return {parser.find_file(name, {".df3"}).value_or(name), std::move(where)};
}

// Reads a modifier that belongs to one kind of pattern. On another kind it is read and has no effect.
template <class Held, class Read>
bool change_parameters(Parser& parser, PatternModel& pattern, PatternKind owner, const Read& read) {
  const bool fits = pattern.record.kind == owner;
  if (!fits) parser.warn("'" + std::string(spelling(parser.keyword())) + "' has no effect on this pattern");
  parser.next();
  Held held = fits ? pattern.record.parameters.as<Held>() : Held{};
  read(held);
  if (fits) pattern.record.parameters = Parameters::of(held);
  return true;
}

bool accept_fractal_modifier(Parser& parser, PatternModel& pattern) {
  const auto colouring = [&](int most, int& type, double& factor) {
    type = read_integer(parser, "the type of colouring", 0, most);
    parser.comma();
    factor = parser.number();
  };
  const Keyword word = parser.keyword();
  if (word != Keyword::exponent && word != Keyword::exterior && word != Keyword::interior) return false;
  return change_parameters<FractalParameters>(parser, pattern, PatternKind::fractal, [&](auto& fractal) {
    if (word == Keyword::exponent) fractal.exponent = read_integer_or_least(parser, "exponent", 2, 33);
    if (word == Keyword::exterior) colouring(8, fractal.exterior, fractal.exterior_factor);
    if (word == Keyword::interior) colouring(6, fractal.interior, fractal.interior_factor);
  });
}

bool accept_pavement_modifier(Parser& parser, PatternModel& pattern) {
  if (pattern.record.kind != PatternKind::pavement) return false;
  auto pavement = pattern.record.parameters.as<PavementParameters>();
  const auto accept = [&](Keyword word, int& value, int least, int most) {
    if (!parser.accept(word)) return false;
    // Those that start at 0 choose a style, and POV-Ray takes any unknown one for the first.
    value = (least == 0 ? read_integer_or_least : read_integer)(parser, spelling(word), least, most);
    pattern.record.parameters = Parameters::of(pavement);
    return true;
  };
  return accept(Keyword::number_of_sides, pavement.sides, 3, 6) ||
         accept(Keyword::number_of_tiles, pavement.tiles, 1, 6) || accept(Keyword::pattern, pavement.variant, 1, 35) ||
         accept(Keyword::exterior, pavement.exterior, 0, 2) || accept(Keyword::interior, pavement.interior, 0, 2) ||
         accept(Keyword::form, pavement.form, 0, 3);
}

bool accept_modifier_of_kind(Parser& parser, PatternModel& pattern) {
  const Keyword word = parser.keyword();
  switch (word) {
    case Keyword::agate_turb:
      return change_parameters<AgateParameters>(parser, pattern, PatternKind::agate,
                                                [&](auto& agate) { agate.turbulence = parser.number(); });
    case Keyword::brick_size:
    case Keyword::mortar:
      return change_parameters<BrickParameters>(parser, pattern, PatternKind::brick, [&](auto& brick) {
        if (word == Keyword::brick_size) brick.size = parser.vector3();
        if (word == Keyword::mortar) brick.mortar = read_float(parser);
      });
    case Keyword::control0:
    case Keyword::control1:
      return change_parameters<QuiltParameters>(parser, pattern, PatternKind::quilted, [&](auto& quilt) {
        (word == Keyword::control0 ? quilt.control0 : quilt.control1) = read_float(parser);
      });
    case Keyword::form:
    case Keyword::metric:
    case Keyword::offset:
    case Keyword::solid:
      return change_parameters<CrackleParameters>(parser, pattern, PatternKind::crackle, [&](auto& crackle) {
        if (word == Keyword::form) crackle.form = narrow(parser.vector3());
        if (word == Keyword::metric) crackle.metric = static_cast<float>(parser.vector3().x);
        if (word == Keyword::offset) crackle.offset = read_float(parser);
        if (word == Keyword::solid) crackle.solid = 1;
      });
    case Keyword::size:
    case Keyword::coords:
      return change_parameters<FacetParameters>(parser, pattern, PatternKind::facets, [&](auto& facets) {
        (word == Keyword::size ? facets.size : facets.coords) = parser.number();
        facets.size = max(facets.size, 1e-6);
      });
    case Keyword::interpolate:
      return change_parameters<DensityParameters>(parser, pattern, PatternKind::density_file,
                                                  [&](auto& density) { density.interpolation = parser.integer(); });
    default: return accept_fractal_modifier(parser, pattern);
  }
}

}  // namespace

int read_integer(Parser& parser, std::string_view name, int least, int most) {
  const Position position = parser.position();
  const double value = std::trunc(parser.number());
  if (value < least || value > most) {
    parser.fail(position, std::string(name) + " must be from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<int>(value);
}

void set_kind(PatternModel& pattern, PatternKind kind, const Parameters& parameters) {
  using enum PatternKind;
  Pattern& record = pattern.record;
  record.kind = kind;
  record.parameters = parameters;
  pattern.source = nullptr;
  pattern.unsupported = nullptr;
  if (kind == marble || kind == wood || kind == spiral1 || kind == spiral2) record.wave = WaveForm::triangle;
  if (list_length(kind) != 0 || kind == quilted || kind == image_pattern || kind == material_map) record.frequency = 0;
}

bool accept_simple_pattern(Parser& parser, PatternModel& pattern) {
  const Keyword word = parser.keyword();
  const auto set = [&](PatternKind kind, const auto& parameters) {
    set_kind(pattern, kind, Parameters::of(parameters));
  };
  if (const auto kind = kind_without_parameters(word)) {
    parser.next();
    set_kind(pattern, *kind);
  } else if (parser.accept(Keyword::agate)) {
    set(PatternKind::agate, AgateParameters{});
  } else if (parser.accept(Keyword::crackle)) {
    set(PatternKind::crackle, CrackleParameters{});
  } else if (parser.accept(Keyword::facets)) {
    set(PatternKind::facets, FacetParameters{});
  } else if (parser.accept(Keyword::quilted)) {
    set(PatternKind::quilted, QuiltParameters{});
  } else if (parser.accept(Keyword::gradient)) {
    set(PatternKind::gradient, GradientParameters{normalize(parser.vector3())});
  } else if (parser.accept(Keyword::slope)) {
    set(PatternKind::slope, parse_slope(parser));
  } else if (parser.accept(Keyword::spiral1) || parser.accept(Keyword::spiral2)) {
    set(word == Keyword::spiral1 ? PatternKind::spiral1 : PatternKind::spiral2,
        SpiralParameters{std::trunc(parser.number())});
  } else if (word == Keyword::mandel || word == Keyword::julia || word == Keyword::magnet) {
    set(PatternKind::fractal, parse_fractal(parser));
  } else if (parser.accept(Keyword::density_file)) {
    set(PatternKind::density_file, DensityParameters{});
    pattern.source = std::make_shared<const PatternSource>(parse_density_file(parser));
  } else if (parser.accept(Keyword::tiling)) {
    const int number = read_integer(parser, "tiling", 1, penrose_rhombs);
    set(PatternKind::tiling, TilingParameters{.number = number});

  } else if (parser.accept(Keyword::pavement)) {
    set(PatternKind::pavement, PavementParameters{});
  } else {
    return false;
  }
  return true;
}

bool accept_pattern_modifier(Parser& parser, PatternModel& pattern) {
  Pattern& record = pattern.record;
  if (const auto transform = parser.accept_transform()) {
    pattern.transform(*transform);
  } else if (const auto wave = wave_form_of(parser.keyword())) {
    parser.next();
    record.wave = *wave;
    if (wave == WaveForm::poly)
      record.wave_exponent = static_cast<float>(parser.optional_number().value_or(record.wave_exponent));
  } else if (parser.accept(Keyword::frequency)) {
    record.frequency = read_float(parser);
  } else if (parser.accept(Keyword::phase)) {
    record.phase = read_float(parser);
  } else if (parser.accept(Keyword::noise_generator)) {
    record.generator |= read_integer(parser, "noise_generator", 0, 3);
  } else if (parser.accept(Keyword::no_bump_scale)) {
    record.flags |= no_bump_scale;
  } else if (parser.accept(Keyword::warp)) {
    pattern.warps.push_back(parse_warp(parser));
  } else {
    return accept_turbulence(parser, record.turbulence_amount, record.turbulence) ||
           accept_pavement_modifier(parser, pattern) || accept_modifier_of_kind(parser, pattern);
  }
  return true;
}

}  // namespace wfrt::pov
