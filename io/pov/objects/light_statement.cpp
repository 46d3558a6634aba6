#include "io/pov/language/simple_items.h"
#include "io/pov/objects/material_statements.h"
#include "io/pov/objects/object_reader.h"

namespace wfrt::pov {
namespace {

constexpr int most_area_points = 1024;  // along one axis

float cosine_of(double degrees) { return static_cast<float>(std::cos(radians(degrees))); }

// Of spotlight, cylinder and shadowless the last one wins.
bool accept_light_type(Parser& parser, Light& light) {
  const Keyword word = parser.keyword();
  if (word != Keyword::spotlight && word != Keyword::cylinder && word != Keyword::shadowless) return false;
  parser.next();
  light.shadowless = word == Keyword::shadowless;
  light.beam = light.shadowless ? Beam::all_round : word == Keyword::spotlight ? Beam::spot : Beam::cylinder;
  light.radius = light.beam == Beam::spot ? cosine_of(30) : 0.75F;
  light.falloff = light.beam == Beam::spot ? cosine_of(45) : 1;
  light.tightness = 0;
  light.parallel = light.parallel || light.beam == Beam::cylinder;
  return true;
}

int parse_area_count(Parser& parser) {
  parser.comma();
  const Position position = parser.position();
  const int count = parser.integer();
  if (count < 1 || count > most_area_points) {
    parser.fail(position, "an area light has 1 to " + std::to_string(most_area_points) + " points along each axis");
  }
  return count;
}

bool accept_area_item(Parser& parser, LightArea& area) {
  if (parser.accept(Keyword::area_light)) {
    area.axis_a = narrow(parser.vector3());
    parser.comma();
    area.axis_b = narrow(parser.vector3());
    area.count_a = parse_area_count(parser);
    area.count_b = parse_area_count(parser);
  } else if (parser.accept(Keyword::adaptive)) {
    area.adaptive = max(parser.integer(), 0);
  } else if (parser.accept(Keyword::jitter)) {
    area.jitter = parser.optional_boolean();
  } else if (parser.accept(Keyword::circular)) {
    area.circular = parser.optional_boolean();
  } else if (parser.accept(Keyword::orient)) {
    area.orient = parser.optional_boolean();
    area.circular = area.circular || area.orient;
  } else if (parser.accept(Keyword::area_illumination)) {
    area.illumination = parser.optional_boolean();
  } else {
    return false;
  }
  return true;
}

// The object of looks_like or projected_through. Modifiers after it come after the move to `offset`.
Object parse_attached(ObjectReader& reader, Keyword kind, Vec3d offset) {
  const Block block = reader.parser.open(kind);
  Object object = reader.object();
  object.apply(translation(offset));
  reader.modifiers(object, block);
  Object holder = bare_compound(Combination::union_, {std::move(object)});
  holder.hidden_from = shadow_ray;
  return holder;
}

void parse_light_photons(Parser& parser, Light& light) {
  const Block block = parser.open(Keyword::photons);
  while (!parser.close(block)) {
    if (parser.accept(Keyword::area_light)) {
      light.area_photons = parser.optional_boolean();
    } else if (!accept_photon_switch(parser, light.photon_flags)) {
      parser.unexpected(block);
    }
  }
}

bool accept_light_item(ObjectReader& reader, LightModel& model) {
  Parser& parser = reader.parser;
  Light& light = model.light;
  const auto beam_size = [&] {
    return light.beam == Beam::spot ? cosine_of(parser.number()) : static_cast<float>(parser.number());
  };
  if (parser.accept(Keyword::radius)) {
    light.radius = beam_size();
  } else if (parser.accept(Keyword::falloff)) {
    light.falloff = beam_size();
  } else if (parser.accept(Keyword::parallel)) {
    light.parallel = true;
  } else if (parser.accept(Keyword::media_attenuation)) {
    light.dimmed_by_fog = parser.optional_boolean();
  } else if (parser.accept(Keyword::photons)) {
    parse_light_photons(parser, light);
  } else if (parser.accept(Keyword::media_interaction)) {
    light.lights_media = parser.optional_boolean();
  } else if (parser.accept(Keyword::looks_like)) {
    model.looks_like = parse_attached(reader, Keyword::looks_like, light.position);
  } else if (parser.accept(Keyword::projected_through)) {
    model.projected_through = parse_attached(reader, Keyword::projected_through, {});
  } else if (const auto map = reader.accept_transform({})) {
    model.apply(*map);
  } else {
    return accept_light_type(parser, light) || accept_area_item(parser, light.area) ||
           accept_vectors(parser, {{Keyword::point_at, &model.point_at}}) ||
           accept_numbers(parser, {{Keyword::tightness, &light.tightness},
                                   {Keyword::fade_distance, &light.fade_distance},
                                   {Keyword::fade_power, &light.fade_power}});
  }
  return true;
}

}  // namespace

Object parse_light(ObjectReader& reader) {
  Parser& parser = reader.parser;
  const Block block = parser.open(Keyword::light_source);
  LightModel model;
  Object object{SharedLight{}};
  if (const auto declared = parser.accept_declared<Object>(Keyword::object)) {
    object = *declared;
    if (object.light() == nullptr) {
      reader.modifiers(object, block);
      return object;
    }
    model = *object.light();
    model.apply(std::exchange(object.transform, {}));
  } else {
    model.light.position = parser.vector3();
    parser.comma();
    model.light.colour = parser.at_expression() ? parser.colour().colour : Rgb{};
  }
  while (!parser.close(block)) {
    if (!accept_light_item(reader, model) && !reader.accept_modifier(object)) parser.unexpected(block);
  }
  object.body = std::make_shared<const LightModel>(std::move(model));
  return object;
}

}  // namespace wfrt::pov
