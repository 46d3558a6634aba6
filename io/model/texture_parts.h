// The inside of texture models, for the code that reads and builds them.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "core/scene/pattern_parameters.h"
#include "io/model/texture.h"

namespace wfrt {

struct Function;
struct Image;
class TextureBuilder;

// `filter` or `transmit` for one index of an image's palette, or for all pixels.
struct ImageTransparency {
  std::optional<int> index;
  bool transmit = false;
  float amount = 0;
};

struct ImageModel {
  std::filesystem::path path;
  SourceLocation where;
  UnsupportedFeaturePtr unsupported;
  std::function<std::shared_ptr<const Image>()> compute;  // in place of a file
  bool holds_colours = false;                             // so the scene's gamma rules apply to it
  std::optional<ImageCurve> curve;
  std::optional<bool> premultiplied;
  bool own_mapping = false;
  ImagePlacing placing;
  std::vector<ImageTransparency> transparency;

  std::shared_ptr<const Image> load() const;
};

// Voxels from 0 to 1, with x changing fastest.
struct DensityGrid {
  Vec3<int> size;
  std::vector<float> voxels;
};

struct DensityFile {
  std::filesystem::path path;
  SourceLocation where;
  std::shared_ptr<const DensityGrid> grid;  // in place of a file
};

// The object of an `object` pattern.
struct PatternObject {
  std::function<Index(TextureBuilder&)> add;  // to the CSG nodes, unseen and in its own coordinates; gives its node
  int function_depth = 0;
};

using PatternSource =
    std::variant<ImageModel, DensityFile, std::shared_ptr<const Function>, PigmentModel, PatternObject>;

enum class MapKind { colour, pigment, density, normal, slope, texture };

struct MapItem {
  float position = 0;  // under `average`, its weight
  Rgbft colour;        // in a slope map: height and slope
  SharedPattern pattern;
  TextureModel texture;
};

struct MapModel {
  MapKind kind = MapKind::colour;
  std::vector<MapItem> items;
};

// How far evaluating a pattern reaches down.
struct PatternReach {
  int maps = 0;                       // maps within maps
  int functions = 0;                  // functions within functions
  UnsupportedFeaturePtr unsupported;  // the first that it meets
};

struct PatternModel {
  Pattern record;           // without its indices into the tables
  std::vector<Warp> warps;  // as written, so a point meets the last first
  std::shared_ptr<const MapModel> map;
  std::shared_ptr<const PatternSource> source;
  PatternReach reach;  // set by `shared`
  UnsupportedFeaturePtr unsupported;

  void transform(const Affine3d& by);
};

SharedPattern shared(PatternModel pattern);
// Null counts as a pattern of the kind `constant`.
SharedPattern transformed_pattern(const SharedPattern& pattern, const Affine3d& map);
// A plain colour or normal keeps a pattern of the kind `constant` if it has modifiers that a later pattern inherits.
bool is_plain(const SharedPattern& pattern);
// The length of a list pattern's list; 0 for other patterns.
int list_length(PatternKind kind);
std::shared_ptr<const MapModel> default_colour_map(const Pattern& pattern);

struct FinishModel {
  Finish finish;
  bool cpe473 = false;  // `finish` is yet to be turned from CPE 473's formulas into those of the stages
  std::optional<FinishInterior> interior;
};

struct LayerModel {
  PigmentModel pigment;
  NormalModel normal;
  std::shared_ptr<const FinishModel> finish;
};

struct TextureNode {
  LayerModel top;      // unless it has a pattern
  TextureModel below;  // the other layers
  SharedPattern pattern;
  int most_layers = 1;  // that one point can show
  UnsupportedFeaturePtr unsupported;
};

// The most layers that one point of a patterned texture shows. It stops counting just past the limit.
int most_blended_layers(const PatternModel& pattern);
TextureModel layered(const LayerModel& top, const TextureModel& below, UnsupportedFeaturePtr unsupported = {});
TextureModel patterned(const SharedPattern& pattern, UnsupportedFeaturePtr unsupported = {});
// The texture with change(layer) applied to each of its layers, which must be all it has.
TextureModel with_each_layer(const TextureModel& texture, const std::function<void(LayerModel&)>& change);
// Unlike `transformed`, plain colours remember the transform, as in POV-Ray.
TextureModel transformed_throughout(const TextureModel& texture, const Affine3d& map);
TextureModel without_bump_scale(const TextureModel& texture);
// The pigment with all its filter turned into transmit, as upper layers had it before POV-Ray 3.5.
PigmentModel with_filter_as_transmit(PigmentModel pigment);

}  // namespace wfrt
