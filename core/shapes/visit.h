// From a shape to its record, of whatever type.
#pragma once

#include "core/scene/scene.h"
#include "core/shapes/blob.h"
#include "core/shapes/box.h"
#include "core/shapes/cone.h"
#include "core/shapes/disc.h"
#include "core/shapes/height_field.h"
#include "core/shapes/isosurface.h"
#include "core/shapes/julia_fractal.h"
#include "core/shapes/lathe.h"
#include "core/shapes/mesh.h"
#include "core/shapes/ovus.h"
#include "core/shapes/parametric.h"
#include "core/shapes/plane.h"
#include "core/shapes/polygon.h"
#include "core/shapes/polynomial.h"
#include "core/shapes/prism.h"
#include "core/shapes/quadric.h"
#include "core/shapes/sor.h"
#include "core/shapes/sphere.h"
#include "core/shapes/sphere_sweep.h"
#include "core/shapes/superellipsoid.h"
#include "core/shapes/torus.h"

namespace wfrt::inline WFRT_TARGET {

template <class Record>
WFRT_HD inline const Record& record_of(const SceneView& scene, const Shape& shape) {
  return *reinterpret_cast<const Record*>(&scene.shapes.words[shape.data]);
}

template <class Record, Features needs, class Visit>
WFRT_INLINE void visit_as(const SceneView& scene, const Shape& shape, Visit& visit) {
  if constexpr (compiled_with(needs)) visit(record_of<Record>(scene, shape));
}

template <class Visit>
WFRT_INLINE void visit_record(const SceneView& scene, const Shape& shape, Visit&& visit) {
  constexpr Features simple = feature::simple_solids, complex = feature::complex_solids;
  switch (shape.kind) {
    case ShapeKind::sphere: return visit_as<SphereShape, simple>(scene, shape, visit);
    case ShapeKind::plane: return visit_as<PlaneShape, simple>(scene, shape, visit);
    case ShapeKind::box: return visit_as<BoxShape, simple>(scene, shape, visit);
    case ShapeKind::cone: return visit_as<ConeShape, simple>(scene, shape, visit);
    case ShapeKind::disc: return visit_as<DiscShape, simple>(scene, shape, visit);
    case ShapeKind::torus: return visit_as<TorusShape, simple>(scene, shape, visit);
    case ShapeKind::quadric: return visit_as<QuadricShape, simple>(scene, shape, visit);
    case ShapeKind::prism: return visit_as<PrismShape, complex>(scene, shape, visit);
    case ShapeKind::polygon: return visit_as<PolygonShape, complex>(scene, shape, visit);
    case ShapeKind::lathe: return visit_as<LatheShape, complex>(scene, shape, visit);
    case ShapeKind::sor: return visit_as<SorShape, complex>(scene, shape, visit);
    case ShapeKind::sphere_sweep: return visit_as<SphereSweepShape, complex>(scene, shape, visit);
    case ShapeKind::superellipsoid: return visit_as<SuperellipsoidShape, complex>(scene, shape, visit);
    case ShapeKind::ovus: return visit_as<OvusShape, complex>(scene, shape, visit);
    case ShapeKind::blob: return visit_as<BlobShape, complex>(scene, shape, visit);
    case ShapeKind::height_field: return visit_as<HeightFieldShape, complex>(scene, shape, visit);
    case ShapeKind::polynomial: return visit_as<PolynomialShape, complex>(scene, shape, visit);
    case ShapeKind::julia_fractal: return visit_as<JuliaFractalShape, complex>(scene, shape, visit);
    case ShapeKind::parametric: return visit_as<ParametricShape, complex>(scene, shape, visit);
    case ShapeKind::isosurface: return visit_as<IsosurfaceShape, feature::isosurfaces>(scene, shape, visit);
    case ShapeKind::mesh: return visit_as<MeshShape, complex>(scene, shape, visit);
  }
}

}  // namespace wfrt::inline WFRT_TARGET
