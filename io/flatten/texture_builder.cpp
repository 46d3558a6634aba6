#include "io/flatten/texture_builder.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "core/scene/scene.h"
#include "core/texture/patterns/noise_tables.h"
#include "core/texture/patterns/tiling.h"
#include "io/flatten/function_evaluator.h"
#include "io/flatten/record_index.h"
#include "io/flatten/texture_images.h"

namespace wfrt {
namespace {

// Appends runs of records to a table, unless it holds the same bytes already.
template <class Record>
class SharedRuns {
 public:
  explicit SharedRuns(Vector<Record>& table) : table_(table) {}

  Index add(const Record& record) { return add(&record, 1).first; }
  Range add_run(const std::vector<Record>& records) { return add(records.data(), static_cast<Index>(records.size())); }

 private:
  static std::string_view bytes(const Record* records, Index count) {
    return {reinterpret_cast<const char*>(records), count * sizeof(Record)};
  }

  Range add(const Record* records, Index count) {
    if (count == 0) return {};
    const std::string_view wanted = bytes(records, count);
    const auto next = static_cast<Index>(table_.size());
    const Index first =
        runs_.find_or_note(static_cast<std::uint32_t>(std::hash<std::string_view>{}(wanted)), next,
                           [&](Index i) { return next - i >= count && bytes(&table_[i], count) == wanted; });
    if (first == next) table_.insert(table_.end(), records, records + count);
    return {first, count};
  }

  Vector<Record>& table_;
  RecordIndex runs_;
};

enum class PatternRole { pigment, normal, texture, value };

// A record in the tables, and what a texture needs to know of it.
struct AddedPart {
  Index index = no_index;
  bool translucent = false;
  bool needs_uv = false;

  void include(const AddedPart& part) {
    translucent = translucent || part.translucent;
    needs_uv = needs_uv || part.needs_uv;
  }
};

bool lets_light_pass(const Rgbft& colour) { return colour.filter != 0 || colour.transmit != 0; }

bool has_turbulent_formula(PatternKind kind) { return kind == PatternKind::marble || kind == PatternKind::wood; }

bool draws_on_noise(const Pattern& pattern) {
  using enum PatternKind;
  const std::array noisy{agate, bozo, bumps, cells, crackle, dents, facets, granite, ripples, spotted, waves, wrinkles};
  return std::count(noisy.begin(), noisy.end(), pattern.kind) != 0 || !(pattern.turbulence_amount == Vec3f{});
}

// Leaves out the last octaves where they move a colour-mapped pattern by less than a hundred-thousandth. Functions
// and fractals can magnify any move.
Turbulence visible_octaves(const Pattern& pattern) {
  Turbulence turbulence = pattern.turbulence;
  if ((pattern.flags & has_colour_map) == 0 || pattern.kind == PatternKind::function ||
      pattern.kind == PatternKind::fractal)
    return turbulence;
  const float amount = max_component(abs(pattern.turbulence_amount)) * max(std::abs(pattern.frequency), 1.0F);
  while (turbulence.octaves > 1 && amount * std::pow(std::abs(turbulence.omega), turbulence.octaves - 1) < 1e-5F) {
    --turbulence.octaves;
  }
  return turbulence;
}

// CPE 473 weighs the local light by 1 - reflection, and has its own highlight exponent.
Finish cpe473_finish(Finish finish) {
  const float local = 1 - luminance(finish.reflection_max);
  finish.ambient *= local;
  finish.diffuse *= local;
  finish.gathered_diffuse *= local;
  finish.specular *= local;
  finish.specular_size = 2 * square(finish.specular_size) - 2;
  finish.flags |= tinted_by_pigment;
  return finish;
}

}  // namespace

// What a builder and those that with_gamma makes of it have in common.
struct TextureBuilder::Family {
  TextureImages::Stored images;
  std::unordered_map<std::uint64_t, Index> functions;  // by serial
  Diagnostics silent{.lenient = true};
  std::map<std::pair<double, std::optional<double>>, std::unique_ptr<TextureBuilder>> by_gamma;
};

class TextureBuilder::Tables {
 public:
  Tables(TextureBuilder& owner, Scene& scene, Diagnostics& diagnostics, bool quick_colours)
      : owner_(owner), scene_(scene), diagnostics_(diagnostics), quick_colours_(quick_colours) {}

  Scene& scene() { return scene_; }

  Index add_texture(const TextureModel& texture) {
    // Looking a plain texture up costs more than making its record, and would keep each model alive.
    if (!texture->below && is_uniform(texture)) return textures_.add(stack_record(*texture));
    if (const auto known = added_textures_.find(texture); known != added_textures_.end()) return known->second;
    const Index index = textures_.add(texture->pattern ? map_record(*texture) : stack_record(*texture));
    return added_textures_[texture] = index;
  }

  AddedPart add_pigment(const PigmentModel& pigment) {
    if (!is_plain(pigment.pattern)) return add_pattern(pigment.pattern, PatternRole::pigment);
    const Range entry = entries_.add_run({MapEntry{.colour = pigment.colour}});
    return {patterns_.add({.flags = has_colour_map, .entries = entry}), lets_light_pass(pigment.colour)};
  }

