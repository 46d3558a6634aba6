#include "io/pov/settings/atmosphere_statements.h"

#include "io/pov/language/simple_items.h"

namespace wfrt::pov {

Fog parse_fog(Parser& parser) {
  const Block block = parser.open(Keyword::fog);
  const auto declared = parser.accept_declared<Fog>(Keyword::fog);
  Fog fog = declared ? *declared : Fog{.distance = 0, .altitude = 0};
  while (!parser.close(block)) {
    if (parser.at_colour()) {
      parser.accept(Keyword::color);  // ASE writes it twice
      fog.colour = parser.colour();
    } else if (parser.accept(Keyword::fog_type)) {
      fog.ground = parser.integer() == 2;
    } else if (parser.accept(Keyword::turbulence)) {
      fog.turbulence_scale = narrow(parser.vector3());
    } else if (parser.accept(Keyword::octaves)) {
      fog.turbulence.octaves = clamp(parser.integer(), 1, 10);
    } else if (parser.accept(Keyword::up)) {
      fog.up = narrow(parser.vector3());
    } else if (const auto map = parser.accept_transform()) {
      fog.up = narrow(map->vector(widen(fog.up)));
    } else if (parser.at_expression()) {
      fog.distance = static_cast<float>(parser.number());
    } else if (!accept_numbers(parser, {{Keyword::distance, &fog.distance},
                                        {Keyword::fog_offset, &fog.offset},
                                        {Keyword::fog_alt, &fog.altitude},
                                        {Keyword::turb_depth, &fog.turbulence_depth},
                                        {Keyword::omega, &fog.turbulence.omega},
                                        {Keyword::lambda, &fog.turbulence.lambda}})) {
      parser.unexpected(block);
    }
  }
  fog.up = normalize(fog.up);
  return fog;
}

SkyModel parse_sky_sphere(Parser& parser, TextureReader& textures) {
  const Block block = parser.open(Keyword::sky_sphere);
  const auto declared = parser.accept_declared<SkyModel>(Keyword::sky_sphere);
  SkyModel sky = declared ? *declared : SkyModel{};
  while (!parser.close(block)) {
    if (parser.accept(Keyword::pigment)) {
      sky.pigments.push_back(textures.pigment());
    } else if (parser.accept(Keyword::emission)) {
      sky.emission = parser.colour().colour;
    } else if (const auto map = parser.accept_transform()) {
      sky.transform = sky.transform.then(*map);
    } else {
      parser.unexpected(block);
    }
  }
  return sky;
}

RainbowModel parse_rainbow(Parser& parser, TextureReader& textures) {
  const Block block = parser.open(Keyword::rainbow);
  const auto declared = parser.accept_declared<RainbowModel>(Keyword::rainbow);
  RainbowModel model = declared ? *declared : RainbowModel{};
  Rainbow& rainbow = model.rainbow;
  const auto accept_angle = [&](Keyword word, float& angle, double share) {
    const bool found = parser.accept(word);
    if (found) angle = static_cast<float>(radians(parser.number()) * share);
    return found;
  };
  while (!parser.close(block)) {
    if (parser.accept(Keyword::color_map)) {
      model.colours = textures.colour_map();
    } else if (!accept_angle(Keyword::angle, rainbow.angle, 1) && !accept_angle(Keyword::width, rainbow.width, 1) &&
               !accept_angle(Keyword::arc_angle, rainbow.arc_angle, 0.5) &&
               !accept_angle(Keyword::falloff_angle, rainbow.falloff_angle, 0.5) &&
               !accept_numbers(parser, {{Keyword::distance, &rainbow.distance}, {Keyword::jitter, &rainbow.jitter}}) &&
               !accept_vectors(parser, {{Keyword::direction, &model.direction}, {Keyword::up, &model.up}})) {
      parser.unexpected(block);
    }
  }
  if (cross(model.up, model.direction) == Vec3d{})
    parser.fail(block.position, "a rainbow needs a direction that differs from its up vector");
  return model;
}

Rainbow RainbowModel::record() const {
  Rainbow result = rainbow;
  result.direction = narrow(normalize(direction));
  result.right = narrow(normalize(cross(up, direction)));
  result.up = cross(result.direction, result.right);
  return result;
}

}  // namespace wfrt::pov
