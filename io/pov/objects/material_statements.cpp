#include "io/pov/objects/material_statements.h"

#include "io/pov/language/simple_items.h"

namespace wfrt::pov {

std::shared_ptr<const InteriorModel> parse_interior(Parser& parser, const std::shared_ptr<const InteriorModel>& base) {
  const Block block = parser.open(Keyword::interior);
  const auto declared = parser.accept_declared<InteriorModel>(Keyword::interior);
  InteriorModel model = declared ? *declared : base ? *base : InteriorModel{};
  Interior& interior = model.interior;
  while (!parser.close(block)) {
    const Position position = parser.position();
    if (parser.accept(Keyword::fade_color)) {
      interior.fade_colour = parser.colour().colour;
    } else if (parser.accept(Keyword::dispersion)) {
      model.if_translucent = parser.number() != 1 ? parser.unsupported(position, "dispersion") : nullptr;
    } else if (parser.accept(Keyword::dispersion_samples)) {
      parser.number();
    } else if (parser.accept(Keyword::media)) {
      model.if_hollow = parser.unsupported(position, "media");
      parser.skip_block("media");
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
      material.interior = parse_interior(parser, material.interior);
    } else if (const auto map = parser.accept_transform()) {
      for (TextureModel* texture : {&material.texture, &material.interior_texture}) {
        if (*texture) *texture = transformed(*texture, *map);
      }
    } else {
      parser.unexpected(block);
    }
  }
  return material;
}

}  // namespace wfrt::pov
