#pragma once

#include "io/gltf/gltf_images.h"

namespace wfrt {

// Which uv of a mesh an image follows, and how they are moved.
struct GltfUvChoice {
  int set = 0;
  Affine3d transform;

  bool operator==(const GltfUvChoice&) const = default;
};

// A glTF material as a texture with a like finish.
class GltfMaterial {
 public:
  // A negative index is for the primitives that have none.
  GltfMaterial(GltfFile& file, GltfImages& images, int index);

  const TextureModel& texture() const { return texture_; }
  // Set if it has an image.
  const std::optional<GltfUvChoice>& uv() const { return uv_; }
  bool has_colour_image() const { return colour_image_.has_value(); }
  const GltfTint& tint() const { return tint_; }
  // At a vertex whose tinted colour this is.
  TextureModel texture_with(const Rgbft& colour) const;

 private:
  void read_emission(GltfFile& file, GltfImages& images, const tinygltf::Material& material);

  GltfTint tint_;
  Finish finish_;
  std::optional<ImageModel> colour_image_;
  std::optional<LayerModel> glow_;
  std::optional<GltfUvChoice> uv_;
  TextureModel texture_;
};

}  // namespace wfrt
