// Mandelbrot, Julia and magnet sets in the x-y plane.
#include "core/math/periodic.h"
#include "core/texture/patterns/pattern.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

WFRT_INLINE Double complex_norm(const Double2& z) { return z.x * z.x + z.y * z.y; }
WFRT_INLINE Double2 complex_product(const Double2& a, const Double2& b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

WFRT_INLINE Double2 complex_power(const Double2& z, int exponent) {
  Double2 result = z;
  for (int i = 1; i < exponent; ++i) result = complex_product(result, z);
  return result;
}

// Fractint's magnet 1 and magnet 2.
WFRT_INLINE Double2 magnet_step(int type, const Double2& z, const Double2& c) {
  const Double2 one{1, 0}, c1 = c - one, c2 = c1 - one, z2 = complex_product(z, z), both = complex_product(c1, c2);
  const Double2 above = type == 1 ? z2 + c1 : complex_product(z, z2 + c1 * 3) + both;
  const Double2 below = type == 1 ? z * 2 + c2 : (z2 + complex_product(c2, z)) * 3 + both + one;
  return complex_power(complex_product(above, {below.x, -below.y}) * (1 / complex_norm(below)), 2);
}

// The colourings that the inside and the outside share.
WFRT_INLINE Double orbit_colouring(int type, const Double2& z) {
  switch (type) {
    case 2: return z.x;
    case 3: return z.y;
    case 4: return z.x * z.x;
    case 5: return z.y * z.y;
    default: return 1;
  }
}

WFRT_INLINE Double exterior_value(const FractalParameters& fractal, double step, const Double2& z) {
  const double factor = fractal.exterior_factor;
  switch (fractal.exterior) {
    case 1: return step / fractal.iterations;
    case 6: return sqrt(complex_norm(z)) * factor;
    case 7: return modulo(step, max(1.0, std::floor(factor))) / factor;
    case 8: return modulo(step, max(1.0, std::floor(factor + 1))) / factor;
    default: return orbit_colouring(fractal.exterior, z) * factor;
  }
}

WFRT_INLINE Double interior_value(const FractalParameters& fractal, Double least_norm, const Double2& z) {
  if (fractal.interior == 1) return sqrt(least_norm) * fractal.interior_factor;
  if (fractal.interior == 6) return z.x * z.x + z.y * z.y * fractal.interior_factor;
  return orbit_colouring(fractal.interior, z) * fractal.interior_factor;
}

}  // namespace

WFRT_HD_NOINLINE Double fractal_value(const Pattern& pattern, const Double3& point, Mask active) {
  constexpr double magnet_escape = 10000;
  const auto fractal = pattern.parameters.as<FractalParameters>();
  const bool magnet = fractal.magnet != 0, from_zero = magnet && fractal.julia == 0;
  const Double2 here{point.x, point.y}, c = fractal.julia != 0 ? Double2{fractal.seed.x, fractal.seed.y} : here;
  Double2 z = from_zero ? Double2{0, 0} : here;
  Double least_norm = from_zero ? Double(magnet_escape) : complex_norm(z), value = 0;
  for (int step = 0; step < fractal.iterations && any(active); ++step) {
    z = magnet ? magnet_step(fractal.magnet, z, c) : complex_power(z, fractal.exponent) + c;
    const Double norm = complex_norm(z);
    least_norm = min(least_norm, norm);
    const Mask escaped = active && (magnet ? norm > magnet_escape || complex_norm(z - Double2{1, 0}) < 1e-4 : norm > 4);
    if (none(escaped)) continue;
    value = select(escaped, exterior_value(fractal, step, z), value);
    active &= !escaped;
  }
  return select(active, interior_value(fractal, least_norm, z), value);
}

}  // namespace wfrt::inline WFRT_TARGET
