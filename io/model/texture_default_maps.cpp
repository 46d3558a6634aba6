// The colour maps of pigments that name none.
#include "io/model/texture_parts.h"

namespace wfrt {
namespace {

struct ColourStop {
  double position, red, green, blue;
};

std::shared_ptr<const MapModel> map_of_stops(std::initializer_list<ColourStop> stops) {
  MapModel map;
  for (const ColourStop& stop : stops) {
    map.items.push_back({static_cast<float>(stop.position), {narrow(Vec3d{stop.red, stop.green, stop.blue})}});
  }
  return std::make_shared<const MapModel>(std::move(map));
}

}  // namespace

std::shared_ptr<const MapModel> default_colour_map(const Pattern& pattern) {
  switch (pattern.kind) {
    case PatternKind::agate:
      return map_of_stops(
          {{0, 1, 1, 1}, {.5, .95, .75, .5}, {.5, .9, .7, .5}, {.6, .9, .7, .4}, {.6, 1, .7, .4}, {1, .6, .3, 0}});
    case PatternKind::bozo:
      return map_of_stops({{.4, 1, 1, 1}, {.4, 0, 1, 0}, {.6, 0, 1, 0}, {.6, 0, 0, 1}, {.8, 0, 0, 1}, {.8, 1, 0, 0}});
    case PatternKind::marble: return map_of_stops({{0, .9, .8, .8}, {.9, .9, .08, .08}, {.9, 0, 0, 0}});
    case PatternKind::radial: return map_of_stops({{0, 0, 1, 1}, {.333, 1, 1, 0}, {.666, 1, 0, 1}, {1, 0, 1, 1}});
    case PatternKind::wood: return map_of_stops({{.6, .666, .312, .2}, {.6, .4, .1333, .066}});
    case PatternKind::brick: return map_of_stops({{0, .5, .5, .5}, {1, .6, .15, .15}});
    case PatternKind::checker:
    case PatternKind::object:
    case PatternKind::hexagon: return map_of_stops({{0, 0, 0, 1}, {1, 0, 1, 0}, {2, 1, 0, 0}});
    case PatternKind::square:
    case PatternKind::triangular:
    case PatternKind::cubic:
      return map_of_stops({{0, 1, 0, 0}, {1, 0, 1, 0}, {2, 0, 0, 1}, {3, 1, 1, 0}, {4, 0, 1, 1}, {5, 1, 0, 1}});
    case PatternKind::fractal:
      if (const auto set = pattern.parameters.as<FractalParameters>();
          set.julia + set.magnet == 0 && set.exponent == 2) {
        return map_of_stops({{.001, 0, 0, 0}, {.001, 0, 1, 1}, {.012, 1, 1, 0}, {.015, 1, 0, 1}, {.1, 0, 1, 1}});
      }
      break;
    case PatternKind::constant:
    case PatternKind::aoi:
    case PatternKind::boxed:
    case PatternKind::bumps:
    case PatternKind::cells:
    case PatternKind::crackle:
    case PatternKind::cylindrical:
    case PatternKind::density_file:
    case PatternKind::dents:
    case PatternKind::facets:
    case PatternKind::function:
    case PatternKind::gradient:
    case PatternKind::granite:
    case PatternKind::image_pattern:
    case PatternKind::leopard:
    case PatternKind::onion:
    case PatternKind::pavement:
    case PatternKind::pigment_pattern:
    case PatternKind::planar:
    case PatternKind::quilted:
    case PatternKind::ripples:
    case PatternKind::slope:
    case PatternKind::spherical:
    case PatternKind::spiral1:
    case PatternKind::spiral2:
    case PatternKind::spotted:
    case PatternKind::tiling:
    case PatternKind::waves:
    case PatternKind::wrinkles:
    case PatternKind::material_map:
    case PatternKind::average:
    case PatternKind::image:
    case PatternKind::uv_mapping: break;
  }
  return map_of_stops({{0, 0, 0, 0}, {1, 1, 1, 1}});
}

}  // namespace wfrt
