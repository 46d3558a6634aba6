// The statements that describe objects.
#pragma once

#include "io/model/object.h"
#include "io/pov/language/parser.h"
#include "io/pov/objects/shape_statements.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

struct ObjectReader {
  Parser& parser;
  TextureReader& textures;
  bool cpe473;  // the cpe473 dialect
  ShapeFiles files;

  // Whether a shape, a CSG object, a light or an object's identifier is next.
  bool at_object();
  Object object();
  // Objects that only mark out space, as in `clipped_by`. Transforms after them move them all.
  std::vector<Object> regions();

  // Applies the next object modifier, if there is one.
  bool accept_modifier(Object& object);
  // Applies all up to the block's end.
  void modifiers(Object& object, const Block& block);
  // A transform, if one is next.
  std::optional<Affine3d> accept_transform(const Affine3d& so_far);
};

// Each reads "{ ... }" after its keyword.
Object parse_light(ObjectReader& reader);
Object parse_triangle(ObjectReader& reader, Keyword kind);
Object parse_mesh(ObjectReader& reader);
Object parse_mesh2(ObjectReader& reader);

// For an object that belongs to another.
inline Object bare_compound(Combination how, std::vector<Object> parts) {
  return Object{make_compound(how, std::move(parts))};
}

// In the cpe473 dialect, wraps the object's images about its body.
void map_cpe473_images(Object& object);

}  // namespace wfrt::pov
