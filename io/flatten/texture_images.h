#pragma once

#include <map>

#include "core/texture/texture.h"
#include "io/model/texture_parts.h"

namespace wfrt {

// Puts the pictures and voxels of textures into the tables, each file once.
class TextureImages {
 public:
  struct Pixels {
    ImageRecord record;
    bool has_holes;
  };
  struct Voxels {
    Index first;
    Vec3<int> size;
  };
  // The images that the tables hold already, whatever the gamma rules.
  struct Stored {
    std::map<std::shared_ptr<const Image>, Pixels> pixels;
    std::map<std::pair<std::filesystem::path, std::shared_ptr<const DensityGrid>>, Voxels> voxels;
  };

  TextureImages(TextureTables<Vector>& tables, Stored& stored) : tables_(tables), stored_(stored) {}

  struct Added {
    Index image;
    bool translucent;
  };
  Added add(const ImageModel& model, bool as_pigment);
  // Sets the pattern's source and the size in its parameters.
  void add(const DensityFile& file, Pattern& pattern);
  void set_gamma(double version, std::optional<double> assumed_gamma);

 private:
  struct Use {
    Index image;
    std::shared_ptr<const Image> file;
    std::optional<ImageCurve> stated_curve;
    bool holds_colours;
  };

  Voxels add_voxels(const DensityFile& file);
  const Pixels& pixels_of(const std::shared_ptr<const Image>& image, const SourceLocation& where);
  Index add_bytes(const void* bytes, std::size_t size, const SourceLocation& where);
  bool add_transparency(const ImageModel& model, ImageRecord& record);
  std::optional<ImageCurve> file_curve(const Image& image) const;
  void decode(const Use& use);

  TextureTables<Vector>& tables_;
  Stored& stored_;
  std::map<std::pair<std::uint32_t, float>, Index> levels_;
  std::vector<Use> uses_;
  double version_ = 0;
  std::optional<double> assumed_gamma_;
};

}  // namespace wfrt
