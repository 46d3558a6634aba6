#include <algorithm>
#include <limits>

#include "io/function/function.h"
#include "io/image/image.h"
#include "io/model/texture_parts.h"

namespace wfrt {
namespace {

void include_reach(PatternReach& reach, const SharedPattern& part, int maps_between) {
  if (!part) return;
  reach.maps = max(reach.maps, part->reach.maps + maps_between);
  reach.functions = max(reach.functions, part->reach.functions);
  if (!reach.unsupported) reach.unsupported = part->reach.unsupported;
}

SharedPattern image_texture_pattern(const ImageTexture& image, std::vector<ImageTransparency> transparency,
                                    float bump_size, bool holds_colours) {
  const ImagePlacing placing{
      .mapping = image.mapping == TextureMapping::uv ? ImageMapping::course_uv : ImageMapping::course_spherical,
      .interpolation = image.bilinear ? Interpolation::bilinear : Interpolation::nearest,
      .repeat = image.uv_scale,
      .offset = {-image.uv_offset.x, -image.uv_offset.y},
      .clamped = {image.clamped, image.clamped}};
  return shared({.record = {.kind = PatternKind::image, .bump_size = bump_size},
                 .source = std::make_shared<const PatternSource>(ImageModel{.path = image.path,
                                                                            .where = image.where,
                                                                            .holds_colours = holds_colours,
                                                                            .placing = placing,
                                                                            .transparency = std::move(transparency)})});
}

const ImageModel* image_without_mapping(const SharedPattern& pattern) {
  if (!pattern || pattern->record.kind != PatternKind::image) return nullptr;
  const auto& image = std::get<ImageModel>(*pattern->source);
  return image.own_mapping ? nullptr : &image;
}

}  // namespace

std::shared_ptr<const Image> ImageModel::load() const { return compute ? compute() : read_image(path, where); }

void PatternModel::transform(const Affine3d& by) {
  Affine3d inward = by.inverse();
  if (!warps.empty() && warps.back().kind == WarpKind::transform) {
    inward = inward.then(warps.back().parameters.as<Affine3d>());
    warps.pop_back();
  }
  warps.push_back({WarpKind::transform, Parameters::of(inward)});
}

SharedPattern shared(PatternModel pattern) {
  PatternReach reach{.maps = 1, .unsupported = pattern.unsupported};
  if (pattern.record.kind == PatternKind::function) {
    const Function& function = *std::get<FunctionRef>(*pattern.source);
    reach = {1, function.depth, function.unsupported};
  } else if (pattern.record.kind == PatternKind::object) {
    reach.functions = std::get<PatternObject>(*pattern.source).function_depth;
  } else if (pattern.record.kind == PatternKind::pigment_pattern) {
    include_reach(reach, std::get<PigmentModel>(*pattern.source).pattern, 1);
  }
  if (pattern.map) {
    for (const MapItem& item : pattern.map->items) {
      include_reach(reach, item.texture ? item.texture->pattern : item.pattern, 1);
    }
  }
  pattern.reach = reach;
  return std::make_shared<const PatternModel>(std::move(pattern));
}

SharedPattern transformed_pattern(const SharedPattern& pattern, const Affine3d& map) {
  PatternModel moved = pattern ? *pattern : PatternModel{};
  moved.transform(map);
  return std::make_shared<const PatternModel>(std::move(moved));
}

bool is_plain(const SharedPattern& pattern) { return !pattern || pattern->record.kind == PatternKind::constant; }

int list_length(PatternKind kind) {
  switch (kind) {
    case PatternKind::brick:
    case PatternKind::checker:
    case PatternKind::object: return 2;
    case PatternKind::hexagon: return 3;
    case PatternKind::square: return 4;
    case PatternKind::cubic:
    case PatternKind::triangular: return 6;
    case PatternKind::constant:
    case PatternKind::agate:
    case PatternKind::aoi:
    case PatternKind::boxed:
    case PatternKind::bozo:
    case PatternKind::bumps:
    case PatternKind::cells:
    case PatternKind::crackle:
    case PatternKind::cylindrical:
    case PatternKind::density_file:
    case PatternKind::dents:
    case PatternKind::facets:
    case PatternKind::fractal:
    case PatternKind::function:
    case PatternKind::gradient:
    case PatternKind::granite:
    case PatternKind::image_pattern:
    case PatternKind::leopard:
    case PatternKind::marble:
    case PatternKind::onion:
    case PatternKind::pavement:
    case PatternKind::pigment_pattern:
    case PatternKind::planar:
    case PatternKind::quilted:
    case PatternKind::radial:
    case PatternKind::ripples:
    case PatternKind::slope:
    case PatternKind::spherical:
    case PatternKind::spiral1:
    case PatternKind::spiral2:
    case PatternKind::spotted:
    case PatternKind::tiling:
    case PatternKind::waves:
    case PatternKind::wood:
    case PatternKind::wrinkles:
    case PatternKind::material_map:
    case PatternKind::average:
    case PatternKind::image:
    case PatternKind::uv_mapping: break;
  }
  return 0;
}

int most_blended_layers(const PatternModel& pattern) {
  const auto count = [](const MapItem& item) { return item.texture->most_layers; };
  const Pattern& record = pattern.record;
  const bool picks_one = (list_length(record.kind) != 0 || record.kind == PatternKind::material_map) &&
                         record.frequency == 0 && record.wave == WaveForm::ramp;
  const MapItem* before = nullptr;
  int most = 0;
  for (const MapItem& item : pattern.map->items) {
    const bool blends = before != nullptr && !picks_one && before->position < item.position;
    const int with = record.kind == PatternKind::average ? most : blends ? count(*before) : 0;
    most = min(max(most, count(item) + with), max_blended_layers + 1);
    before = &item;
  }
  return most;
}

TextureModel layered(const LayerModel& top, const TextureModel& below, UnsupportedFeaturePtr unsupported) {
  return std::make_shared<const TextureNode>(TextureNode{.top = top,
                                                         .below = below,
                                                         .most_layers = below ? below->most_layers + 1 : 1,
                                                         .unsupported = std::move(unsupported)});
}

TextureModel patterned(const SharedPattern& pattern, UnsupportedFeaturePtr unsupported) {
  return std::make_shared<const TextureNode>(TextureNode{
      .pattern = pattern, .most_layers = most_blended_layers(*pattern), .unsupported = std::move(unsupported)});
}

TextureModel with_each_layer(const TextureModel& texture, const std::function<void(LayerModel&)>& change) {
  if (!texture) return nullptr;
  LayerModel top = texture->top;
  change(top);
  return layered(top, with_each_layer(texture->below, change), texture->unsupported);
}

TextureModel transformed_throughout(const TextureModel& texture, const Affine3d& map) {
  if (texture->pattern) {
    TextureNode moved = *texture;
    moved.pattern = transformed_pattern(texture->pattern, map);
    return std::make_shared<const TextureNode>(std::move(moved));
  }
  return with_each_layer(texture, [&](LayerModel& layer) {
    layer.pigment.pattern = transformed_pattern(layer.pigment.pattern, map);
    layer.normal = transformed(layer.normal, map);
  });
}

TextureModel transformed(const TextureModel& texture, const Affine3d& map) {
  return is_uniform(texture) ? texture : transformed_throughout(texture, map);
}

PigmentModel transformed(PigmentModel pigment, const Affine3d& map) {
  if (!is_plain(pigment.pattern)) pigment.pattern = transformed_pattern(pigment.pattern, map);
  return pigment;
}

NormalModel transformed(NormalModel normal, const Affine3d& map) {
  if (normal.pattern) normal.pattern = transformed_pattern(normal.pattern, map);
  return normal;
}

bool is_uniform(const TextureModel& texture) {
  for (const TextureNode* node = texture.get(); node != nullptr; node = node->below.get()) {
    if (node->pattern || !is_plain(node->top.pigment.pattern) || !is_plain(node->top.normal.pattern)) return false;
  }
  return true;
}

const FinishInterior* finish_interior(const TextureModel& texture) {
  if (!texture || texture->pattern || !texture->top.finish->interior) return nullptr;
  return &*texture->top.finish->interior;
}

TextureModel make_texture(const PigmentModel& pigment, const Finish& finish, const NormalModel& normal) {
  return layered({pigment, normal, std::make_shared<const FinishModel>(FinishModel{finish})}, nullptr);
}

TextureModel plain_texture(const Rgbft& colour, const Finish& finish) { return make_texture({colour}, finish); }

TextureModel with_pigment(const TextureModel& texture, const PigmentModel& pigment) {
  if (!texture || texture->pattern) return make_texture(pigment, {});
  return layered({pigment, texture->top.normal, texture->top.finish}, texture->below, texture->unsupported);
}

TextureModel without_bump_scale(const TextureModel& texture) {
  return with_each_layer(texture, [](LayerModel& layer) {
    if (!layer.normal.pattern) return;
    PatternModel changed = *layer.normal.pattern;
    changed.record.flags |= no_bump_scale;
    layer.normal.pattern = shared(std::move(changed));
  });
}

PigmentModel with_filter_as_transmit(PigmentModel pigment) {
  pigment.colour = {pigment.colour.colour, 0, pigment.colour.filter + pigment.colour.transmit};
  if (!pigment.pattern || !pigment.pattern->map) return pigment;
  PatternModel pattern = *pigment.pattern;
  MapModel map = *pattern.map;
  for (MapItem& item : map.items) {
    const PigmentModel entry = with_filter_as_transmit({item.colour, item.pattern});
    item = {item.position, entry.colour, entry.pattern};
  }
  pattern.map = std::make_shared<const MapModel>(std::move(map));
  pigment.pattern = shared(std::move(pattern));
  return pigment;
}

PigmentModel image_pigment(const ImageTexture& image, float filter, float transmit) {
  return {.pattern =
              image_texture_pattern(image, {{.amount = filter}, {.transmit = true, .amount = transmit}}, 0, true)};
}

NormalModel image_bumps(const ImageTexture& image, float amount) {
  return {image_texture_pattern(image, {}, amount, false)};
}

TextureModel with_cpe473_mapping(const TextureModel& texture, TextureMapping mapping, Vec3d centre) {
  if (is_uniform(texture) || texture->pattern) return texture;
  const auto remap = [&](SharedPattern& pattern) {
    const ImageModel* image = image_without_mapping(pattern);
    if (image == nullptr) return;
    ImageModel mapped = *image;
    mapped.placing.mapping = mapping == TextureMapping::uv ? ImageMapping::course_uv : ImageMapping::course_spherical;
    // The picture stays about the shape's centre, however the pigment was moved.
    Vec3d inner = centre;
    std::for_each(pattern->warps.rbegin(), pattern->warps.rend(), [&](const Warp& warp) {
      if (warp.kind == WarpKind::transform) inner = warp.parameters.as<Affine3d>().point(inner);
    });
    mapped.placing.centre = narrow(inner);
    PatternModel changed = *pattern;
    changed.source = std::make_shared<const PatternSource>(std::move(mapped));
    pattern = shared(std::move(changed));
  };
  return with_each_layer(texture, [&](LayerModel& layer) {
    remap(layer.pigment.pattern);
    remap(layer.normal.pattern);
  });
}

PigmentModel colour_map_pigment(const SharedPattern& map) {
  const Parameters along_x = Parameters::of(GradientParameters{{1, 0, 0}});
  return {.pattern = shared(
              {.record = {.kind = PatternKind::gradient, .frequency = 0, .parameters = along_x}, .map = map->map})};
}

}  // namespace wfrt
