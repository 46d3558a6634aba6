#pragma once

#include "core/accel/box_list.h"
#include "core/accel/grid.h"
#include "core/accel/octree.h"
#include "core/accel/tracer.h"
#include "wavefront/backend.h"

namespace wfrt {

struct AnyTracer;
WFRT_OUTLINE Hit trace_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray);
WFRT_OUTLINE Occlusion trace_occlusion(const AnyTracer& tracer, const SceneView& scene, const Ray& ray);

// The tracer of whichever accelerator was built. Its walks are compiled once, in their full form, however many stages
// call them.
struct AnyTracer {
  Accel accel = Accel::octree;
  Tracer<Octree> octree;
  Tracer<Grid> grid;
  Tracer<BoxList> list;

  template <class Use>
  WFRT_HD auto visit(Use&& use) const {
    return accel == Accel::octree ? use(octree) : accel == Accel::grid ? use(grid) : use(list);
  }

  template <Form>
  WFRT_HD Hit nearest(const SceneView& scene, const Ray& ray) const {
    return trace_nearest(*this, scene, ray);
  }
  template <Form>
  WFRT_HD Occlusion occlusion(const SceneView& scene, const Ray& ray) const {
    return trace_occlusion(*this, scene, ray);
  }
};

// The same walks on the host, adding their work to a tally.
Hit tally_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, Tally& tally);
Occlusion tally_occlusion(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, Tally& tally);

}  // namespace wfrt
