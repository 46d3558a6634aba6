#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

// The factors that a block gave as `albedo`, which depend on exponents that may follow them.
struct AlbedoFactors {
  bool diffuse = false, phong = false, specular = false;

  void fold_into(Finish& finish) const {
    if (diffuse) {
      finish.diffuse *= (finish.brilliance + 1) / 2;
      finish.back_diffuse *= (finish.brilliance + 1) / 2;
    }
    if (phong) finish.phong *= (finish.phong_size + 1) / 2;
    if (specular) finish.specular *= (finish.specular_size + 2) / (4 * (2 - std::exp2(-finish.specular_size / 2)));
  }
};

void set_finish_flag(Finish& finish, FinishFlag flag, bool on) {
  finish.flags = on ? finish.flags | flag : finish.flags & ~flag;
}

float optional_amount(Parser& parser) { return static_cast<float>(parser.optional_number().value_or(1)); }

void parse_reflection(Parser& parser, Finish& finish) {
  if (!parser.at('{')) {
    finish.reflection_min = finish.reflection_max = parser.colour().colour;
    finish.reflection_falloff = 1;
    set_finish_flag(finish, fresnel_reflection, false);
    return;
  }
  const Block block = parser.open(Keyword::reflection);
  finish.reflection_min = finish.reflection_max = parser.colour().colour;
  parser.comma();
  bool has_minimum = false;
  while (!parser.close(block)) {
    if (parser.accept(Keyword::fresnel)) {
      const bool on = parser.optional_boolean();
      set_finish_flag(finish, fresnel_reflection, on);
      if (on && !has_minimum) finish.reflection_min = {};
    } else if (parser.accept(Keyword::falloff)) {
      finish.reflection_falloff = read_float(parser);
    } else if (parser.accept(Keyword::exponent)) {
      finish.reflection_exponent = read_float(parser);
    } else if (parser.accept(Keyword::metallic)) {
      finish.reflection_metallic = optional_amount(parser);
    } else if (parser.at_expression()) {
      finish.reflection_max = parser.colour().colour;
      has_minimum = true;
    } else {
      parser.unexpected(block);
    }
  }
}

void parse_irid(Parser& parser, Finish& finish) {
  const Block block = parser.open(Keyword::irid);
  finish.irid = read_float(parser);
  while (!parser.close(block)) {
    if (parser.accept(Keyword::thickness)) {
      finish.irid_thickness = read_float(parser);
    } else if (parser.accept(Keyword::turbulence)) {
      finish.irid_turbulence = static_cast<float>(parser.vector3().x);
    } else {
      parser.unexpected(block);
    }
  }
}

std::optional<float> FinishInterior::*interior_field(Keyword word) {
  switch (word) {
    case Keyword::ior: return &FinishInterior::ior;
    case Keyword::refraction: return &FinishInterior::refraction;
    case Keyword::caustics: return &FinishInterior::caustics;
    case Keyword::fade_distance: return &FinishInterior::fade_distance;
    case Keyword::fade_power: return &FinishInterior::fade_power;
    default: return nullptr;
  }
}

float Finish::*number_field(Keyword word) {
  switch (word) {
    case Keyword::brilliance: return &Finish::brilliance;
    case Keyword::crand: return &Finish::crand;
    case Keyword::phong_size: return &Finish::phong_size;
    case Keyword::reflection_exponent: return &Finish::reflection_exponent;
    default: return nullptr;
  }
}

bool accept_finish_item(Parser& parser, FinishModel& model, AlbedoFactors& albedo) {
  Finish& finish = model.finish;
  const Keyword word = parser.keyword();
  if (parser.accept(Keyword::ambient)) {
    finish.ambient = parser.colour().colour;
  } else if (parser.accept(Keyword::diffuse)) {
    albedo.diffuse = parser.accept(Keyword::albedo);
    finish.diffuse = finish.gathered_diffuse = read_float(parser);
    parser.comma();
    finish.back_diffuse = static_cast<float>(parser.optional_number().value_or(0));
  } else if (parser.accept(Keyword::phong)) {
    albedo.phong = parser.accept(Keyword::albedo);
    finish.phong = read_float(parser);
  } else if (parser.accept(Keyword::specular)) {
    albedo.specular = parser.accept(Keyword::albedo);
    finish.specular = read_float(parser);
  } else if (parser.accept(Keyword::roughness)) {
    const double roughness = parser.number();
    finish.specular_size = roughness == 0 ? 0 : static_cast<float>(1 / roughness);
  } else if (parser.accept(Keyword::reflection)) {
    parse_reflection(parser, finish);
  } else if (parser.accept(Keyword::metallic)) {
    finish.metallic = optional_amount(parser);
  } else if (parser.accept(Keyword::emission)) {
    finish.emission = parser.colour().colour;
  } else if (parser.accept(Keyword::conserve_energy)) {
    set_finish_flag(finish, conserve_energy, parser.optional_boolean());
  } else if (parser.accept(Keyword::irid)) {
    parse_irid(parser, finish);
  } else if (const auto field = number_field(word)) {
    parser.next();
    finish.*field = read_float(parser);
  } else if (const auto of_interior = interior_field(word)) {
    parser.next();
    const float value = read_float(parser);
    if (!model.interior) model.interior.emplace();
    if (!model.cpe473 || word != Keyword::refraction) *model.interior.*of_interior = value;
  } else if (parser.accept(Keyword::subsurface)) {
    const Block block = parser.open(Keyword::subsurface);
    while (parser.accept(Keyword::translucency)) finish.translucency = parser.colour().colour;
    parser.expect_close(block);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void parse_old_finish_item(Parser& parser, FinishModel& model) {
  Finish& finish = model.finish;
  // A further float would be the texture's crand.
  if (parser.accept(Keyword::metallic)) {
    finish.metallic = 1;
  } else if (parser.accept(Keyword::diffuse)) {
    finish.diffuse = finish.gathered_diffuse = read_float(parser);
  } else if (AlbedoFactors none; !accept_finish_item(parser, model, none)) {
    finish.crand = read_float(parser);
  }
}

std::shared_ptr<const FinishModel> TextureStatements::finish(const std::shared_ptr<const FinishModel>& start) {
  const Block block = parser_.open(Keyword::finish);
  auto named = parser_.accept_declared<FinishModel>(Keyword::finish);
  if (named && parser_.close(block)) return named;
  FinishModel model = named ? *named : *start;
  AlbedoFactors albedo;
  while (!parser_.close(block)) {
    if (!accept_finish_item(parser_, model, albedo) && !parser_.comma()) parser_.unexpected(block);
  }
  albedo.fold_into(model.finish);
  auto& recent = recent_finishes_[hash_of_bytes(model.finish) % recent_finishes_.size()];
  if (!recent || bytes_of(recent->finish) != bytes_of(model.finish) || !(recent->interior == model.interior)) {
    recent = std::make_shared<const FinishModel>(model);
  }
  return recent;
}

}  // namespace wfrt::pov
