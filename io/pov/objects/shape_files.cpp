// The statements of shapes that come from a font or an image.
#include "io/pov/objects/shape_arguments.h"
#include "io/shapes/height_field.h"

namespace wfrt::pov {
namespace {

// UTF-8; a byte that is not part of such a sequence stands for its Latin-1 character.
std::u32string characters_of(const std::string& text) {
  std::u32string characters;
  for (std::size_t i = 0; i < text.size();) {
    const auto byte = [&](std::size_t n) { return i + n < text.size() ? static_cast<unsigned char>(text[i + n]) : 0U; };
    const std::size_t size = byte(0) >= 0xF0 ? 4 : byte(0) >= 0xE0 ? 3 : byte(0) >= 0xC2 ? 2 : 1;
    char32_t code = byte(0) & (0x7FU >> size);
    std::size_t taken = 1;
    for (; taken < size && byte(taken) >> 6 == 2; ++taken) code = code << 6 | (byte(taken) & 0x3F);
    const bool sequence = size > 1 && taken == size;
    characters.push_back(sequence ? code : byte(0));
    i += sequence ? size : 1;
  }
  return characters;
}

std::string parse_font_name(Parser& parser) {
  if (parser.accept(Keyword::ttf)) return parser.string();
  if (!parser.accept(Keyword::internal)) parser.unexpected("'ttf' or 'internal'");
  switch (parser.integer()) {
    case 1: return "timrom.ttf";
    case 2: return "cyrvetic.ttf";
    case 3: return "crystal.ttf";
    default: return "povlogo.ttf";
  }
}

std::filesystem::path found_or_fail(Parser& parser, Position position, const std::string& kind, const std::string& name,
                                    std::initializer_list<std::string_view> extensions) {
  const auto path = parser.find_file(name, extensions);
  if (!path) parser.fail(position, "cannot find the " + kind + " '" + name + "'");
  return *path;
}

double parse_height_gamma(Parser& parser) {
  if (parser.accept(Keyword::srgb)) return 0;
  const double gamma = parser.number();
  if (gamma <= 0) parser.fail("gamma must be positive");
  return gamma;
}

HeightGrid heights_of(const ShapeFiles::HeightSource& source) {
  if (source.pot) return heights_of_pot(*source.image);
  if (source.gamma == 1) return heights_of_image(*source.image, {});
  return heights_of_image(*source.image, [&](double v) {
    if (source.gamma != 0) return std::pow(v, source.gamma);
    return srgb_to_linear(v);
  });
}

ShapeFiles::HeightSource parse_height_image(Parser& parser) {
  Keyword type = Keyword::png;
  for (const Keyword word :
       {Keyword::bmp, Keyword::exr, Keyword::gif, Keyword::hdr, Keyword::iff, Keyword::jpeg, Keyword::pgm, Keyword::png,
        Keyword::pot, Keyword::ppm, Keyword::sys, Keyword::tga, Keyword::tiff}) {
    if (parser.accept(word)) type = word;
  }
  const Position position = parser.position();
  const std::string extension = "." + std::string(spelling(type));
  const std::string_view short_extension = type == Keyword::jpeg ? ".jpg" : type == Keyword::tiff ? ".tif" : ".png";
  const auto path = found_or_fail(parser, position, "image", parser.string(), {extension, short_extension});
  double gamma = 1;
  for (;;) {
    if (parser.accept(Keyword::gamma)) {
      gamma = parse_height_gamma(parser);
    } else if (parser.accept(Keyword::premultiplied)) {
      parser.boolean();
    } else {
      break;
    }
  }
  const auto image = read_image(path, parser.source_location(position));
  return {.image = image, .pot = type == Keyword::pot, .gamma = gamma};
}

}  // namespace

SharedCompound parse_text(Parser& parser, ShapeFiles& files) {
  const Position position = parser.position();
  const std::string name = parse_font_name(parser);
  return blaming(parser, position, [&] {
    auto font = files.fonts.find(name);
    if (font == files.fonts.end())
      font = files.fonts.emplace(name, found_or_fail(parser, position, "font", name, {".ttf", ".ttc"})).first;
    parser.comma();
    const std::u32string text = characters_of(parser.string());
    parser.comma();
    const double thickness = listed_number(parser);
    const Vec3d offset = listed_vector(parser);
    return font->second.text(text, thickness, {offset.x, offset.y});
  });
}

ShapeModel parse_height_field(Parser& parser, const ShapeContext& context) {
  ShapeFiles::HeightSource source;
  FunctionRef function;
  int width = 0, depth = 0;
  if (parser.accept(Keyword::function)) {
    width = parser.integer();
    parser.comma();
    depth = parser.integer();
    function = parser.function();
  } else {
    source = parse_height_image(parser);
  }
  bool smooth = false;
  for (;;) {
    if (parser.accept(Keyword::water_level)) {
      // Before version 2 it was a palette index.
      source.water_level = parser.number() / (parser.version() < 2 ? 256 : 1);
    } else if (parser.accept(Keyword::smooth)) {
      smooth = true;
    } else if (!parse_shape_modifier(parser, nullptr)) {
      break;
    }
  }
  ShapeModel shape;
  if (function) {
    const HeightGrid grid = heights_of_function(*function, parser.evaluator(*function), width, depth);
    shape = make_height_field(grid, source.water_level, function->unsupported);
  } else if (const auto known = context.files.height_fields.find(source); known != context.files.height_fields.end()) {
    shape = known->second;
  } else {
    shape = make_height_field(heights_of(source), source.water_level);
    context.files.height_fields.emplace(source, shape);
  }
  if (smooth) shape.flags = smooth_shape;
  return shape;
}

}  // namespace wfrt::pov
