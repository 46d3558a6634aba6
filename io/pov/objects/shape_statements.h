// The shapes' own arguments. Braces and object modifiers are the caller's.
#pragma once

#include <map>
#include <tuple>

#include "io/pov/language/parser.h"
#include "io/shapes/text.h"

namespace wfrt {
struct Image;
}

namespace wfrt::pov {

class TextureReader;

// The shapes that were made from fonts and images, for later statements that name the same file.
struct ShapeFiles {
  struct HeightSource {
    std::shared_ptr<const Image> image;
    bool pot = false;
    double gamma = 1;  // 0 for sRGB
    double water_level = 0;

    bool operator<(const HeightSource& other) const {
      return std::tie(image, pot, gamma, water_level) <
             std::tie(other.image, other.pot, other.gamma, other.water_level);
    }
  };

  std::map<std::string, Font> fonts;  // by the name in the scene
  std::map<HeightSource, ShapeModel> height_fields;
};

struct ShapeContext {
  TextureReader& textures;  // for the components of blobs
  ShapeFiles& files;
};

// Not for bicubic_patch, which is a mesh, nor for text, which is a union.
bool starts_shape(Keyword keyword);

// These read from just after the '{' up to the first object modifier.
ShapeModel parse_shape(Parser& parser, Keyword keyword, const ShapeContext& context);
MeshModel parse_bicubic_patch(Parser& parser);
SharedCompound parse_text(Parser& parser, ShapeFiles& files);

// Takes the next word and its argument if it is one that shapes allow among object modifiers: open, smooth, sturm or
// hierarchy. `shape` is null in an object that is no single shape.
bool parse_shape_modifier(Parser& parser, ShapeModel* shape);

}  // namespace wfrt::pov
