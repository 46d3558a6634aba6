// The textures of a glTF file. A pigment can neither multiply an image nor mirror it, so that is done to its pixels.
#pragma once

#include <map>

#include "io/gltf/gltf_file.h"
#include "io/image/image.h"
#include "io/model/texture_parts.h"

namespace wfrt {

enum class AlphaMode { opaque, mask, blend };

// What a material does to the colours of its texture or its vertices.
struct GltfTint {
  std::array<double, 4> factor{1, 1, 1, 1};  // linear RGB, and alpha
  AlphaMode mode = AlphaMode::opaque;
  double cutoff = 0;

  double opacity(double alpha) const;
  Rgbft of(const std::array<double, 4>& colour) const;
  auto operator<=>(const GltfTint&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0 here
};

class GltfImages {
 public:
  explicit GltfImages(GltfFile& file) : file_(file) {}

  // These give nothing for no texture, or in a lenient read for one that is missing or broken.
  std::optional<ImageModel> tinted(int texture, const GltfTint& tint);
  // Of the levels as they are stored.
  std::optional<Rgb> mean(int texture);

 private:
  std::shared_ptr<const Image> decoded(int texture);

  GltfFile& file_;
  std::map<int, std::shared_ptr<const Image>> decoded_;
  std::map<std::tuple<const Image*, GltfTint, int, int>, std::shared_ptr<const Image>> tinted_;
  std::size_t tinted_bytes_ = 0;
};

}  // namespace wfrt
