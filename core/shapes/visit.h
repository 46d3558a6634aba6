// From a shape to its record, of whatever type.
#pragma once

#include "core/scene.h"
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

namespace wfrt {

template <class Record>
WFRT_HD inline const Record& record_of(const SceneView& scene, const Shape& shape) {
  return *reinterpret_cast<const Record*>(&scene.shapes.words[shape.data]);
}

template <class Visit>
WFRT_HD inline auto visit_record(const SceneView& scene, const Shape& shape, Visit&& visit) {
  switch (shape.kind) {
    case ShapeKind::plane: return visit(record_of<PlaneShape>(scene, shape));
    case ShapeKind::box: return visit(record_of<BoxShape>(scene, shape));
    case ShapeKind::cone: return visit(record_of<ConeShape>(scene, shape));
    case ShapeKind::disc: return visit(record_of<DiscShape>(scene, shape));
    case ShapeKind::torus: return visit(record_of<TorusShape>(scene, shape));
    case ShapeKind::quadric: return visit(record_of<QuadricShape>(scene, shape));
    case ShapeKind::prism: return visit(record_of<PrismShape>(scene, shape));
    case ShapeKind::polygon: return visit(record_of<PolygonShape>(scene, shape));
    case ShapeKind::lathe: return visit(record_of<LatheShape>(scene, shape));
    case ShapeKind::sor: return visit(record_of<SorShape>(scene, shape));
    case ShapeKind::sphere_sweep: return visit(record_of<SphereSweepShape>(scene, shape));
    case ShapeKind::superellipsoid: return visit(record_of<SuperellipsoidShape>(scene, shape));
    case ShapeKind::ovus: return visit(record_of<OvusShape>(scene, shape));
    case ShapeKind::blob: return visit(record_of<BlobShape>(scene, shape));
    case ShapeKind::height_field: return visit(record_of<HeightFieldShape>(scene, shape));
    case ShapeKind::polynomial: return visit(record_of<PolynomialShape>(scene, shape));
    case ShapeKind::julia_fractal: return visit(record_of<JuliaFractalShape>(scene, shape));
    case ShapeKind::parametric: return visit(record_of<ParametricShape>(scene, shape));
    case ShapeKind::isosurface: return visit(record_of<IsosurfaceShape>(scene, shape));
    case ShapeKind::mesh: return visit(record_of<MeshShape>(scene, shape));
    default: return visit(record_of<SphereShape>(scene, shape));
  }
}

}  // namespace wfrt
