#include "io/gltf/gltf_material.h"

#include "io/flatten/studio.h"
#include "io/mesh/uv_image.h"

namespace wfrt {
namespace {

// A finish's emission is multiplied by its pigment, and glTF's is not. So it comes from a layer that is all but clear,
// and brighter in return.
constexpr float glow_opacity = 1.0F / 1024;

// A true metal has no diffuse light. Here it keeps most, which stands for the blurred surroundings that it would
// mirror.
Finish metallic_roughness_finish(float metal, float roughness) {
  const float polish = square(1 - roughness), mirror = polish * (0.04F + 0.5F * metal);
  const float matt = 1 - mirror - 0.15F * metal;
  Finish finish = studio_finish();
  finish.ambient *= matt;
  finish.diffuse *= matt;
  finish.gathered_diffuse *= matt;
  finish.specular = 0.03F + 0.6F * polish + 0.35F * metal;
  // The Blinn-Phong exponent that is nearest to a microfacet lobe whose width is the roughness squared.
  finish.specular_size = clamp(2 / square(square(max(roughness, 0.1F))) - 2, 4.0F, 1000.0F);
  finish.metallic = finish.reflection_metallic = metal;
  if (mirror > 0.02F) finish.reflection_min = finish.reflection_max = Rgb::all(mirror);
  return finish;
}

Finish finish_of_material(GltfImages& images, const tinygltf::Material& material) {
  if (material.extensions.contains("KHR_materials_unlit"))
    return {.ambient = {}, .emission = white(), .diffuse = 0, .gathered_diffuse = 0};
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  const Rgb mean = images.mean(pbr.metallicRoughnessTexture.index).value_or(white());
  return metallic_roughness_finish(mean.z * static_cast<float>(clamp(pbr.metallicFactor, 0.0, 1.0)),
                                   mean.y * static_cast<float>(clamp(pbr.roughnessFactor, 0.0, 1.0)));
}

GltfUvChoice uv_choice_of(const GltfFile& file, const tinygltf::TextureInfo& texture) {
  const tinygltf::Value& moves = gltf_extension(texture.extensions, "KHR_texture_transform");
  const auto scale = file.numbers(moves, {1, 1}, "scale"), offset = file.numbers(moves, {0, 0}, "offset");
  const double turn = file.numbers(moves, {0}, "rotation")[0];
  const double set = file.numbers(moves, {static_cast<double>(texture.texCoord)}, "texCoord")[0];
  const Affine3d turning{{std::cos(turn), -std::sin(turn), 0}, {std::sin(turn), std::cos(turn), 0}};
  const Affine3d upwards{.y = {0, -1, 0}, .offset = {0, 1, 0}};  // glTF's v runs down from the image's top
  return {static_cast<int>(clamp(set, 0.0, 1e6)),
          scaling({scale[0], scale[1], 1}).then(turning).then(translation({offset[0], offset[1], 0})).then(upwards)};
}

PigmentModel pigment_of_image(const ImageModel& image) {
  return {.pattern =
              shared({.record = {.kind = PatternKind::image}, .source = std::make_shared<const PatternSource>(image)})};
}

}  // namespace

GltfMaterial::GltfMaterial(GltfFile& file, GltfImages& images, int index) : finish_(studio_finish()) {
  if (index < 0) {
    texture_ = texture_with({linear_clay()});
    return;
  }
  const tinygltf::Material& material = file.item(file.model().materials, index, "material");
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  std::ranges::copy(file.numbers(pbr.baseColorFactor, {1, 1, 1, 1}, "baseColorFactor"), tint_.factor.begin());
  if (material.alphaMode == "BLEND") tint_.mode = AlphaMode::blend;
  if (material.alphaMode == "MASK") tint_ = {tint_.factor, AlphaMode::mask, material.alphaCutoff};
  finish_ = finish_of_material(images, material);
  if (material.normalTexture.index >= 0) file.warn("normal textures are ignored");

  colour_image_ = images.tinted(pbr.baseColorTexture.index, tint_);
  if (colour_image_) uv_ = uv_choice_of(file, pbr.baseColorTexture);
  read_emission(file, images, material);
  texture_ = texture_with(tint_.of({1, 1, 1, 1}));
}

void GltfMaterial::read_emission(GltfFile& file, GltfImages& images, const tinygltf::Material& material) {
  const auto factor = file.numbers(material.emissiveFactor, {0, 0, 0}, "emissiveFactor");
  const double strength =
      file.numbers(gltf_extension(material.extensions, "KHR_materials_emissive_strength"), {1}, "emissiveStrength")[0];
  const Rgb emission = narrow(Vec3d{factor[0], factor[1], factor[2]} * (strength * tint_.opacity(1)));
  if (emission == Rgb{}) return;

  PigmentModel pigment{{white(), 0, 1 - glow_opacity}};
  if (std::optional<ImageModel> image = images.tinted(material.emissiveTexture.index, {})) {
    image->transparency = {{.transmit = true, .amount = 1 - glow_opacity}};
    pigment = pigment_of_image(*image);
    const GltfUvChoice own = uv_choice_of(file, material.emissiveTexture);
    if (uv_.value_or(own) != own) file.warn("an emissive texture follows the uv of the base colour's");
    uv_ = uv_.value_or(own);
  }
  glow_ =
      make_texture(pigment, {.ambient = {}, .emission = emission / glow_opacity, .diffuse = 0, .gathered_diffuse = 0})
          ->top;
}

TextureModel GltfMaterial::texture_with(const Rgbft& colour) const {
  if (!colour_image_ && colour.transmit == 1) return clear_texture();
  TextureModel texture = make_texture(colour_image_ ? pigment_of_image(*colour_image_) : PigmentModel{colour}, finish_);
  if (glow_) texture = layered(*glow_, texture);
  // The pigment has the alpha already, so the mask has only to take highlights and glow out of its holes.
  return colour_image_ ? masked(texture, *colour_image_, MaskChannel::alpha, 1.0F / 16) : texture;
}

}  // namespace wfrt
