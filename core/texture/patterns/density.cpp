// The density_file pattern: voxels that fill the unit cube.
#include "core/math/interpolation.h"
#include "core/texture/patterns/single_point.h"

namespace wfrt {

WFRT_HD_NOINLINE float density_value(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const auto inside = [](double v) { return v >= 0 && v < 1; };
  if (!inside(point.x) || !inside(point.y) || !inside(point.z)) return 0;
  const auto density = pattern.parameters.as<DensityParameters>();
  const Vec3<int> size = density.size;
  const auto kernel = [&](double position) {
    if (density.interpolation == 0) return FilterTaps{static_cast<int>(position), 1, {1}};
    return density.interpolation == 1 ? linear_taps(position) : cubic_taps(position);
  };
  const FilterTaps x = kernel(point.x * size.x), y = kernel(point.y * size.y), z = kernel(point.z * size.z);
  float sum = 0;
  for (int k = 0; k < z.count; ++k) {
    for (int j = 0; j < y.count; ++j) {
      const Index row = wrap_index(z.first + k, size.z) * size.y + wrap_index(y.first + j, size.y);
      const float* voxels = &scene.texturing.reals[pattern.source + row * size.x];
      for (int i = 0; i < x.count; ++i) {
        sum += z.weights[k] * y.weights[j] * x.weights[i] * voxels[wrap_index(x.first + i, size.x)];
      }
    }
  }
  return max(sum, 0.0F);
}

}  // namespace wfrt
