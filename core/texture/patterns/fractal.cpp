// Mandelbrot, Julia and magnet sets in the x-y plane.
#include "core/texture/patterns/single_point.h"

namespace wfrt {
namespace {

WFRT_HD inline double complex_norm(Vec2d z) { return z.x * z.x + z.y * z.y; }
WFRT_HD inline Vec2d complex_product(Vec2d a, Vec2d b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

WFRT_HD inline Vec2d complex_power(Vec2d z, int exponent) {
  Vec2d result = z;
  for (int i = 1; i < exponent; ++i) result = complex_product(result, z);
  return result;
}

// Fractint's magnet 1 and magnet 2.
WFRT_HD inline Vec2d magnet_step(int type, Vec2d z, Vec2d c) {
  const Vec2d one{1, 0}, c1 = c - one, c2 = c1 - one, z2 = complex_product(z, z), both = complex_product(c1, c2);
  const Vec2d above = type == 1 ? z2 + c1 : complex_product(z, z2 + c1 * 3) + both;
  const Vec2d below = type == 1 ? z * 2 + c2 : (z2 + complex_product(c2, z)) * 3 + both + one;
  return complex_power(complex_product(above, {below.x, -below.y}) * (1 / complex_norm(below)), 2);
}

// The colourings that the inside and the outside share.
WFRT_HD inline double orbit_colouring(int type, Vec2d z) {
  switch (type) {
    case 2: return z.x;
    case 3: return z.y;
    case 4: return z.x * z.x;
    case 5: return z.y * z.y;
    default: return 1;
  }
}

WFRT_HD inline double exterior_value(const FractalParameters& fractal, int step, Vec2d z) {
  const double factor = fractal.exterior_factor;
  switch (fractal.exterior) {
    case 1: return static_cast<double>(step) / fractal.iterations;
    case 6: return std::sqrt(complex_norm(z)) * factor;
    case 7: return modulo(step, max(1.0, std::floor(factor))) / factor;
    case 8: return modulo(step, max(1.0, std::floor(factor + 1))) / factor;
    default: return orbit_colouring(fractal.exterior, z) * factor;
  }
}

}  // namespace

WFRT_HD_NOINLINE double fractal_value(const Pattern& pattern, Vec3d point) {
  const auto fractal = pattern.parameters.as<FractalParameters>();
  const Vec2d here{point.x, point.y}, c = fractal.julia != 0 ? fractal.seed : here;
  Vec2d z = fractal.magnet != 0 && fractal.julia == 0 ? Vec2d{} : here;
  double nearest = fractal.magnet != 0 && fractal.julia == 0 ? 10000 : complex_norm(z);
  for (int step = 0; step < fractal.iterations; ++step) {
    z = fractal.magnet != 0 ? magnet_step(fractal.magnet, z, c) : complex_power(z, fractal.exponent) + c;
    const double norm = complex_norm(z);
    nearest = min(nearest, norm);
    const bool escaped = fractal.magnet != 0 ? norm > 10000 || complex_norm(z - Vec2d{1, 0}) < 1e-4 : norm > 4;
    if (escaped) return exterior_value(fractal, step, z);
  }
  if (fractal.interior == 1) return std::sqrt(nearest) * fractal.interior_factor;
  if (fractal.interior == 6) return z.x * z.x + z.y * z.y * fractal.interior_factor;
  return orbit_colouring(fractal.interior, z) * fractal.interior_factor;
}

}  // namespace wfrt