  AddedPart add_pattern(const SharedPattern& model, PatternRole role) {
    if (is_plain(model)) return {};
    auto& added = added_patterns_[static_cast<int>(role)];
    if (const auto known = added.find(model); known != added.end()) return known->second;
    report(model->unsupported);
    AddedPart part{.needs_uv = model->record.kind == PatternKind::uv_mapping};
    Pattern record = model->record;
    add_source(*model, role, record, part);
    if (role != PatternRole::value && record.kind != PatternKind::image) add_map(*model, role, record, part);
    add_warps(*model, record);
    if (draws_on_noise(record)) add_noise_tables(scene_);
    part.index = patterns_.add(record);
    return added[model] = part;
  }

  TextureImages& images() { return images_; }

 private:
  void report(const UnsupportedFeaturePtr& unsupported) {
    if (unsupported) diagnostics_.report(*unsupported);
  }

  Index add_finish(const std::shared_ptr<const FinishModel>& model) {
    if (model == last_finish_.first) return last_finish_.second;
    if (model->finish.irid_turbulence != 0) add_noise_tables(scene_);
    last_finish_ = {model, finishes_.add(model->cpe473 ? cpe473_finish(model->finish) : model->finish)};
    return last_finish_.second;
  }

  // Layers under one that is opaque everywhere are left out.
  Texture stack_record(const TextureNode& top) {
    std::vector<Layer> layers;
    Texture record{.translucent = true};
    for (const TextureNode* node = &top; node != nullptr && record.translucent; node = node->below.get()) {
      report(node->unsupported);
      const PigmentModel& pigment = node->top.pigment;
      const bool quick = quick_colours_ && pigment.quick_colour;
      const Rgbft colour = quick ? Rgbft{*pigment.quick_colour} : is_plain(pigment.pattern) ? pigment.colour : Rgbft{};
      const AddedPart added =
          quick || is_plain(pigment.pattern) ? AddedPart{.translucent = lets_light_pass(colour)} : add_pigment(pigment);
      const AddedPart bumps = add_pattern(node->top.normal.pattern, PatternRole::normal);
      layers.push_back({colour, added.index, bumps.index, add_finish(node->top.finish)});
      record.translucent = added.translucent;
      record.needs_uv = record.needs_uv || added.needs_uv || bumps.needs_uv;
    }
    record.colour = layers[0].colour;
    record.finish = layers[0].finish;
    if (layers.size() > 1 || layers[0].pigment != no_index || layers[0].normal != no_index) {
      record.program = programs_.add({.layers = layers_.add_run(layers)});
    }
    return record;
  }

  Texture map_record(const TextureNode& node) {
    report(node.unsupported);
    const Index first_index = add_texture(node.pattern->map->items[0].texture);
    const Texture first = scene_.texturing.textures[first_index];
    if (node.most_layers > max_blended_layers) return first;  // only after a lenient report
    const AddedPart map = add_pattern(node.pattern, PatternRole::texture);
    return {.finish = first.finish,
            .program = programs_.add({.pattern = map.index}),
            .translucent = map.translucent,
            .needs_uv = map.needs_uv};
  }

  // The bare `turbulence` acts after all the warps.
  void add_warps(const PatternModel& model, Pattern& record) {
    std::vector<Warp> warps(model.warps.rbegin(), model.warps.rend());
    if (!(record.turbulence_amount == Vec3f{}) && !has_turbulent_formula(record.kind)) {
      warps.push_back(
          {WarpKind::turbulence, Parameters::of(TurbulenceWarp{record.turbulence_amount, visible_octaves(record)})});
    }
    for (const Warp& warp : warps) {
      if (warp.kind == WarpKind::turbulence || warp.kind == WarpKind::black_hole) add_noise_tables(scene_);
    }
    record.warps = warps_.add_run(warps);
  }

  void add_source(const PatternModel& model, PatternRole role, Pattern& record, AddedPart& part) {
    if (record.kind == PatternKind::tiling) {
      auto tiling = record.parameters.as<TilingParameters>();
      const Range tiles = reals_.add_run(lay_tiles(tiling));
      record.source = tiles.first;
      record.source_size = tiles.count;
      record.parameters = Parameters::of(tiling);
    }
    if (!model.source) return;
    if (const auto* image = std::get_if<ImageModel>(model.source.get())) {
      report(image->unsupported);
      const std::pair key{model.source, role == PatternRole::pigment && record.kind == PatternKind::image};
      if (!added_images_.contains(key)) added_images_[key] = images_.add(*image, key.second);
      record.source = added_images_[key].image;
      part.include({.translucent = key.second && added_images_[key].translucent,
                    .needs_uv = image->placing.mapping == ImageMapping::course_uv});
    } else if (const auto* file = std::get_if<DensityFile>(model.source.get())) {
      images_.add(*file, record);
    } else if (const auto* function = std::get_if<FunctionRef>(model.source.get())) {
      report((*function)->unsupported);
      record.source = owner_.add(**function);
    } else if (const auto* pigment = std::get_if<PigmentModel>(model.source.get())) {
      const AddedPart inner = add_pigment(*pigment);
      record.source = inner.index;
      part.include({.needs_uv = inner.needs_uv});
    } else {
      if (!added_objects_.contains(model.source)) {
        added_objects_[model.source] = std::get<PatternObject>(*model.source).add(owner_);
      }
      record.source = added_objects_[model.source];
    }
  }

