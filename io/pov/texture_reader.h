// The statements that describe textures.
#pragma once

#include <functional>
#include <memory>

#include "io/model/texture.h"

namespace wfrt::pov {

class Parser;

// Registers the #declare forms of its blocks, and #default, with the parser. Identifiers hold TextureModel,
// PigmentModel and NormalModel values.
class TextureReader {
 public:
  // Reads one object for the `object` pattern. The result adds it to the scene's CSG nodes, unseen and in its own
  // coordinates, and gives the node for node_contains.
  using ReadObject = std::function<std::function<Index()>()>;

  // With `course`, finishes follow the cpe473 dialect.
  TextureReader(Parser& parser, bool course, ReadObject read_object);
  ~TextureReader();

  // If `texture`, `pigment`, `normal` or `finish` comes next, reads that block and applies it as on an object whose
  // texture is `texture`, which may be null.
  bool accept_modifier(TextureModel& texture);
  // Each reads "{ ... }" after its keyword. A texture goes on top of the layers of `below`.
  TextureModel texture(const TextureModel& below = {});
  PigmentModel pigment();
  NormalModel normal();
  SharedPattern pattern();     // as in function { pattern { ... } }
  SharedPattern colour_map();  // for colour_map_pigment

  // As #default has left it.
  const TextureModel& default_texture() const;

 private:
  class Statements;
  std::unique_ptr<Statements> statements_;
};

}  // namespace wfrt::pov
