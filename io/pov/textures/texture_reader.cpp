#include "io/pov/textures/texture_reader.h"

#include "io/flatten/texture_builder.h"
#include "io/function/function.h"
#include "io/image/image.h"
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {

TextureReader::TextureReader(Parser& parser, bool cpe473, ReadObject read_object)
    : statements_(std::make_unique<TextureStatements>(parser, cpe473, std::move(read_object))) {}
TextureReader::~TextureReader() = default;

bool TextureReader::accept_modifier(TextureModel& texture, const Affine3d& owed) {
  return statements_->accept_modifier(texture, owed);
}
TextureModel TextureReader::texture(const TextureModel& below) { return statements_->texture(below); }
PigmentModel TextureReader::pigment() { return statements_->pigment(default_texture()->top.pigment); }
PigmentModel TextureReader::density() { return statements_->density(); }
NormalModel TextureReader::normal() { return statements_->normal(default_texture()->top.normal); }
SharedPattern TextureReader::pattern() { return statements_->value_pattern(); }
SharedPattern TextureReader::colour_map() { return shared({.map = statements_->map(Keyword::color_map)}); }
bool TextureReader::accept_default() { return statements_->accept_default(); }
const TextureModel& TextureReader::default_texture() const { return statements_->default_texture(); }

TextureModel TextureReader::layered(const TextureModel& above, const TextureModel& below, Position where) {
  return statements_->checked_stack(above, below, where);
}

std::optional<Declared> TextureReader::parse_declared() {
  Parser& parser = statements_->parser();
  const Keyword word = parser.keyword();
  if (word == Keyword::texture) {
    TextureModel layers;
    while (parser.accept(word)) layers = texture(layers);
    return Declared{word, layers};
  }
  if (parser.accept(Keyword::pigment)) return Declared{word, std::make_shared<const PigmentModel>(pigment())};
  if (parser.accept(Keyword::density)) return Declared{word, std::make_shared<const PigmentModel>(density())};
  if (parser.accept(Keyword::normal)) return Declared{word, std::make_shared<const NormalModel>(normal())};
  if (parser.accept(Keyword::finish)) return Declared{word, statements_->finish(default_texture()->top.finish)};
  for (const Keyword map : {Keyword::color_map, Keyword::pigment_map, Keyword::normal_map, Keyword::slope_map,
                            Keyword::texture_map, Keyword::density_map}) {
    if (parser.accept(map)) return Declared{word, statements_->map(word)};
  }
  return std::nullopt;
}

FunctionTexture TextureReader::function_texture(std::optional<double> assumed_gamma) {
  Parser& parser = statements_->parser();
  const bool is_pigment = parser.next().keyword == Keyword::pigment;
  const PigmentModel model = is_pigment ? pigment() : PigmentModel{.pattern = pattern()};
  const PatternReach reach = model.pattern ? model.pattern->reach : PatternReach{};
  // A function may be evaluated before the scene ends, so its images are decoded by the gamma rules in force now.
  const auto add = [=, version = parser.stated_version().value_or(3.62)](TextureBuilder& outer) {
    TextureBuilder& builder = outer.with_gamma(version, assumed_gamma);
    return is_pigment ? builder.add(model) : builder.add_pattern(model.pattern);
  };
  return {add, reach.functions, reach.unsupported};
}

Vec3d TextureReader::image_extent(const Declared& pigment) {
  const SharedPattern& pattern = static_cast<const PigmentModel*>(pigment.value.get())->pattern;
  if (!pattern || pattern->record.kind != PatternKind::image) return {};
  const auto image = std::get<ImageModel>(*pattern->source).load();
  return convert<double>(Vec3<int>{image->width, image->height, 0});
}

}  // namespace wfrt::pov
