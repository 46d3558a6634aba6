#include "io/flatten/material_builder.h"

#include <tuple>

namespace wfrt {
namespace {

Look::Coat coat_of(const Paint& paint, const Object& object, const Affine3d& place) {
  if (is_uniform(paint.texture)) return {&paint.texture};
  return {&paint.texture, false, paint.placement(object.transform).then(place)};
}

void take_from_finish(Interior& interior, const TextureModel& texture) {
  const FinishInterior* old = finish_interior(texture);
  if (old == nullptr) return;
  interior.ior = old->ior.value_or(interior.ior);
  interior.refraction = old->refraction.value_or(interior.refraction);
  if (old->caustics) interior.caustics = *old->caustics / caustics_scale;  // in a finish it is the exponent itself
  interior.fade_distance = old->fade_distance.value_or(interior.fade_distance);
  interior.fade_power = old->fade_power.value_or(interior.fade_power);
}

}  // namespace

MaterialBuilder::MaterialBuilder(Scene& scene, TextureBuilder& textures, Diagnostics& diagnostics)
    : scene_(scene), textures_(textures), diagnostics_(diagnostics) {
  shared_interior({});
}

Look MaterialBuilder::begin(const TextureModel& default_texture, const Affine3d& place) {
  fillings_.assign(1, {});
  return {.outer = {&default_texture, is_uniform(default_texture), place}};
}

Look MaterialBuilder::descend(const Look& parent, const Object& object, const Affine3d& place, std::uint32_t may_hide) {
  report(object.lack);
  met_photon_target_ = met_photon_target_ || object.photon_target;
  Look look = parent;
  if (object.paint.texture) {
    look.outer = coat_of(object.paint, object, place);
    look.default_texture = look.from_instance = false;
    look.flags &= ~std::uint32_t{uv_mapped};
  }
  if (object.interior_paint.texture) look.inner = coat_of(object.interior_paint, object, place);
  if (object.interior) look.filling = append(fillings_, {object.interior->interior, object.interior.get()});
  if (object.hollow) look.hollow = object.hollow;
  look.flags |= object.flags;
  look.asks_to_hide |= object.hidden_from;
  look.hidden_from |= look.asks_to_hide & may_hide;
  if (const Compound* compound = object.compound(); compound != nullptr && compound->grouping != LightGrouping::none) {
    if (look.light_group == 0 && compound->grouping == LightGrouping::alone) look.flags |= without_global_lights;
    look.light_group = ++light_groups_;
  }
  return look;
}

Look MaterialBuilder::within_group(Look look) {
  look.from_instance = true;
  look.light_group = 0;
  look.filling = append(fillings_, {fillings_[look.filling].interior, fillings_[look.filling].model});
  return look;
}

Index MaterialBuilder::material(const Look& look, bool inverted, const Affine3d& place,
                                const std::vector<Index>& part_textures) {
  Material material = textured(look, inverted);
  if (look.from_instance) material.texture = material.interior_texture = material.texture_frame = no_index;
  bool patterned_parts = false;
  for (const Index texture : part_textures) {
    material.flags |= texture_flags(texture);
    patterned_parts = patterned_parts || !scene_.texturing.textures[texture].plain();
  }
  if (patterned_parts && (material.flags & uv_mapped) == 0) material.part_frame = frame(place);
  material.interior = interior_for(look, (material.flags & translucent_material) != 0);
  return materials_.share(scene_.materials, material);
}

std::vector<Index> MaterialBuilder::part_textures(const Object& object, const Look& look) {
  std::vector<Index> textures;
  if (const Mesh* mesh = object.mesh()) {
    if (mesh->face_textures.empty() || (mesh->textures_yield && !look.default_texture)) return textures;
    for (const TextureModel& texture : mesh->textures) textures.push_back(textures_.add(texture));
  } else if (const auto* shape = std::get_if<ShapeModel>(&object.body);
             shape != nullptr && shape->packed() != nullptr) {
    report(shape->packed()->lack);
    for (const auto& link : shape->packed()->textures) {
      if (link.model) textures.push_back(textures_.add(link.model));
    }
  }
  return textures;
}

Index MaterialBuilder::instance_material(const Look& look) {
  return materials_.share(scene_.materials, textured(look, false));
}

Index MaterialBuilder::unseen_material() { return materials_.share(scene_.materials, Material{}); }

Index MaterialBuilder::borrowing(Index material, Index source) {
  Material changed = scene_.materials[material];
  const Material& lender = scene_.materials[source];
  if ((lender.flags & ~changed.flags & translucent_material) != 0) changed.interior = lender.interior;
  changed.flags |= lender.flags & (translucent_material | needs_uv);
  return materials_.share(scene_.materials, changed);
}

Material MaterialBuilder::textured(const Look& look, bool inverted) {
  Material material{.light_group = look.light_group, .hidden_from = look.hidden_from, .flags = look.flags};
  const bool in_space = (material.flags & uv_mapped) == 0;
  if (!in_space) material.flags |= needs_uv;
  if (!look.default_texture) material.flags &= ~std::uint32_t{cutaway_textures};
  material.texture = textures_.add(*look.outer.texture);
  material.flags |= texture_flags(material.texture);

  const Look::Coat& framed = look.outer.uniform && look.inner.texture != nullptr ? look.inner : look.outer;
  if (in_space && !framed.uniform) material.texture_frame = frame(framed.placement);
  if (look.inner.texture == nullptr) return material;

  // A material has one frame, so a second placement goes into the texture.
  const bool elsewhere = in_space && !look.inner.uniform && !(look.inner.placement == framed.placement);
  material.interior_texture =
      textures_.add(elsewhere ? transformed(*look.inner.texture, look.inner.placement.then(framed.placement.inverse()))
                              : *look.inner.texture);
  material.flags |= texture_flags(material.interior_texture);
  if (inverted) std::swap(material.texture, material.interior_texture);
  return material;
}

std::uint32_t MaterialBuilder::texture_flags(Index texture) const {
  const Texture& record = scene_.texturing.textures[texture];
  return (record.translucent ? translucent_material : 0U) | (record.needs_uv ? needs_uv : 0U);
}

Index MaterialBuilder::frame(const Affine3d& placement) {
  return placement == Affine3d{} ? no_index : frames_.share(scene_.frames, placement.inverse());
}

Interior MaterialBuilder::filling(const Look& look) const {
  Interior interior = fillings_[look.filling].interior;
  take_from_finish(interior, *look.outer.texture);
  if (interior.ior == 0) interior.ior = 1;  // to POV-Ray it means "not set"
  interior.hollow = look.hollow.value_or(false) ? 1 : 0;
  return interior;
}

Index MaterialBuilder::interior_for(const Look& look, bool translucent) {
  const Interior interior = filling(look);
  Filling& shared = fillings_[look.filling];
  if (shared.model != nullptr && interior.hollow != 0) report(shared.model->if_hollow);
  if (shared.model != nullptr && translucent) report(shared.model->if_translucent);
  // Where normals decide refraction, rays keep no list, and so interiors need no identity.
  if (scene_.settings.refraction == RefractionRule::normals) return shared_interior(interior);

  shared.interior = interior;  // the last part decides
  if (shared.own_record != no_index) {
    scene_.interiors[shared.own_record] = interior;
  } else if (translucent) {
    shared.own_record = append(scene_.interiors, interior);
  }
  return translucent ? shared.own_record : shared_interior(interior);
}

Index MaterialBuilder::interior_of(Index filling) {
  const Filling& found = fillings_[filling];
  return found.own_record != no_index ? found.own_record : shared_interior(found.interior);
}

Index MaterialBuilder::shared_interior(const Interior& interior) {
  const auto fields = [](const Interior& i) {
    return std::tie(i.ior, i.caustics, i.fade_distance, i.fade_power, i.fade_colour, i.refraction, i.hollow);
  };
  const auto next = static_cast<Index>(scene_.interiors.size());
  const Index found = interiors_.find_or_note(hash_of_words(interior), next,
                                              [&](Index i) { return fields(scene_.interiors[i]) == fields(interior); });
  if (found == next) scene_.interiors.push_back(interior);
  return found;
}

void MaterialBuilder::report(const Lack& lack) const {
  if (lack) diagnostics_.report(*lack);
}

}  // namespace wfrt
