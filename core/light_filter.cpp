#include "core/light_filter.h"

#include "core/optics.h"
#include "core/surface.h"

namespace wfrt {

WFRT_OUTLINE Rgb light_passing(const SceneView& scene, const Ray& ray, const Hit& hit, float travelled,
                               InteriorList& interiors) {
  SurfaceDetail surface;
  find_surface(scene, ray, hit, surface);
  const Interior& interior = scene.interiors[surface.worn.interior];
  LayerSamples layers;
  const int count = sample_surface(scene, surface, ray.direction, interior.caustics != 0, layers.items);
  Rgb passed, stack;
  for (int i = 0; i < count; ++i) {
    const LayerSample& layer = layers.items[i];
    if (layer.on_top) {
      passed += stack;
      stack = Rgb::all(layer.share);
    }
    const Rgbft& pigment = layer.pigment;
    stack *=
        scene.settings.shadows == ShadowRule::darkest ? Rgb::all(pigment.filter + pigment.transmit) : pigment.passed();
    if (interior.caustics != 0)
      stack *= 1 + fast_pow(std::abs(dot(layer.normal, ray.direction)), caustics_scale * interior.caustics);
  }
  passed += stack;
  if (interior.fade_power > 0 && interiors.holds(surface.worn.interior)) passed *= fading(interior, travelled);
  interiors = interiors.crossed(surface.worn.interior);
  return passed;
}

WFRT_OUTLINE float distance_to_tree(const SceneView& scene, Index root, const Ray& ray) {
  const auto& nodes = scene.geometry.csg_nodes;
  float nearest = infinity;
  for (Index node = root; node < nodes[root].end; ++node) {
    ShapeHit hit;
    if (nodes[node].op == CsgOp::leaf && hit_solid(scene, nodes[node].solid, ray, hit))
      nearest = min(nearest, static_cast<float>(hit.t));
  }
  return nearest;
}

}  // namespace wfrt
