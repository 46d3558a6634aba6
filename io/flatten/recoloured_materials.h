#pragma once

#include "core/scene/scene.h"
#include "io/flatten/record_index.h"

namespace wfrt {

// Copies of a plain, opaque material in other colours. A small cache shares those of a palette, and spares a million
// different colours the cost of an index.
class RecolouredMaterials {
 public:
  explicit RecolouredMaterials(Scene& scene) : scene_(scene) {}

  Index material(Index original, const Rgbft& colour) {
    Entry& entry = cache_[hash_of_words(colour) % cache_.size()];
    const bool known = entry.original == original && entry.colour == colour;
    const bool translucent = colour.filter != 0 || colour.transmit != 0;
    if (known && !translucent) return entry.copy;

    Material material = scene_.materials[original];
    Texture texture = scene_.texturing.textures[material.texture];
    texture.colour = colour;
    texture.translucent = translucent;
    material.texture = known ? scene_.materials[entry.copy].texture : append(scene_.texturing.textures, texture);
    if (translucent) {
      material.flags |= translucent_material;
      material.interior = append(scene_.interiors, Interior(scene_.interiors[material.interior]));  // one of its own
    }
    entry = {colour, original, append(scene_.materials, material)};
    return entry.copy;
  }

 private:
  struct Entry {
    Rgbft colour;
    Index original = no_index, copy = no_index;
  };

  Scene& scene_;
  std::vector<Entry> cache_{std::size_t{1} << 12};
};

}  // namespace wfrt
