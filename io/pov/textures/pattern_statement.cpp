// pigment { }, normal { } and pattern { }.
#include "core/texture/patterns/pavement.h"
#include "io/function/function.h"
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

std::optional<PatternKind> list_kind(Keyword word) {
  switch (word) {
    case Keyword::brick: return PatternKind::brick;
    case Keyword::checker: return PatternKind::checker;
    case Keyword::cubic: return PatternKind::cubic;
    case Keyword::hexagon: return PatternKind::hexagon;
    case Keyword::square: return PatternKind::square;
    case Keyword::triangular: return PatternKind::triangular;
    default: return std::nullopt;
  }
}

bool is_map_for(Keyword word, PatternUse use) {
  switch (use) {
    case PatternUse::pigment: return word == Keyword::color_map || word == Keyword::pigment_map;
    case PatternUse::density: return word == Keyword::color_map || word == Keyword::density_map;
    case PatternUse::normal: return word == Keyword::normal_map || word == Keyword::slope_map;
    case PatternUse::texture: return word == Keyword::texture_map;
    default: return false;
  }
}

void complete_pavement(Parser& parser, Pattern& pattern) {
  auto pavement = pattern.parameters.as<PavementParameters>();
  if (pavement.variant > pavement_variants(pavement.sides, pavement.tiles)) {
    parser.fail("there is no pavement with number_of_sides " + std::to_string(pavement.sides) + ", number_of_tiles " +
                std::to_string(pavement.tiles) + " and pattern " + std::to_string(pavement.variant));
  }
  lay_pavement(pavement);
  pattern.parameters = Parameters::of(pavement);
}

template <class Source>
void set_source(PatternModel& pattern, PatternKind kind, Source source) {
  set_kind(pattern, kind);
  pattern.source = std::make_shared<const PatternSource>(std::move(source));
}

}  // namespace

bool TextureStatements::accept_pattern_type(PatternModel& pattern, PatternUse use) {
  const Keyword word = parser_.keyword();
  if (word == Keyword::none || word == Keyword::pigment || word == Keyword::finish) return false;
  if (const auto kind = list_kind(word)) {
    parser_.next();
    set_kind(pattern, *kind, word == Keyword::brick ? Parameters::of(BrickParameters{}) : Parameters{});
    list(pattern, use);
  } else if (parser_.accept(Keyword::object)) {
    const Block block = parser_.open(word);
    set_source(pattern, PatternKind::object, read_object_());
    parser_.comma();
    list(pattern, use);
    parser_.expect_close(block);
  } else if (parser_.accept(Keyword::function)) {
    set_source(pattern, PatternKind::function, parser_.function());
  } else if (parser_.accept(Keyword::pigment_pattern)) {
    set_source(pattern, PatternKind::pigment_pattern, pigment(default_->top.pigment));
  } else if (word == Keyword::image_pattern ||
             (word == Keyword::image_map && (use == PatternUse::pigment || use == PatternUse::density)) ||
             (word == Keyword::bump_map && use == PatternUse::normal)) {
    parser_.next();
    parse_image_block(parser_, word, pattern);
  } else if (use != PatternUse::value && parser_.accept(Keyword::uv_mapping)) {
    wrap_in_uv(pattern, use);
  } else if (use != PatternUse::value && parser_.accept(Keyword::average)) {
    set_kind(pattern, PatternKind::average);
  } else if (word == Keyword::facets && use != PatternUse::normal) {
    parser_.fail("'facets' can only be used in a normal");
  } else {
    return accept_simple_pattern(parser_, pattern);
  }
  return true;
}

bool TextureStatements::accept_pattern_item(PatternModel& pattern, PatternUse use) {
  if (const Keyword word = parser_.keyword(); is_map_for(word, use)) {
    parser_.next();
    pattern.map = map(word);
    return true;
  }
  return accept_pattern_modifier(parser_, pattern);
}

