#include "io/flatten/material_builder.h"

#include "io/flatten/media_builder.h"

namespace wfrt {
namespace {

InheritedMaterial::PlacedTexture placed_texture_of(const TextureBinding& binding, const Object& object,
                                                   const Affine3d& to_world) {
  if (is_uniform(binding.texture)) return {&binding.texture};
  return {&binding.texture, false, binding.placement(object.transform).then(to_world)};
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

InheritedMaterial MaterialBuilder::begin(const TextureModel& default_texture, const Affine3d& to_world) {
  pending_interiors_.assign(1, {});
  return {.outer = {&default_texture, is_uniform(default_texture), to_world}};
}

InheritedMaterial MaterialBuilder::descend(const InheritedMaterial& parent, const Object& object,
                                           const Affine3d& to_world, std::uint32_t may_hide) {
  report(object.unsupported);
  InheritedMaterial inherited = parent;
  if (object.binding.texture) {
    inherited.outer = placed_texture_of(object.binding, object, to_world);
    inherited.default_texture = inherited.from_instance = false;
    inherited.flags &= ~std::uint32_t{uv_mapped};
  }
  if (object.interior_binding.texture) inherited.inner = placed_texture_of(object.interior_binding, object, to_world);
  if (object.interior) {
    Interior interior = object.interior->interior;
    if (!object.interior->media.empty())
      interior.media = add_media(textures_, object.interior->media, object.transform.then(to_world));
    inherited.pending_interior = append(pending_interiors_, {interior});
  }
  if (object.hollow) inherited.hollow = object.hollow;
  inherited.flags |= object.flags;
  inherited.asks_to_hide |= object.hidden_from;
  inherited.hidden_from |= inherited.asks_to_hide & may_hide;
  if (const Compound* compound = object.compound(); compound != nullptr && compound->grouping != LightGrouping::none) {
    if (inherited.light_group == 0 && compound->grouping == LightGrouping::alone)
      inherited.flags |= without_global_lights;
    inherited.light_group = ++light_groups_;
  }
  if (scene_.settings.photons.enabled) aim_photons(object, to_world, inherited);
  return inherited;
}

// Each part of a small union is a target of its own, so that few photons fly between them.
void MaterialBuilder::aim_photons(const Object& object, const Affine3d& to_world, InheritedMaterial& inherited) {
  constexpr double most_split_objects = 256;
  constexpr Index most_targets = no_index >> photon_target_shift;
  if (object.photon_spacing > 0) inherited.photon_spacing = object.photon_spacing;
  if (inherited.photon_spacing == 0 || object.light() != nullptr) return;
  if (const Compound* compound = object.compound(); compound != nullptr && !object.clip_and_bound &&
                                                    compound->combination == Combination::union_ &&
                                                    compound->objects <= most_split_objects)
    return;
  const float spacing = std::exchange(inherited.photon_spacing, 0.0F);
  const Bounds3d box = transformed(extent_of(object).surface, to_world);
  if (box.empty() || (inherited.flags & passes_photons) != 0 || (inherited.hidden_from & shadow_ray) != 0) return;
  if (scene_.photon_targets.size() == most_targets)
    throw SceneError({}, "a scene has at most " + std::to_string(most_targets) + " photon targets");
  const auto number = static_cast<Index>(scene_.photon_targets.size() + 1);
  inherited.flags = (inherited.flags & ((1U << photon_target_shift) - 1)) | number << photon_target_shift;
  scene_.photon_targets.push_back({.centre = narrow(box.centre()),
                                   .radius = is_bounded(box) ? static_cast<float>(length(box.size()) / 2) : infinity,
                                   .spacing = spacing,
                                   .flags = inherited.flags});
}

InheritedMaterial MaterialBuilder::within_group(InheritedMaterial inherited) {
  inherited.from_instance = true;
  inherited.light_group = 0;
  inherited.pending_interior = append(pending_interiors_, {pending_interiors_[inherited.pending_interior].interior});
  return inherited;
}

Index MaterialBuilder::material(const InheritedMaterial& inherited, bool inverted, const Affine3d& to_world,
                                const std::vector<Index>& part_textures) {
  Material material = textured(inherited, inverted);
  if (inherited.from_instance) material.texture = material.interior_texture = material.texture_frame = no_index;
  bool patterned_parts = false;
  for (const Index texture : part_textures) {
    material.flags |= texture_flags(texture);
    patterned_parts = patterned_parts || !scene_.texturing.textures[texture].plain();
  }
  if (patterned_parts && (material.flags & uv_mapped) == 0) material.part_frame = frame(to_world);
  material.interior = interior_for(inherited, (material.flags & translucent_material) != 0);
  return materials_.share(scene_.materials, material);
}

std::vector<Index> MaterialBuilder::part_textures(const Object& object, const InheritedMaterial& inherited) {
  std::vector<Index> textures;
  if (const Mesh* mesh = object.mesh()) {
    if (mesh->face_textures.empty() || (mesh->textures_yield && !inherited.default_texture)) return textures;
    for (const TextureModel& texture : mesh->textures) textures.push_back(textures_.add(texture));
  } else if (const auto* shape = std::get_if<ShapeModel>(&object.body);
             shape != nullptr && shape->packed() != nullptr) {
    report(shape->packed()->unsupported);
    for (const auto& link : shape->packed()->textures) {
      if (link.model) textures.push_back(textures_.add(link.model));
    }
  }
  return textures;
}

Index MaterialBuilder::instance_material(const InheritedMaterial& inherited) {
  return materials_.share(scene_.materials, textured(inherited, false));
}

Index MaterialBuilder::unseen_material() { return materials_.share(scene_.materials, Material{}); }

Index MaterialBuilder::borrowing(Index material, Index source) {
  Material changed = scene_.materials[material];
  const Material& lender = scene_.materials[source];
  if ((lender.flags & ~changed.flags & translucent_material) != 0) changed.interior = lender.interior;
  changed.flags |= lender.flags & (translucent_material | needs_uv);
  return materials_.share(scene_.materials, changed);
}

Material MaterialBuilder::textured(const InheritedMaterial& inherited, bool inverted) {
  Material material{
      .light_group = inherited.light_group, .hidden_from = inherited.hidden_from, .flags = inherited.flags};
  const bool in_space = (material.flags & uv_mapped) == 0;
  if (!in_space) material.flags |= needs_uv;
  if (!inherited.default_texture) material.flags &= ~std::uint32_t{cutaway_textures};
  material.texture = textures_.add(*inherited.outer.texture);
  material.flags |= texture_flags(material.texture);

  const InheritedMaterial::PlacedTexture& framed =
      inherited.outer.uniform && inherited.inner.texture != nullptr ? inherited.inner : inherited.outer;
  if (in_space && !framed.uniform) material.texture_frame = frame(framed.placement);
  if (inherited.inner.texture == nullptr) return material;

  // A material has one frame, so a second placement goes into the texture.
  const bool elsewhere = in_space && !inherited.inner.uniform && !(inherited.inner.placement == framed.placement);
  material.interior_texture = textures_.add(
      elsewhere ? transformed(*inherited.inner.texture, inherited.inner.placement.then(framed.placement.inverse()))
                : *inherited.inner.texture);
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

Interior MaterialBuilder::resolved_interior(const InheritedMaterial& inherited) const {
  Interior interior = pending_interiors_[inherited.pending_interior].interior;
  take_from_finish(interior, *inherited.outer.texture);
  if (interior.ior == 0) interior.ior = 1;  // to POV-Ray it means "not set"
  interior.hollow = inherited.hollow.value_or(false) ? 1 : 0;
  if (interior.hollow == 0) interior.media = {};
  return interior;
}

Index MaterialBuilder::interior_for(const InheritedMaterial& inherited, bool translucent) {
  const Interior interior = resolved_interior(inherited);
  PendingInterior& shared = pending_interiors_[inherited.pending_interior];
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

Index MaterialBuilder::interior_of(Index pending_interior) {
  const PendingInterior& found = pending_interiors_[pending_interior];
  return found.own_record != no_index ? found.own_record : shared_interior(found.interior);
}

Index MaterialBuilder::shared_interior(const Interior& interior) {
  return interiors_.share(scene_.interiors, interior);
}

void MaterialBuilder::report(const UnsupportedFeaturePtr& unsupported) const {
  if (unsupported) diagnostics_.report(*unsupported);
}

}  // namespace wfrt
