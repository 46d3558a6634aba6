// Before version 3, the items of a pigment, a normal and a finish may stand straight in a texture.
#include <algorithm>

#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

enum class OldItem { none, colour, pigment_type, pigment_modifier, quick_colour, normal_type, normal_modifier, finish };

OldItem old_item_at(Parser& parser) {
  using K = Keyword;
  if (parser.version() >= 3) return OldItem::none;
  const auto at_any = [&](std::initializer_list<Keyword> words) {
    return std::find(words.begin(), words.end(), parser.keyword()) != words.end();
  };
  if (parser.at_colour()) return OldItem::colour;
  if (parser.at(K::quick_color)) return OldItem::quick_colour;
  if (at_any({K::agate, K::bozo, K::checker, K::gradient, K::granite, K::hexagon, K::image_map, K::leopard, K::mandel,
              K::marble, K::onion, K::spotted, K::wood}))
    return OldItem::pigment_type;
  if (at_any({K::bump_map, K::bumps, K::dents, K::ripples, K::waves, K::wrinkles})) return OldItem::normal_type;
  if (at_any({K::frequency, K::phase})) return OldItem::normal_modifier;
  if (at_any({K::color_map, K::turbulence, K::octaves, K::omega, K::lambda})) return OldItem::pigment_modifier;
  if (parser.at_expression() || at_any({K::ambient, K::brilliance, K::crand, K::diffuse, K::ior, K::metallic, K::phong,
                                        K::phong_size, K::reflection, K::refraction, K::roughness, K::specular}))
    return OldItem::finish;
  return OldItem::none;
}

template <class Change>
void change_pattern(SharedPattern& pattern, const Change& change) {
  PatternModel changed = pattern ? *pattern : PatternModel{};
  change(changed);
  pattern = shared(std::move(changed));
}

}  // namespace

bool TextureStatements::at_old_item() { return old_item_at(parser_) != OldItem::none; }

bool TextureStatements::accept_old_item(LayerModel& layer) {
  SharedPattern &pigment = layer.pigment.pattern, &normal = layer.normal.pattern;
  switch (old_item_at(parser_)) {
    case OldItem::none: return false;
    case OldItem::colour:
      layer.pigment.colour = parser_.colour();
      if (pigment) change_pattern(pigment, [](PatternModel& pattern) { set_kind(pattern, PatternKind::constant); });
      break;
    case OldItem::pigment_type:
      change_pattern(pigment, [&](PatternModel& pattern) {
        const WaveForm wave = pattern.record.wave;  // here marble and wood do not get their triangle wave
        accept_pattern_type(pattern, PatternUse::pigment);
        pattern.record.wave = wave;
      });
      break;
    case OldItem::pigment_modifier:
      change_pattern(pigment, [&](PatternModel& pattern) { accept_pattern_item(pattern, PatternUse::pigment); });
      break;
    case OldItem::quick_colour:
      parser_.next();
      layer.pigment.quick_colour = parser_.colour().colour;
      break;
    case OldItem::normal_type:
      change_pattern(normal, [&](PatternModel& pattern) {
        accept_pattern_type(pattern, PatternUse::normal);
        if (pattern.record.kind != PatternKind::image) pattern.record.bump_size = read_float(parser_);
      });
      break;
    case OldItem::normal_modifier:
      change_pattern(normal, [&](PatternModel& pattern) { accept_pattern_modifier(parser_, pattern); });
      break;
    case OldItem::finish: {
      FinishModel changed = *layer.finish;
      parse_old_finish_item(parser_, changed);
      layer.finish = std::make_shared<const FinishModel>(changed);
      break;
    }
  }
  return true;
}

}  // namespace wfrt::pov
