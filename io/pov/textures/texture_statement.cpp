// texture { }: layers, patterned textures and #default.
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

constexpr int max_written_layers = 256;

UnsupportedFeaturePtr too_many_layers(Parser& parser, int layers) {
  if (layers <= max_blended_layers) return nullptr;
  return parser.unsupported("a texture that shows more than " + std::to_string(max_blended_layers) +
                            " layers at one point");
}

TextureModel patterned_without_bump_scale(const TextureNode& texture) {
  PatternModel changed = *texture.pattern;
  changed.record.flags |= no_bump_scale;
  return patterned(shared(std::move(changed)), texture.unsupported);
}

bool is_bare_colour(const LayerModel& layer) {
  return !layer.pigment.pattern && !layer.pigment.quick_colour && !layer.normal.pattern;
}

}  // namespace

TextureStatements::TextureStatements(Parser& parser, bool cpe473, TextureReader::ReadObject read_object)
    : parser_(parser),
      read_object_(std::move(read_object)),
      default_(layered({.finish = std::make_shared<const FinishModel>(FinishModel{.cpe473 = cpe473})}, nullptr)) {}

TextureModel TextureStatements::shared_layer(const LayerModel& top, const TextureModel& below) {
  if (below) return layered(top, below, too_many_layers(parser_, below->most_layers + 1));
  if (!is_bare_colour(top)) return layered(top, nullptr);
  const std::size_t hash =
      hash_of_bytes(top.pigment.colour) + std::hash<const void*>{}(top.finish.get()) / sizeof(FinishModel);
  TextureModel& recent = recent_textures_[hash % recent_textures_.size()];
  if (!recent || recent->top.finish != top.finish || !(recent->top.pigment.colour == top.pigment.colour)) {
    recent = layered(top, nullptr);
  }
  return recent;
}

bool TextureStatements::accept_layer_part(LayerModel& layer) {
  if (parser_.accept(Keyword::pigment)) {
    layer.pigment = pigment(layer.pigment);
  } else if (parser_.accept(Keyword::finish)) {
    layer.finish = finish(layer.finish);
  } else if (parser_.accept(Keyword::normal)) {
    layer.normal = normal(layer.normal);
  } else {
    return false;
  }
  return true;
}

bool TextureStatements::accept_modifier(TextureModel& texture, const Affine3d& owed) {
  if (parser_.accept(Keyword::texture)) {
    texture = this->texture(texture);
    return true;
  }
  if (!parser_.at(Keyword::pigment) && !parser_.at(Keyword::finish) && !parser_.at(Keyword::normal)) return false;
  const TextureNode& base = texture ? *texture : *default_;
  if (base.pattern) parser_.fail("a patterned texture has no pigment, normal or finish of its own to change");
  LayerModel top = base.top;
  const TextureModel below = base.below;
  const bool moved = !parser_.at(Keyword::finish) && !(owed == Affine3d{});
  if (moved) top.pigment.pattern = transformed_pattern(top.pigment.pattern, owed);
  accept_layer_part(top);
  if (moved && is_plain(top.pigment.pattern) && is_plain(top.normal.pattern)) top.pigment.pattern = nullptr;
  texture = shared_layer(top, below);
  return true;
}

TextureModel TextureStatements::stacked(const TextureModel& above, const TextureModel& below) {
  if (!above) return below;
  LayerModel top = above->top;
  if (parser_.version() <= 3.1 && (below || above->below)) top.pigment = with_filter_as_transmit(top.pigment);
  return shared_layer(top, stacked(above->below, below));
}

TextureModel TextureStatements::texture(const TextureModel& below) {
  const Block block = parser_.open(Keyword::texture);
  TextureModel above = texture_body();
  parser_.expect_close(block);
  return checked_stack(above, below, block.position);
}

TextureModel TextureStatements::checked_stack(const TextureModel& above, const TextureModel& below, Position where) {
  if (!above) return below;
  if (!below && !above->below) return above;
  if (below && below->pattern) parser_.fail(where, "cannot layer over a patterned texture");
  if (above->pattern) parser_.fail(where, "cannot layer a patterned texture over another");
  if (below && above->most_layers + below->most_layers > max_written_layers) {
    parser_.fail(where, "a texture has more than " + std::to_string(max_written_layers) + " layers");
  }
  return stacked(above, below);
}

