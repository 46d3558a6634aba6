// The statements that describe textures.
#pragma once

#include <functional>
#include <memory>

#include "io/model/texture_parts.h"
#include "io/pov/language/parser.h"

namespace wfrt::pov {

class TextureStatements;

class TextureReader {
 public:
  // Reads one object for the `object` pattern.
  using ReadObject = std::function<PatternObject()>;

  // With `cpe473`, finishes follow the cpe473 dialect.
  TextureReader(Parser& parser, bool cpe473, ReadObject read_object);
  ~TextureReader();

  // If `texture`, `pigment`, `normal` or `finish` comes next, reads that block and applies it as on an object whose
  // texture is `texture`, which may be null. A plain colour that stops being uniform first takes the transform `owed`.
  bool accept_modifier(TextureModel& texture, const Affine3d& owed = {});
  // Each reads "{ ... }" after its keyword. A texture goes on top of the layers of `below`.
  TextureModel texture(const TextureModel& below = {});
  // Either may be null. `where` is blamed if they cannot be layered.
  TextureModel layered(const TextureModel& above, const TextureModel& below, Position where);
  PigmentModel pigment();
  PigmentModel density();
  NormalModel normal();
  SharedPattern pattern();     // as in function { pattern { ... } }
  SharedPattern colour_map();  // for colour_map_pigment

  // For the members of Statements.
  std::optional<Declared> parse_declared();
  // Within #default: takes a texture, pigment, normal or finish, if one is next.
  bool accept_default();
  FunctionTexture function_texture(std::optional<double> assumed_gamma);
  // The size of a declared pigment's image, or zero.
  static Vec3d image_extent(const Declared& pigment);

  // The texture of objects that name none, as #default has left it.
  const TextureModel& default_texture() const;

 private:
  std::unique_ptr<TextureStatements> statements_;
};

}  // namespace wfrt::pov
