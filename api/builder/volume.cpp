#include "api/arguments.h"
#include "api/builder/items.h"
#include "io/mesh/uv_image.h"

namespace wfrt::api {
namespace {

// The grid as a density pattern in the unit cube, whose values go through a map of `colour_at`.
PigmentModel density_pigment(const VolumeItem& item, int steps, const std::function<Rgb(float)>& colour_at) {
  MapModel map;
  for (int i = 0; i <= steps; ++i) {
    const float density = static_cast<float>(i) / static_cast<float>(steps);
    map.items.push_back({.position = density, .colour = {colour_at(density)}});
  }
  PatternModel pattern{.record = {.kind = PatternKind::density_file},
                       .map = std::make_shared<const MapModel>(std::move(map)),
                       .source = std::make_shared<const PatternSource>(DensityFile{.grid = item.grid})};
  pattern.record.parameters = Parameters::of(DensityParameters{.interpolation = 1});
  pattern.record.frequency = 0;  // or a density of 1 would wrap round to 0

  // The pattern has point i of n at i / n, so its unit cube reaches one step beyond the grid.
  const Vec3d points = convert<double>(item.grid->size);
  pattern.transform({.x = {0, 0, points.x / (points.x - 1)},
                     .y = {0, points.y / (points.y - 1), 0},
                     .z = {points.z / (points.z - 1), 0, 0}});
  return {.pattern = shared(std::move(pattern))};
}

Rgb blended(const std::vector<Colour>& colours, float share) {
  const double position = share * static_cast<double>(colours.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const Vec3d low = to_vec3(colours[below]), high = to_vec3(colours[min(below + 1, colours.size() - 1)]);
  return narrow(low + (high - low) * (position - std::floor(position)));
}

}  // namespace

Object volume_object(const VolumeItem& item) {
  constexpr int colour_steps = 64, least_samples = 32;
  const Rgb extinction = Rgb::all(static_cast<float>(item.extinction));
  // POV-Ray's rules within an interval are biased, so each sample is an interval of its own.
  const MediumSampling sampling{
      .method = MediumMethod::even, .intervals = max(max_component(item.grid->size), least_samples), .samples = 1};
  const auto glow = [&](float density) { return blended(item.colours, density) * density; };
  const MediumModel glowing{.medium = {.emission = extinction, .sampling = sampling},
                            .densities = {density_pigment(item, colour_steps, glow)}};
  const MediumModel absorbing{.medium = {.sampling = sampling},
                              .absorption = extinction,
                              .densities = {density_pigment(item, 1, [](float density) { return Rgb::all(density); })}};

  Object object{ShapeModel{BoxModel{{}, Vec3d::all(1)}}};
  object.set_texture(clear_texture());
  object.interior = std::make_shared<const InteriorModel>(InteriorModel{.media = {glowing, absorbing}});
  object.hollow = true;
  object.apply(scaling(to_vec3(item.last) - to_vec3(item.first)).then(translation(to_vec3(item.first))));
  return object;
}

}  // namespace wfrt::api