TextureModel TextureStatements::texture_body() {
  const Parser::Nesting nesting(parser_);
  PatternModel pattern;
  if (parser_.accept(Keyword::tiles)) {
    tiles(pattern);
  } else if (parser_.accept(Keyword::material_map)) {
    material_map(pattern);
  } else if (at_old_item() || !accept_pattern_type(pattern, PatternUse::texture)) {
    return texture_layers();
  }
  while (accept_pattern_item(pattern, PatternUse::texture)) {
  }
  const SharedPattern whole = completed(std::move(pattern), PatternUse::texture);
  return patterned(whole, too_many_layers(parser_, patterned(whole)->most_layers));
}

// Pigments, normals and finishes change the top layer; transforms move all layers.
TextureModel TextureStatements::texture_layers() {
  TextureModel texture = parser_.accept_declared<TextureNode>(Keyword::texture);
  if (!texture) texture = default_;
  for (;;) {
    LayerModel top = texture->top;
    bool changed = false;
    for (; !texture->pattern; changed = true) {
      if (accept_layer_part(top) || accept_old_item(top)) continue;
      if (const auto pigment = parser_.accept_declared<PigmentModel>(Keyword::pigment)) {
        top.pigment = *pigment;
      } else if (const auto normal = parser_.accept_declared<NormalModel>(Keyword::normal)) {
        top.normal = *normal;
      } else if (auto finish = parser_.accept_declared<FinishModel>(Keyword::finish)) {
        top.finish = std::move(finish);
      } else {
        break;
      }
    }
    if (changed) texture = shared_layer(top, texture->below);
    if (const auto transform = parser_.accept_transform()) {
      texture = transformed_throughout(texture, *transform);
    } else if (parser_.accept(Keyword::no_bump_scale)) {
      texture = texture->pattern ? patterned_without_bump_scale(*texture) : without_bump_scale(texture);
    } else if (parser_.version() < 3 && parser_.declared_kind() == Keyword::texture) {
      texture = parser_.accept_declared<TextureNode>(Keyword::texture);
    } else {
      return texture;
    }
  }
}

void TextureStatements::tiles(PatternModel& pattern) {
  const Block block = parser_.open(Keyword::tiles);
  const auto layers = [&] {
    parser_.expect(Keyword::texture);
    TextureModel tile = texture(nullptr);
    while (parser_.accept(Keyword::texture)) tile = texture(tile);
    return tile;
  };
  const TextureModel first = layers();
  parser_.expect(Keyword::tile2);
  const TextureModel second = layers();
  parser_.expect_close(block);
  set_kind(pattern, PatternKind::checker);
  pattern.map = std::make_shared<const MapModel>(
      MapModel{MapKind::texture, {{.position = 0, .texture = second}, {.position = 1, .texture = first}}});
}

void TextureStatements::material_map(PatternModel& pattern) {
  const Block block = parser_.open(Keyword::material_map);
  set_kind(pattern, PatternKind::material_map);
  ImageModel image = parse_image_source(parser_);
  MapModel map{MapKind::texture};
  while (!parser_.close(block)) {
    if (parser_.accept(Keyword::texture)) {
      map.items.push_back({.position = static_cast<float>(map.items.size()), .texture = texture(nullptr)});
    } else if (const auto transform = parser_.accept_transform()) {
      pattern.transform(*transform);
    } else if (!accept_image_modifier(parser_, Keyword::material_map, image)) {
      parser_.unexpected(block);
    }
  }
  if (map.items.empty()) parser_.fail(block.position, "a material_map needs at least one texture");
  pattern.source = std::make_shared<const PatternSource>(std::move(image));
  pattern.map = std::make_shared<const MapModel>(std::move(map));
}

bool TextureStatements::accept_default() {
  const Position position = parser_.position();
  TextureModel changed = parser_.at(Keyword::texture) ? nullptr : default_;
  if (!accept_modifier(changed)) return false;
  if (changed->pattern) parser_.fail(position, "the default texture cannot be a patterned texture");
  default_ = std::move(changed);
  return true;
}

}  // namespace wfrt::pov
