// The parsers behind TextureReader. A `*_body` reads what stands between a block's braces or in a map's brackets.
#pragma once

#include "io/model/texture_parts.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

// What a pattern is being read for.
enum class PatternUse { pigment, density, normal, texture, value };

// For the two uses that give colours.
inline Keyword block_of(PatternUse use) { return use == PatternUse::density ? Keyword::density : Keyword::pigment; }

class TextureStatements {
 public:
  TextureStatements(Parser& parser, bool cpe473, TextureReader::ReadObject read_object);

  Parser& parser() { return parser_; }
  const TextureModel& default_texture() const { return default_; }

  // texture_statement.cpp
  bool accept_modifier(TextureModel& texture, const Affine3d& owed = {});
  TextureModel checked_stack(const TextureModel& above, const TextureModel& below, Position where);
  TextureModel texture(const TextureModel& below);
  bool accept_default();

  // pattern_statement.cpp
  PigmentModel pigment(const PigmentModel& start);
  PigmentModel density();
  NormalModel normal(const NormalModel& start);
  SharedPattern value_pattern();

  // map_statement.cpp
  std::shared_ptr<const MapModel> map(Keyword word);

  // finish_statement.cpp
  std::shared_ptr<const FinishModel> finish(const std::shared_ptr<const FinishModel>& start);

 private:
  TextureModel texture_body();
  TextureModel texture_layers();
  bool accept_layer_part(LayerModel& layer);
  TextureModel shared_layer(const LayerModel& top, const TextureModel& below);
  TextureModel stacked(const TextureModel& above, const TextureModel& below);
  void tiles(PatternModel& pattern);
  void material_map(PatternModel& pattern);

  // old_texture_items.cpp
  bool at_old_item();
  bool accept_old_item(LayerModel& layer);

  PigmentModel pigment_body(PigmentModel pigment, PatternUse use = PatternUse::pigment);
  NormalModel normal_body(NormalModel normal);
  bool accept_pattern_item(PatternModel& pattern, PatternUse use);
  bool accept_pattern_type(PatternModel& pattern, PatternUse use);
  SharedPattern completed(PatternModel pattern, PatternUse use);

  MapItem map_item(MapKind kind);
  void colour_map_entry(MapModel& map);
  void list(PatternModel& pattern, PatternUse use);
  void wrap_in_uv(PatternModel& pattern, PatternUse use);

  Parser& parser_;
  TextureReader::ReadObject read_object_;
  TextureModel default_;
  // Exporters write the same few finishes and colours on every object, so recent ones are kept by their hash.
  std::array<std::shared_ptr<const FinishModel>, 64> recent_finishes_;
  std::array<TextureModel, 1024> recent_textures_;
};

template <class T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}
template <class T>
std::size_t hash_of_bytes(const T& value) {
  return std::hash<std::string_view>{}(bytes_of(value));
}

inline float read_float(Parser& parser) { return static_cast<float>(parser.number()); }
// Fails unless it is from `least` to `most`.
int read_integer(Parser& parser, std::string_view name, int least, int most);

// finish_statement.cpp
// An item of a finish that stands in a texture, or a lone float, which is its crand.
void parse_old_finish_item(Parser& parser, FinishModel& model);

// pattern_modifiers.cpp
// Makes the pattern one of another kind. Its warps and its map stay.
void set_kind(PatternModel& pattern, PatternKind kind, const Parameters& parameters = {});
// The patterns that hold no pigment, object, image or list.
bool accept_simple_pattern(Parser& parser, PatternModel& pattern);
// All modifiers but maps.
bool accept_pattern_modifier(Parser& parser, PatternModel& pattern);

// warp_statement.cpp
Warp parse_warp(Parser& parser);
// turbulence, octaves, lambda or omega.
bool accept_turbulence(Parser& parser, Vec3f& amount, Turbulence& turbulence);

// image_statement.cpp
// A file's type, name and gamma, or a function and its size.
ImageModel parse_image_source(Parser& parser);
// `owner` is the keyword of the block.
bool accept_image_modifier(Parser& parser, Keyword owner, ImageModel& image);
// The block of an image_map, a bump_map or an image_pattern.
void parse_image_block(Parser& parser, Keyword word, PatternModel& pattern);

}  // namespace wfrt::pov
