// The *_map blocks, and the lists of checker and its kin.
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

MapKind map_kind_of(Keyword word) {
  switch (word) {
    case Keyword::color_map: return MapKind::colour;
    case Keyword::pigment_map: return MapKind::pigment;
    case Keyword::density_map: return MapKind::density;
    case Keyword::normal_map: return MapKind::normal;
    case Keyword::slope_map: return MapKind::slope;
    default: return MapKind::texture;
  }
}

MapKind map_kind_of(PatternUse use) {
  if (use == PatternUse::density) return MapKind::density;
  return use == PatternUse::pigment ? MapKind::pigment : use == PatternUse::normal ? MapKind::normal : MapKind::texture;
}

MapItem item_of(const PigmentModel& pigment) {
  return is_plain(pigment.pattern) ? MapItem{.colour = pigment.colour} : MapItem{.pattern = pigment.pattern};
}

}  // namespace

MapItem TextureStatements::map_item(MapKind kind) {
  switch (kind) {
    case MapKind::pigment: return item_of(pigment_body(default_->top.pigment));
    case MapKind::density: return item_of(pigment_body({}, PatternUse::density));
    case MapKind::normal: return {.pattern = normal_body(default_->top.normal).pattern};
    case MapKind::texture: return {.texture = texture_body()};
    case MapKind::colour:  // colour maps have a reader of their own
    case MapKind::slope: break;
  }
  const Vec2d slope = parser_.vector2();
  return {.colour = {narrow(Vec3d{slope.x, slope.y, 0})}};
}

// [position colour], or the old [position position colour colour].
void TextureStatements::colour_map_entry(MapModel& map) {
  const float position = parser_.at_colour() ? 1 : read_float(parser_);
  parser_.comma();
  if (parser_.at_colour()) {
    map.items.push_back({position, parser_.colour()});
    return;
  }
  const Numbers second = parser_.numbers();
  const Vec3f front = narrow(Vec3d{second.items[0], second.items[1], second.items[2]});
  if (second.size > 1) {
    map.items.push_back({position, {front, static_cast<float>(second.items[3]), static_cast<float>(second.items[4])}});
    return;
  }
  for (const float end : {position, front.x}) {
    parser_.comma();
    map.items.push_back({end, parser_.colour()});
  }
}

std::shared_ptr<const MapModel> TextureStatements::map(Keyword word) {
  const Block block = parser_.open(word);
  if (auto named = parser_.accept_declared<MapModel>(word)) {
    parser_.expect_close(block);
    return named;
  }
  MapModel map{map_kind_of(word)};
  while (!parser_.close(block)) {
    if (!parser_.accept('[')) parser_.unexpected(block);
    if (map.kind == MapKind::colour) {
      colour_map_entry(map);
    } else {
      const float position = parser_.at_expression() && !parser_.at_colour() ? read_float(parser_) : 1;
      parser_.comma();
      map.items.push_back(map_item(map.kind));
      map.items.back().position = position;
    }
    parser_.expect(']');
    parser_.comma();
  }
  if (map.items.empty()) parser_.fail(block.position, "a " + std::string(block.name) + " needs at least one entry");
  return std::make_shared<const MapModel>(std::move(map));
}

// Entries that are left out are the pattern's own colours, or after whole blocks the default texture's parts.
void TextureStatements::list(PatternModel& pattern, PatternUse use) {
  pattern.map = nullptr;
  if (use == PatternUse::value || (use == PatternUse::normal && !parser_.at(Keyword::normal))) return;
  const bool of_colours = (use == PatternUse::pigment || use == PatternUse::density) && !parser_.at(block_of(use));
  MapModel map = of_colours ? *default_colour_map(pattern.record) : MapModel{map_kind_of(use)};
  map.items.resize(list_length(pattern.record.kind));
  const LayerModel defaults = default_->top;
  float position = 0;
  for (MapItem& item : map.items) {
    if (use == PatternUse::texture) {
      item.texture = parser_.accept(Keyword::texture) ? texture(nullptr) : default_;
    } else if (use == PatternUse::normal) {
      item.pattern = (parser_.accept(Keyword::normal) ? normal(defaults.normal) : defaults.normal).pattern;
    } else if (parser_.accept(block_of(use))) {
      item = item_of(use == PatternUse::density ? density() : pigment(defaults.pigment));
    } else if (parser_.at_expression()) {
      item.colour = parser_.colour();
    } else if (!of_colours) {
      item = item_of(defaults.pigment);
    }
    item.position = position++;
    parser_.comma();
  }
  pattern.map = std::make_shared<const MapModel>(std::move(map));
}

// The rest of the block is the one entry.
void TextureStatements::wrap_in_uv(PatternModel& pattern, PatternUse use) {
  set_kind(pattern, PatternKind::uv_mapping);
  pattern.map = std::make_shared<const MapModel>(MapModel{map_kind_of(use), {map_item(map_kind_of(use))}});
}

}  // namespace wfrt::pov
