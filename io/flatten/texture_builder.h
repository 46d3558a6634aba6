#pragma once

#include <memory>
#include <optional>

#include "io/model/texture.h"

namespace wfrt {

struct Function;
struct Scene;

// Adds models to a scene's TextureTables. Equal models share their records. A model's unsupported feature is reported
// when it is added.
class TextureBuilder {
 public:
  // With `quick_colours`, a pigment's quick_color stands for it.
  TextureBuilder(Scene& scene, Diagnostics& diagnostics, bool quick_colours = false);
  ~TextureBuilder();

  Scene& scene();

  // The index in TextureTables::textures, whose record tells `translucent` and `needs_uv`. Not for null.
  Index add(const TextureModel& texture);
  // For pigment_at, bumped_normal and pattern_at.
  Index add(const PigmentModel& pigment);
  Index add(const NormalModel& normal);
  Index add_pattern(const SharedPattern& pattern);
  // For function_at.
  Index add(const Function& function);

  // Decides how image files are decoded, also those added before. Call it at the end of a .pov scene; until the first
  // call, levels are used as they are.
  void set_gamma(double version, std::optional<double> assumed_gamma);
  // A builder for the same scene that decodes images by these rules for good, and reports no unsupported features. All
  // share their images' pixels and their functions.
  TextureBuilder& with_gamma(double version, std::optional<double> assumed_gamma);

 private:
  class Tables;
  struct Family;
  TextureBuilder(Scene& scene, Family& family);

  std::unique_ptr<Family> own_family_;  // null in those that with_gamma makes
  Family& family_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace wfrt