  AddedPart add_item(const MapItem& item, PatternRole role) {
    if (role == PatternRole::texture) {
      const Index index = add_texture(item.texture);
      return {index, scene_.texturing.textures[index].translucent, scene_.texturing.textures[index].needs_uv};
    }
    if (is_plain(item.pattern)) return {.translucent = lets_light_pass(item.colour)};
    return add_pattern(item.pattern, role);
  }

  void add_map(const PatternModel& model, PatternRole role, Pattern& record, AddedPart& part) {
    const auto map = model.map || role != PatternRole::pigment ? model.map : default_colour_map(record);
    if (!map) return;
    const bool averaged = record.kind == PatternKind::average;
    float total = 0;
    for (const MapItem& item : map->items) total += item.position;
    std::vector<MapEntry> entries;
    for (const MapItem& item : map->items) {
      const AddedPart child = add_item(item, role);
      part.include(child);
      const MapEntry entry{averaged ? item.position / total : item.position, child.index, item.colour};
      // Maps in the old form write each entry twice.
      const bool repeated = !averaged && !entries.empty() && entries.back().position == entry.position &&
                            entries.back().child == entry.child && entries.back().colour == entry.colour;
      if (!repeated) entries.push_back(entry);
    }
    const auto is_colour = [](const MapEntry& entry) { return entry.child == no_index; };
    if (map->kind == MapKind::slope) record.flags |= has_slope_map;
    const bool direct =
        !averaged && record.kind != PatternKind::pigment_pattern && record.kind != PatternKind::uv_mapping;
    if (direct && std::all_of(entries.begin(), entries.end(), is_colour)) record.flags |= has_colour_map;
    record.entries = entries_.add_run(entries);
  }

  TextureBuilder& owner_;
  Scene& scene_;
  Diagnostics& diagnostics_;
  bool quick_colours_;
  SharedRuns<Texture> textures_{scene_.texturing.textures};
  SharedRuns<Finish> finishes_{scene_.texturing.finishes};
  SharedRuns<TextureProgram> programs_{scene_.texturing.programs};
  SharedRuns<Layer> layers_{scene_.texturing.layers};
  SharedRuns<Pattern> patterns_{scene_.texturing.patterns};
  SharedRuns<Warp> warps_{scene_.texturing.warps};
  SharedRuns<MapEntry> entries_{scene_.texturing.entries};
  SharedRuns<float> reals_{scene_.texturing.reals};
  TextureImages images_{scene_.texturing, owner_.family_.images};

  std::pair<std::shared_ptr<const FinishModel>, Index> last_finish_;
  std::unordered_map<TextureModel, Index> added_textures_;
  std::array<std::unordered_map<SharedPattern, AddedPart>, 4> added_patterns_;  // by role
  std::map<std::pair<std::shared_ptr<const PatternSource>, bool>, TextureImages::Added> added_images_;
  std::unordered_map<std::shared_ptr<const PatternSource>, Index> added_objects_;
};

TextureBuilder::TextureBuilder(Scene& scene, Diagnostics& diagnostics, bool quick_colours)
    : own_family_(std::make_unique<Family>()),
      family_(*own_family_),
      tables_(std::make_unique<Tables>(*this, scene, diagnostics, quick_colours)) {}
TextureBuilder::TextureBuilder(Scene& scene, Family& family)
    : family_(family), tables_(std::make_unique<Tables>(*this, scene, family.silent, false)) {}
TextureBuilder::~TextureBuilder() = default;

Scene& TextureBuilder::scene() { return tables_->scene(); }

Index TextureBuilder::add(const TextureModel& texture) { return tables_->add_texture(texture); }
Index TextureBuilder::add(const PigmentModel& pigment) { return tables_->add_pigment(pigment).index; }
Index TextureBuilder::add(const NormalModel& normal) {
  return tables_->add_pattern(normal.pattern, PatternRole::normal).index;
}
Index TextureBuilder::add_pattern(const SharedPattern& pattern) {
  return tables_->add_pattern(pattern, PatternRole::value).index;
}
Index TextureBuilder::add(const Function& function) {
  if (const auto known = family_.functions.find(function.serial); known != family_.functions.end())
    return known->second;
  const Index index = write_function(*this, function);
  return family_.functions[function.serial] = index;
}
void TextureBuilder::set_gamma(double version, std::optional<double> assumed_gamma) {
  tables_->images().set_gamma(version, assumed_gamma);
}

TextureBuilder& TextureBuilder::with_gamma(double version, std::optional<double> assumed_gamma) {
  std::unique_ptr<TextureBuilder>& builder = family_.by_gamma[{version, assumed_gamma}];
  if (!builder) {
    builder.reset(new TextureBuilder(scene(), family_));
    builder->set_gamma(version, assumed_gamma);
  }
  return *builder;
}

}  // namespace wfrt
