#include "io/model/skin_writer.h"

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

SkinWriter::SkinWriter(Scene& scene, TextureBuilder& textures, Diagnostics& diagnostics)
    : scene_(scene), textures_(textures), diagnostics_(diagnostics) {
  shared_interior({});
}

Look SkinWriter::begin(const TextureModel& default_texture, const Affine3d& place) {
  fillings_.assign(1, {});
  return {.outer = {&default_texture, is_uniform(default_texture), place}};
}

Look SkinWriter::descend(const Look& parent, const Object& object, const Affine3d& place, std::uint32_t may_hide) {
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

Look SkinWriter::within_group(Look look) {
  look.from_instance = true;
  look.light_group = 0;
  look.filling = append(fillings_, {fillings_[look.filling].interior, fillings_[look.filling].model});
  return look;
}

Index SkinWriter::skin(const Look& look, bool inverted, const Affine3d& place,
                       const std::vector<Index>& part_textures) {
  Skin skin = textured(look, inverted);
  if (look.from_instance) skin.texture = skin.interior_texture = skin.texture_frame = no_index;
  bool patterned_parts = false;
  for (const Index texture : part_textures) {
    skin.flags |= texture_flags(texture);
    patterned_parts = patterned_parts || !scene_.texturing.textures[texture].plain();
  }
  if (patterned_parts && (skin.flags & uv_mapped) == 0) skin.part_frame = frame(place);
  skin.interior = interior_for(look, (skin.flags & translucent_skin) != 0);
  return skins_.share(scene_.skins, skin);
}

std::vector<Index> SkinWriter::part_textures(const Object& object, const Look& look) {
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

Index SkinWriter::instance_skin(const Look& look) { return skins_.share(scene_.skins, textured(look, false)); }

Index SkinWriter::unseen_skin() { return skins_.share(scene_.skins, Skin{}); }

Index SkinWriter::borrowing(Index skin, Index source) {
  Skin changed = scene_.skins[skin];
  const Skin& lender = scene_.skins[source];
  if ((lender.flags & ~changed.flags & translucent_skin) != 0) changed.interior = lender.interior;
  changed.flags |= lender.flags & (translucent_skin | needs_uv);
  return skins_.share(scene_.skins, changed);
}

Skin SkinWriter::textured(const Look& look, bool inverted) {
  Skin skin{.light_group = look.light_group, .hidden_from = look.hidden_from, .flags = look.flags};
  const bool in_space = (skin.flags & uv_mapped) == 0;
  if (!in_space) skin.flags |= needs_uv;
  if (!look.default_texture) skin.flags &= ~std::uint32_t{cutaway_textures};
  skin.texture = textures_.add(*look.outer.texture);
  skin.flags |= texture_flags(skin.texture);

  const Look::Coat& framed = look.outer.uniform && look.inner.texture != nullptr ? look.inner : look.outer;
  if (in_space && !framed.uniform) skin.texture_frame = frame(framed.placement);
  if (look.inner.texture == nullptr) return skin;

  // A skin has one frame, so a second placement goes into the texture.
  const bool elsewhere = in_space && !look.inner.uniform && !(look.inner.placement == framed.placement);
  skin.interior_texture =
      textures_.add(elsewhere ? transformed(*look.inner.texture, look.inner.placement.then(framed.placement.inverse()))
                              : *look.inner.texture);
  skin.flags |= texture_flags(skin.interior_texture);
  if (inverted) std::swap(skin.texture, skin.interior_texture);
  return skin;
}

std::uint32_t SkinWriter::texture_flags(Index texture) const {
  const Texture& record = scene_.texturing.textures[texture];
  return (record.translucent ? translucent_skin : 0U) | (record.needs_uv ? needs_uv : 0U);
}

Index SkinWriter::frame(const Affine3d& placement) {
  return placement == Affine3d{} ? no_index : frames_.share(scene_.frames, placement.inverse());
}

Interior SkinWriter::filling(const Look& look) const {
  Interior interior = fillings_[look.filling].interior;
  take_from_finish(interior, *look.outer.texture);
  if (interior.ior == 0) interior.ior = 1;  // to POV-Ray it means "not set"
  interior.hollow = look.hollow.value_or(false) ? 1 : 0;
  return interior;
}

Index SkinWriter::interior_for(const Look& look, bool translucent) {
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

Index SkinWriter::interior_of(Index filling) {
  const Filling& found = fillings_[filling];
  return found.own_record != no_index ? found.own_record : shared_interior(found.interior);
}

Index SkinWriter::shared_interior(const Interior& interior) {
  const auto fields = [](const Interior& i) {
    return std::tie(i.ior, i.caustics, i.fade_distance, i.fade_power, i.fade_colour, i.refraction, i.hollow);
  };
  const auto next = static_cast<Index>(scene_.interiors.size());
  const Index found = interiors_.find_or_note(hash_of_words(interior), next,
                                              [&](Index i) { return fields(scene_.interiors[i]) == fields(interior); });
  if (found == next) scene_.interiors.push_back(interior);
  return found;
}

void SkinWriter::report(const Lack& lack) const {
  if (lack) diagnostics_.report(*lack);
}

}  // namespace wfrt
