// The statements of shapes that come from a font or an image.
#include "io/pov/shape_arguments.h"
#include "io/shapes/height_field.h"
#include "io/shapes/text.h"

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

std::function<double(double)> parse_height_gamma(Parser& parser) {
  if (parser.accept(Keyword::srgb)) {
    return [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
  }
  const double gamma = parser.number();
  if (gamma <= 0) parser.fail("gamma must be positive");
  return [gamma](double v) { return std::pow(v, gamma); };
}

HeightGrid parse_height_image(Parser& parser) {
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
  std::function<double(double)> decode;
  for (;;) {
    if (parser.accept(Keyword::gamma)) {
      decode = parse_height_gamma(parser);
    } else if (parser.accept(Keyword::premultiplied)) {
      parser.boolean();
    } else {
      break;
    }
  }
  const auto image = read_image(path, parser.place(position));
  return type == Keyword::pot ? heights_of_pot(*image) : heights_of_image(*image, decode);
}

}  // namespace

ShapeModel parse_text(Parser& parser) {
  const Position position = parser.position();
  const auto font = found_or_fail(parser, position, "font", parse_font_name(parser), {".ttf", ".ttc"});
  parser.comma();
  const std::u32string text = characters_of(parser.string());
  parser.comma();
  const double thickness = listed_number(parser);
  const Vec3d offset = parser.vector3();
  return make_text(font, text, thickness, {offset.x, offset.y});
}

ShapeModel parse_height_field(Parser& parser, const ShapeContext& context) {
  HeightGrid grid;
  Lack lack;
  if (parser.accept(Keyword::function)) {
    const int width = parser.integer();
    parser.comma();
    const int depth = parser.integer();
    const FunctionRef function = parser.function();
    grid = heights_of_function(*function, width, depth, context.noise_generator);
    lack = function->lack;
  } else {
    grid = parse_height_image(parser);
  }
  double water_level = 0;
  bool smooth = false;
  for (;;) {
    if (parser.accept(Keyword::water_level)) {
      // Before version 2 it was a palette index.
      water_level = parser.number() / (parser.version() < 2 ? 256 : 1);
    } else if (parser.accept(Keyword::smooth)) {
      smooth = true;
    } else if (!parse_shape_modifier(parser, nullptr)) {
      break;
    }
  }
  ShapeModel shape = make_height_field(grid, water_level, lack);
  if (smooth) shape.flags = smooth_shape;
  return shape;
}

}  // namespace wfrt::pov
