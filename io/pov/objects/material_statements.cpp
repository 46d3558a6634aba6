#include "io/pov/objects/material_statements.h"

#include "io/pov/language/simple_items.h"
#include "io/pov/objects/media_statement.h"

namespace wfrt::pov {

SharedInterior parse_interior(Parser& parser, TextureReader& textures, const SharedInterior& base) {
  constexpr int most_dispersion_samples = 256;
  const Block block = parser.open(Keyword::interior);
  const auto declared = parser.accept_declared<InteriorModel>(Keyword::interior);
  InteriorModel model = declared ? *declared : base ? *base : InteriorModel{};
  Interior& interior = model.interior;
  while (!parser.close(block)) {
    const Position position = parser.position();
    if (parser.accept(Keyword::fade_color)) {
      interior.fade_colour = parser.colour().colour;
    } else if (parser.accept(Keyword::dispersion)) {
      interior.dispersion = static_cast<float>(parser.number());
      if (!(interior.dispersion > 0)) parser.fail(position, "dispersion must be greater than 0");
    } else if (parser.accept(Keyword::dispersion_samples)) {
      interior.dispersion_samples = parse_within(parser, Keyword::dispersion_samples, 2, most_dispersion_samples);
    } else if (parser.accept(Keyword::media)) {
      model.media.push_back(parse_medium(parser, textures));
    } else if (!accept_numbers(parser, {{Keyword::ior, &interior.ior},
                                        {Keyword::caustics, &interior.caustics},
                                        {Keyword::fade_distance, &interior.fade_distance},
                                        {Keyword::fade_power, &interior.fade_power},
                                        {Keyword::refraction, &interior.refraction}})) {
      parser.unexpected(block);
    }
  }
  return std::make_shared<const InteriorModel>(std::move(model));
}

MaterialModel parse_material(Parser& parser, TextureReader& textures, MaterialModel material) {
  const Block block = parser.open(Keyword::material);
  const auto declared = parser.accept_declared<MaterialModel>(Keyword::material);
  if (declared) {
    material.texture = textures.layered(declared->texture, material.texture, block.position);
    material.interior_texture = textures.layered(declared->interior_texture, material.interior_texture, block.position);
    if (declared->interior) material.interior = declared->interior;
  }
  while (!parser.close(block)) {
    if (parser.accept(Keyword::texture)) {
      material.texture = textures.texture(material.texture);
    } else if (parser.accept(Keyword::interior_texture)) {
      material.interior_texture = textures.texture(material.interior_texture);
    } else if (parser.accept(Keyword::interior)) {
      material.interior = parse_interior(parser, textures, material.interior);
    } else if (const auto map = parser.accept_transform()) {
      for (TextureModel* texture : {&material.texture, &material.interior_texture}) {
        if (*texture) *texture = transformed(*texture, *map);
      }
      material.interior = transformed(material.interior, *map);
    } else {
      parser.unexpected(block);
    }
  }
  return material;
}

bool accept_photon_switch(Parser& parser, std::uint16_t& flags) {
  const auto sets = [&](Keyword word, std::uint32_t on, std::uint32_t off) {
    const bool found = parser.accept(word);
    if (found) flags = static_cast<std::uint16_t>((flags & ~(on | off)) | (parser.optional_boolean() ? on : off));
    return found;
  };
  return sets(Keyword::refraction, photon_refraction_on, photon_refraction_off) ||
         sets(Keyword::reflection, photon_reflection_on, photon_reflection_off);
}

}  // namespace wfrt::pov
