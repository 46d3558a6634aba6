#include "io/shapes/height_field.h"

#include <tbb/parallel_for.h>

#include "core/math/colour.h"
#include "core/math/periodic.h"
#include "core/shapes/height_field.h"

namespace wfrt {
namespace {

constexpr double full_height = 65535;

// `height(x, row)` counts rows from the top of the picture, which is the far edge.
template <class Height>
HeightGrid sampled_heights(int width, int depth, Height&& height) {
  constexpr int longest_side = 1 << (HeightFieldShape::max_levels - 1);
  if (width < 1 || depth < 1) throw BadShape("a height field needs at least 2 x 2 points");
  if (max(width, depth) > longest_side || std::int64_t{width} * depth > 1 << 28) {
    throw BadShape("a height field can have at most 65536 points on a side and 2^28 in all");
  }
  HeightGrid grid{width, depth, Vector<std::uint16_t>(static_cast<std::size_t>(width) * depth)};
  tbb::parallel_for(0, depth, [&](int z) {
    for (int x = 0; x < width; ++x) {
      const double value = height(x, depth - 1 - z);
      grid.heights[z * width + x] = static_cast<std::uint16_t>(value > 0 ? min(value, full_height) : 0);
    }
  });
  return grid;
}

Vector<HeightRange> blocks_above(const HeightFieldShape& field, int level) {
  const int across = field.blocks_across(level + 1);
  Vector<HeightRange> blocks(static_cast<std::size_t>(across) * field.blocks_along(level + 1), {0xFFFF, 0});
  for (int z = 0; z < field.blocks_along(level); ++z) {
    for (int x = 0; x < field.blocks_across(level); ++x) {
      const HeightRange own = field.range_of(level, x, z);
      HeightRange& block = blocks[z / 2 * across + x / 2];
      block = {min(block.low, own.low), max(block.high, own.high)};
    }
  }
  return blocks;
}

}  // namespace

HeightGrid heights_of_image(const Image& image, const std::function<double(double)>& decode) {
  // Red is the high byte and green the low one, except in colours of 16 bits. POV-Ray takes a TIFF's 16 bits as 8.
  const bool wide = std::holds_alternative<std::vector<std::uint16_t>>(image.samples), tiff = image.format == "tiff";
  const bool premultiplied = image.has_alpha() && (tiff || image.format == "openexr");
  return sampled_heights(image.width, image.height, [&](int x, int row) {
    if (!image.indices.empty()) return image.indices[row * image.width + x] * 256.0;
    const auto channel = [&](int i) {
      const double stored = image.value(x, row, i) * (premultiplied ? image.value(x, row, 3) : 1);
      return decode ? decode(stored) : stored;
    };
    if (image.channels < 3) return channel(0) * full_height + 0.5;
    if (wide && !tiff) return luminance(narrow(Vec3d{channel(0), channel(1), channel(2)})) * full_height + 0.5;
    if (wide) return std::round(channel(0) * 255) * 256 + std::round(channel(1) * 255);
    return (channel(0) * 256 + channel(1)) * 255 + 0.5;
  });
}

HeightGrid heights_of_pot(const Image& image) {
  if (image.indices.empty()) throw BadShape("a pot file must have a palette");
  return sampled_heights(image.width / 2, image.height, [&](int x, int row) {
    const std::uint8_t* line = &image.indices[row * image.width];
    const int high = line[x], low = line[x + image.width / 2];
    return high * 256.0 + low;
  });
}

HeightGrid heights_of_function(const Function& function, const FunctionEvaluator& evaluator, int width, int depth) {
  return sampled_heights(width, depth, [&](int x, int row) {
    const double point[] = {x / (width - 1.0), row / (depth - 1.0), 0};
    double results[5];
    evaluator.call(point, results);
    const double height =
        function.results == 1 ? results[0] : luminance(narrow(Vec3d{results[0], results[1], results[2]}));
    return wrap_to_uint(std::trunc(height * full_height)) & 0xFFFF;
  });
}

ShapeModel make_height_field(const HeightGrid& grid, double water_level, const UnsupportedFeaturePtr& unsupported) {
  if (grid.width < 2 || grid.depth < 2) throw DegenerateShape("this height field has fewer than 2 x 2 points");
  auto shape = std::make_shared<PackedShape>(ShapeKind::height_field, sizeof(HeightFieldShape));
  HeightFieldShape field{.heights = shape->add_array(grid.heights), .columns = grid.width - 1, .rows = grid.depth - 1};
  shape->set_record(field);
  // There is a level above the cells even for one cell.
  for (; field.top_level == 0 || 1 << field.top_level < max(field.columns, field.rows); ++field.top_level) {
    field.blocks[field.top_level + 1] =
        shape->add_array(blocks_above(shape->record<HeightFieldShape>(), field.top_level));
    shape->set_record(field);
  }
  const HeightRange all = shape->record<HeightFieldShape>().range_of(field.top_level, 0, 0);
  field.water = water_level > 0 ? water_level * (full_height + 1) : -infinity;
  field.peak = all.high;
  shape->set_record(field);

  const Vec3d size{grid.width - 1.0, full_height + 1, grid.depth - 1.0};
  shape->unsupported = unsupported;
  shape->to_object = scaling(Vec3d::all(1) / size);
  shape->bounds = {{0, max<double>(all.low, field.water), 0}, {size.x, field.peak, size.z}};
  shape->inside_bounds = {{0, field.water, 0}, shape->bounds.high};
  return {shape};
}

}  // namespace wfrt
