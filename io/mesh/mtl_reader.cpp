#include "io/mesh/mtl_reader.h"

#include "io/base/files.h"
#include "io/mesh/colour_range.h"
#include "io/mesh/uv_image.h"

namespace wfrt {
namespace {

// A value, and where it is written.
template <class T>
struct Stated {
  T value;
  std::size_t offset;
};

struct MtlMap {
  std::string name;
  std::size_t line_offset = 0;
  Vec2f scale{1, 1}, offset;
  bool clamped = false;
  float bump_size = 1;
  std::optional<MaskChannel> channel;
};

class MaterialReader {
 public:
  MaterialReader(MeshText& text, const std::filesystem::path& folder, ReadContext& context)
      : text_(text), folder_(folder), context_(context) {}

  ObjMaterial read() {
    while (text_.next_record()) {
      const std::string keyword = text_.keyword();
      if (keyword == "newmtl") break;
      read_statement(keyword);
    }
    warn_of_what_is_left_out();
    return material();
  }

 private:
  static constexpr float default_grey = 0.8F;  // as in Blender

  void read_statement(const std::string& keyword) {
    const std::size_t start = text_.offset();
    if (keyword == "kd") {
      diffuse_ = {reflectance(), start};
    } else if (keyword == "ks") {
      specular_ = reflectance();
    } else if (keyword == "ke") {
      emission_ = colour();
    } else if (keyword == "tf") {
      filter_ = {colour(), start};
    } else if (keyword == "ns") {
      shininess_ = last_number();
    } else if (keyword == "illum") {
      illum_ = {last_number(), start};
    } else if (keyword == "d") {
      if (text_.take_after_spaces('-')) text_.warn("the option -" + std::string(text_.word()) + " is ignored");
      opacity_ = {last_number(), start};
    } else if (keyword == "tr") {
      transparency_ = {colour().x, start};
    } else if (keyword == "map_kd") {
      diffuse_map_ = read_map();
    } else if (keyword == "map_d") {
      opacity_map_ = read_map();
    } else if (keyword == "bump" || keyword == "map_bump") {
      bump_map_ = read_map();
    } else if (keyword == "map_ka") {
      ambient_map_ = read_map();
    } else if (keyword == "map_ke") {
      emission_map_ = read_map();
    } else if (keyword != "ka" && keyword != "ni") {  // exporters write Ka without thought; Ni counts only by illum
      text_.skip_statement();
    }
  }

  float finite_number() {
    const auto value = static_cast<float>(text_.number());
    if (!std::isfinite(value)) text_.fail("this number is not finite");
    return value;
  }

  float last_number() {
    const float value = finite_number();
    text_.end_record();
    return value;
  }

  // One number is a grey.
  Rgb colour() {
    const float red = finite_number();
    return text_.at_end() ? Rgb::all(red) : Rgb{red, finite_number(), last_number()};
  }

  Rgb reflectance() {
    const Rgb written = colour();
    ColourRange range;
    range.add(written);
    if (!range.is_bytes()) return written;
    text_.warn("this colour is taken to run from 0 to 255, not to 1");
    return written / 255.0F;
  }

  // u, and perhaps v and w. Nothing here has a use for w.
  Vec2f uv_numbers(float otherwise) {
    Vec2f numbers{finite_number(), otherwise};
    if (text_.at_number()) numbers.y = finite_number();
    if (text_.at_number()) finite_number();
    return numbers;
  }

  // False if the word is none of MTL's options.
  bool accept_option(std::string_view word, MtlMap& map) {
    const auto ignore_if = [&](bool matters) {
      if (matters) text_.warn("the option " + std::string(word) + " is ignored");
    };
    if (word == "-s") {
      map.scale = uv_numbers(1);
      if (map.scale == Vec2f{}) {
        text_.warn("a scale of 0 is taken as 1");
        map.scale = {1, 1};
      }
    } else if (word == "-o") {
      map.offset = uv_numbers(0);
    } else if (word == "-bm") {
      map.bump_size = finite_number();
    } else if (word == "-imfchan") {
      const std::string_view channel = text_.word();
      map.channel = channel == "m" ? MaskChannel::alpha : MaskChannel::grey;
      ignore_if(channel != "m" && channel != "l");
    } else if (word == "-t") {
      ignore_if(uv_numbers(0) != Vec2f{});
    } else if (word == "-mm") {
      ignore_if(uv_numbers(1) != Vec2f{0, 1});
    } else if (word == "-clamp") {
      map.clamped = text_.keyword() == "on";
    } else if (word == "-cc") {
      ignore_if(text_.word() != "off");
    } else if (word == "-blendu" || word == "-blendv") {
      ignore_if(text_.word() != "on");
    } else if (word == "-boost" || word == "-texres" || word == "-type" || word == "-colorspace") {
      text_.word();
      ignore_if(true);
    } else {
      return false;
    }
    return true;
  }

  // The file's name may have spaces, and options on either side. Some exporters write the keyword with no name.
  std::optional<MtlMap> read_map() {
    MtlMap map;
    std::string_view name;
    for (std::string_view word = text_.word(); !word.empty() && word != "#"; word = text_.word()) {
      if (accept_option(word, map)) continue;
      if (name.empty()) map.line_offset = text_.offset();
      name = text_.bytes().substr(map.line_offset, text_.offset() + word.size() - map.line_offset);
    }
    map.name = unquoted(name);
    if (!map.name.empty()) return map;
    text_.warn("this map names no image");
    return std::nullopt;
  }

