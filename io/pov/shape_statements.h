// The shapes' own arguments. Braces and object modifiers are the caller's.
#pragma once

#include "io/model/shape.h"
#include "io/pov/parser.h"

namespace wfrt::pov {

bool starts_shape(Keyword keyword);

// Reads from just after the '{' up to the first object modifier.
ShapeModel parse_shape(Parser& parser, Keyword keyword);

// Takes the next word and its argument if it is one that shapes allow among object modifiers: open, smooth, sturm or
// hierarchy. `shape` is null in an object that is no single shape.
bool parse_shape_modifier(Parser& parser, ShapeModel* shape);

}  // namespace wfrt::pov
