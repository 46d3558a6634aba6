// How a scene names its shapes. Each kind's own record is in core/shapes/.
#pragma once

#include "core/base/tables.h"

namespace wfrt {

enum class ShapeKind : std::uint16_t {
  sphere,
  plane,
  box,
  cone,  // also cylinders
  disc,
  torus,
  quadric,
  prism,  // also text
  polygon,
  lathe,
  sor,
  sphere_sweep,
  superellipsoid,
  ovus,
  blob,
  height_field,
  polynomial,
  julia_fractal,
  parametric,
  isosurface,
  mesh,
};

enum ShapeFlag : std::uint16_t {
  open_shape = 1,    // has no caps
  smooth_shape = 2,  // interpolates its normals
};

struct Shape {
  ShapeKind kind = ShapeKind::sphere;
  std::uint16_t flags = 0;  // ShapeFlag bits
  Index data = 0;           // the first word of its record
};

struct alignas(8) ShapeWord {
  std::byte bytes[8];
};

template <template <class> class Array>
struct ShapeTables {
  Array<ShapeWord> words;  // the shapes' records, one after another: see core/shapes/record.h

  static auto arrays(auto& t) { return std::tie(t.words); }
};

// Whether a kernel with feature::simple_solids can trace it.
WFRT_HD constexpr bool is_simple(ShapeKind kind) { return kind <= ShapeKind::quadric; }

WFRT_HD constexpr bool may_texture_parts(ShapeKind kind) { return kind == ShapeKind::blob || kind == ShapeKind::mesh; }

WFRT_HD constexpr bool has_own_uv(ShapeKind kind) {
  return kind == ShapeKind::sphere || kind == ShapeKind::box || kind == ShapeKind::torus || kind == ShapeKind::lathe ||
         kind == ShapeKind::sor || kind == ShapeKind::ovus || kind == ShapeKind::parametric || kind == ShapeKind::mesh;
}

}  // namespace wfrt
