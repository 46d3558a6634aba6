// The shapes' own arguments. Braces and object modifiers are the caller's.
#pragma once

#include "io/model/mesh.h"
#include "io/model/shape.h"
#include "io/pov/parser.h"

namespace wfrt::pov {

class TextureReader;

struct ShapeContext {
  TextureReader& textures;  // for the components of blobs
  int noise_generator = 2;  // for the functions of height fields and parametric surfaces
};

// Not for bicubic_patch, which is a mesh.
bool starts_shape(Keyword keyword);

// These read from just after the '{' up to the first object modifier.
ShapeModel parse_shape(Parser& parser, Keyword keyword, const ShapeContext& context);
MeshModel parse_bicubic_patch(Parser& parser);

// Takes the next word and its argument if it is one that shapes allow among object modifiers: open, smooth, sturm or
// hierarchy. `shape` is null in an object that is no single shape.
bool parse_shape_modifier(Parser& parser, ShapeModel* shape);

}  // namespace wfrt::pov