  void warn_at(std::size_t offset, std::string_view what) {
    text_.seek(offset);
    text_.warn(what);
  }

  bool is_diffuse_map(const MtlMap& map) const {
    return diffuse_map_ && diffuse_map_->name == map.name && diffuse_map_->scale == map.scale &&
           diffuse_map_->offset == map.offset;
  }

  void warn_of_what_is_left_out() {
    const auto is_tinted = [](const std::optional<Stated<Rgb>>& given) {
      return given && max_component(given->value) != min_component(given->value);
    };
    if (is_tinted(diffuse_) && diffuse_map_) warn_at(diffuse_->offset, "this colour is replaced by map_Kd");
    if (is_tinted(filter_)) warn_at(filter_->offset, "Tf is ignored; only d and Tr let light pass");
    if (illum_.value == 6 || illum_.value == 7) warn_at(illum_.offset, "refraction is ignored");
    if (ambient_map_ && !is_diffuse_map(*ambient_map_)) warn_at(ambient_map_->line_offset, "map_Ka is ignored");
    if (emission_map_ && !is_diffuse_map(*emission_map_)) {
      warn_at(emission_map_->line_offset, "map_Ke is ignored, and Ke with it");
      emission_ = {};
    }
  }

  float transmit() {
    if (opacity_ && opacity_->value <= 0) warn_at(opacity_->offset, "d 0 makes the material clear");
    if (opacity_) return 1 - clamp(opacity_->value, 0.0F, 1.0F);
    if (!transparency_) return 0;
    if (transparency_->value < 1) return clamp(transparency_->value, 0.0F, 1.0F);
    warn_at(transparency_->offset, "Tr 1 without d is taken as opaque, as MeshLab means it");
    return 0;
  }

  Finish finish() const {
    Finish finish{.emission = emission_, .diffuse = 0.9F, .gathered_diffuse = 0.9F};
    if (illum_.value != 1 && shininess_ > 1) {
      finish.specular = 1;
      finish.specular_size = shininess_;
      finish.highlight_tint = specular_;
    }
    if (illum_.value >= 3 && illum_.value <= 7) finish.reflection_min = finish.reflection_max = specular_;
    return finish;
  }

  std::optional<ImageTexture> image_of(const std::optional<MtlMap>& map) {
    if (!map) return std::nullopt;
    auto image = find_uv_image(folder_, map->name, text_.source_location(map->line_offset), context_);
    if (!image) return std::nullopt;
    image->uv_scale = map->scale;
    image->uv_offset = map->offset;
    image->clamped = map->clamped;
    return image;
  }

  ObjMaterial material() {
    const auto colours = image_of(diffuse_map_), bumps = image_of(bump_map_), mask = image_of(opacity_map_);
    Finish surface = finish();
    PigmentModel pigment{{diffuse_ ? diffuse_->value : Rgb::all(default_grey), 0, transmit()}};
    if (colours) {
      pigment = image_pigment(*colours, 0, pigment.colour.transmit);
    } else if (emission_ != Rgb{}) {
      // A finish's emission is multiplied by the pigment, and Ke is not: a lamp's Kd is often black.
      constexpr float nearly_black = 1.0F / 4096;
      pigment.colour.colour = max(pigment.colour.colour, Rgb::all(nearly_black));
      surface.emission = emission_ / pigment.colour.colour;
    }
    TextureModel texture =
        make_texture(pigment, surface, bumps ? image_bumps(*bumps, bump_map_->bump_size) : NormalModel{});
    if (mask) {
      const MaskChannel channel = opacity_map_->channel.value_or(usual_mask_channel(*mask));
      // Where the pigment has this alpha already, the mask has only to take the highlights out of its holes.
      const bool in_pigment = channel == MaskChannel::alpha && is_diffuse_map(*opacity_map_);
      texture = masked(texture, *mask, channel, in_pigment ? 1.0F / 16 : 1);
    }
    return {.texture = texture, .has_colour = diffuse_ || colours, .has_images = colours || bumps || mask};
  }

  MeshText& text_;
  const std::filesystem::path& folder_;
  ReadContext& context_;
  std::optional<Stated<Rgb>> diffuse_, filter_;
  std::optional<Stated<float>> opacity_, transparency_;
  Stated<float> illum_{};
  Rgb specular_, emission_;
  float shininess_ = 0;
  std::optional<MtlMap> diffuse_map_, opacity_map_, bump_map_, ambient_map_, emission_map_;
};

}  // namespace

MaterialLibrary::MaterialLibrary(const std::filesystem::path& path, const SourceLocation& where, ReadContext& context)
    : text_(read_whole_file(path, where), {path}, context.diagnostics), folder_(path.parent_path()), context_(context) {
  while (text_.next_record()) {
    if (text_.keyword() == "newmtl") {
      const std::string name(text_.rest());
      if (!entries_.insert_or_assign(name, Entry{text_.offset()}).second)
        text_.warn("the material '" + name + "' is defined again; the last one counts");
    } else if (entries_.empty()) {
      text_.warn("what comes before the first newmtl is ignored");
    }
  }
}

const ObjMaterial* MaterialLibrary::find(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (!entry.material) {
    text_.seek(entry.offset);
    entry.material = MaterialReader(text_, folder_, context_).read();
  }
  return &*entry.material;
}

}  // namespace wfrt
