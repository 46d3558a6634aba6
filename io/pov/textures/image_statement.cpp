// image_map, bump_map, image_pattern, and the picture of a material_map.
#include "core/math/periodic.h"
#include "io/flatten/function_evaluator.h"
#include "io/image/image.h"
#include "io/pov/textures/texture_statements.h"

namespace wfrt::pov {
namespace {

constexpr int max_function_image_side = 16384;

std::optional<std::string_view> image_extension(Keyword word) {
  switch (word) {
    case Keyword::bmp: return ".bmp";
    case Keyword::exr: return ".exr";
    case Keyword::gif: return ".gif";
    case Keyword::hdr: return ".hdr";
    case Keyword::iff: return ".iff";
    case Keyword::jpeg: return ".jpg";
    case Keyword::pgm: return ".pgm";
    case Keyword::png:
    case Keyword::sys: return ".png";
    case Keyword::ppm: return ".ppm";
    case Keyword::tga: return ".tga";
    case Keyword::tiff: return ".tif";
    default: return std::nullopt;
  }
}

// POV-Ray keeps 16 bits of each value, so values outside 0..1 wrap around. The top row is y = 0.
std::shared_ptr<const Image> function_image(const Function& function, int width, int height) {
  const FunctionEvaluator evaluate(function);
  const int channels = function.results == 5 ? 4 : 1;
  std::vector<std::uint16_t> samples;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const std::array point{column / max(width - 1.0, 1.0), row / max(height - 1.0, 1.0), 0.0};
      std::array<double, 5> values{};
      evaluate.call(point.data(), values.data());
      values[3] = 1 - values[4];
      for (int i = 0; i < channels; ++i) samples.push_back(wrap_to_uint(std::trunc(values[i] * 65535)) & 0xFFFF);
    }
  }
  return std::make_shared<const Image>(Image{width, height, channels, std::move(samples)});
}

ImageModel parse_function_image(Parser& parser, const SourceLocation& where) {
  const int width = read_integer(parser, "an image's width", 1, max_function_image_side);
  parser.comma();
  const int height = read_integer(parser, "an image's height", 1, max_function_image_side);
  const FunctionRef function = parser.function();
  const auto made = std::make_shared<std::shared_ptr<const Image>>();
  return {.where = where, .unsupported = function->unsupported, .compute = [=] {
            if (!*made) *made = function_image(*function, width, height);
            return *made;
          }};
}

ImageCurve parse_file_gamma(Parser& parser) {
  if (parser.accept(Keyword::srgb)) return {.srgb = 1};
  const float power = read_float(parser);
  if (!(power > 0)) parser.fail("an image's gamma must be positive");
  return {.power = power};
}

ImageMapping parse_map_type(Parser& parser, Keyword owner) {
  switch (parser.integer()) {
    case 0: return ImageMapping::planar;
    case 1: return ImageMapping::spherical;
    case 2: return ImageMapping::cylindrical;
    case 5: return ImageMapping::toroidal;
    default:
      if (owner == Keyword::image_map) parser.fail("map_type must be 0, 1, 2 or 5");
      parser.warn("map_type should be 0, 1, 2 or 5, and is taken as 0");
      return ImageMapping::planar;
  }
}

Vec2f parse_pair(Parser& parser) {
  const Vec2d pair = parser.vector2();
  return {static_cast<float>(pair.x), static_cast<float>(pair.y)};
}

Interpolation parse_interpolation(Parser& parser) {
  switch (read_integer(parser, "interpolate", 0, 4)) {
    case 2: return Interpolation::bilinear;
    case 3: return Interpolation::bicubic;
    case 4: return Interpolation::by_distance;
    default: return Interpolation::nearest;
  }
}

ImageTransparency parse_transparency(Parser& parser) {
  ImageTransparency given{.transmit = parser.next().keyword == Keyword::transmit};
  if (!parser.accept(Keyword::all)) given.index = read_integer(parser, "a place in the palette", 0, 255);
  parser.comma();
  given.amount = read_float(parser);
  return given;
}

}  // namespace

ImageModel parse_image_source(Parser& parser) {
  if (parser.at_expression()) {
    parser.warn("an orientation or map type in front of the file's type is ignored, as in POV-Ray");
    parser.numbers();
  }
  const SourceLocation where = parser.source_location(parser.position());
  if (parser.accept(Keyword::function)) return parse_function_image(parser, where);
  const auto extension = image_extension(parser.keyword());
  if (extension) parser.next();
  const std::string name = parser.string();
  const std::string_view longer = extension == ".jpg" ? ".jpeg" : ".tiff";
  return {.path = parser.find_file(name, {extension.value_or(".png"), longer}).value_or(name), .where = where};
}

bool accept_image_modifier(Parser& parser, Keyword owner, ImageModel& image) {
  if (parser.accept(Keyword::gamma)) {
    image.curve = parse_file_gamma(parser);
  } else if (parser.accept(Keyword::premultiplied)) {
    image.premultiplied = parser.optional_boolean();
  } else if (parser.accept(Keyword::map_type)) {
    image.placing.mapping = parse_map_type(parser, owner);
    image.own_mapping = true;
  } else if (parser.accept(Keyword::interpolate)) {
    image.placing.interpolation = parse_interpolation(parser);
  } else if (parser.accept(Keyword::once)) {
    image.placing.once = true;
  } else if (parser.accept(Keyword::repeat)) {
    image.placing.repeat = parse_pair(parser);
    if (min(image.placing.repeat.x, image.placing.repeat.y) <= 0) parser.fail("an image's repeat must be positive");
  } else if (parser.accept(Keyword::offset)) {
    image.placing.offset = parse_pair(parser);
  } else if (parser.accept(Keyword::use_alpha)) {
    image.placing.use = ImageUse::alpha;
  } else if (parser.accept(Keyword::use_index)) {
    image.placing.use = ImageUse::index;
  } else if (parser.accept(Keyword::use_color)) {
    image.placing.use = ImageUse::colour;
  } else if (parser.at(Keyword::filter) || parser.at(Keyword::transmit) || parser.at(Keyword::alpha)) {
    image.transparency.push_back(parse_transparency(parser));
  } else {
    return false;
  }
  return true;
}

void parse_image_block(Parser& parser, Keyword word, PatternModel& pattern) {
  const Block block = parser.open(word);
  set_kind(pattern, word == Keyword::image_pattern ? PatternKind::image_pattern : PatternKind::image);
  ImageModel image = parse_image_source(parser);
  image.holds_colours = word == Keyword::image_map && !image.compute;
  while (!parser.close(block)) {
    if (word == Keyword::bump_map && parser.accept(Keyword::bump_size)) {
      pattern.record.bump_size = read_float(parser);
    } else if (!accept_image_modifier(parser, word, image)) {
      parser.unexpected(block);
    }
  }
  pattern.source = std::make_shared<const PatternSource>(std::move(image));
}

}  // namespace wfrt::pov