SharedPattern TextureStatements::completed(PatternModel pattern, PatternUse use) {
  if (pattern.record.kind == PatternKind::average) {
    if (!pattern.map || pattern.map->kind == MapKind::slope) parser_.fail("'average' needs a map of the things to mix");
    float total = 0;
    for (const MapItem& item : pattern.map->items) total += item.position;
    if (total == 0) parser_.fail("the weights of an 'average' add up to zero");
  }
  if (pattern.record.kind == PatternKind::pavement) complete_pavement(parser_, pattern.record);
  if (use == PatternUse::texture && !pattern.map) parser_.fail("a patterned texture needs a texture_map");
  SharedPattern result = shared(std::move(pattern));
  if (result->reach.maps > max_map_depth) {
    parser_.fail("patterns lie more than " + std::to_string(max_map_depth) + " deep within each other");
  }
  return result;
}

PigmentModel TextureStatements::pigment_body(PigmentModel pigment, PatternUse use) {
  const Parser::Nesting nesting(parser_);
  if (const auto named = parser_.accept_declared<PigmentModel>(block_of(use))) pigment = *named;
  const bool coloured = parser_.at_expression();
  if (coloured) pigment = {parser_.colour(), pigment.pattern};
  if ((parser_.at('}') || parser_.at(']')) && !(coloured && pigment.pattern)) return pigment;

  PatternModel pattern = pigment.pattern ? *pigment.pattern : PatternModel{};
  if (coloured) set_kind(pattern, PatternKind::constant);
  accept_pattern_type(pattern, use);
  for (;;) {
    if (parser_.accept(Keyword::quick_color)) {
      pigment.quick_colour = parser_.colour().colour;
    } else if (!accept_pattern_item(pattern, use)) {
      break;
    }
  }
  pigment.pattern = completed(std::move(pattern), use);
  return pigment;
}

NormalModel TextureStatements::normal_body(NormalModel normal) {
  const Parser::Nesting nesting(parser_);
  if (const auto named = parser_.accept_declared<NormalModel>(Keyword::normal)) normal = *named;
  if (parser_.at('}') || parser_.at(']')) return normal;
  PatternModel pattern = normal.pattern ? *normal.pattern : PatternModel{};
  accept_pattern_type(pattern, PatternUse::normal);
  for (;;) {
    parser_.comma();
    if (parser_.accept(Keyword::bump_size) || parser_.at_expression()) {
      pattern.record.bump_size = read_float(parser_);
    } else if (parser_.accept(Keyword::accuracy)) {
      pattern.record.accuracy = read_float(parser_);
      if (pattern.record.accuracy == 0) parser_.fail("a normal's accuracy cannot be zero");
    } else if (!accept_pattern_item(pattern, PatternUse::normal)) {
      return {completed(std::move(pattern), PatternUse::normal)};
    }
  }
}

PigmentModel TextureStatements::pigment(const PigmentModel& start) {
  const Block block = parser_.open(Keyword::pigment);
  PigmentModel result = pigment_body(start);
  parser_.expect_close(block);
  return result;
}

PigmentModel TextureStatements::density() {
  const Block block = parser_.open(Keyword::density);
  PigmentModel result = pigment_body({}, PatternUse::density);
  parser_.expect_close(block);
  return result;
}

NormalModel TextureStatements::normal(const NormalModel& start) {
  const Block block = parser_.open(Keyword::normal);
  NormalModel result = normal_body(start);
  parser_.expect_close(block);
  return result;
}

SharedPattern TextureStatements::value_pattern() {
  const Parser::Nesting nesting(parser_);
  const Block block = parser_.open(Keyword::pattern);
  PatternModel pattern;
  if (!accept_pattern_type(pattern, PatternUse::value)) parser_.unexpected("a pattern");
  while (accept_pattern_modifier(parser_, pattern)) {
  }
  SharedPattern result = completed(std::move(pattern), PatternUse::value);
  parser_.expect_close(block);
  return result;
}

}  // namespace wfrt::pov
