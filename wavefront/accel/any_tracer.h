#pragma once

#include "wavefront/accel/box_list.h"
#include "wavefront/accel/grid.h"
#include "wavefront/accel/octree.h"
#include "wavefront/accel/single_ray.h"
#include "wavefront/accel/tracer.h"
#include "wavefront/backend.h"

namespace wfrt {

// The tracer of whichever accelerator was built.
struct AnyTracer {
  Accel accel = Accel::octree;
  Tracer<Octree> octree;
  Tracer<Grid> grid;
  Tracer<BoxList> list;

  template <class Use>
  WFRT_HD auto visit(Use&& use) const {
    return accel == Accel::octree ? use(octree) : accel == Accel::grid ? use(grid) : use(list);
  }

  WFRT_HD Hit nearest(const SceneView& scene, const Ray& ray, bool active) const {
    if constexpr (compiled_with(feature::other_accelerators))
      return active ? trace_nearest(*this, scene, ray) : Hit{};
    else
      return octree.nearest(scene, ray, active);
  }
  WFRT_HD bool occluded(const SceneView& scene, const Ray& ray, bool active, CrossingList* crossings) const {
    if constexpr (compiled_with(feature::other_accelerators))
      return active && trace_occluded(*this, scene, ray, crossings);
    else
      return octree.occluded(scene, ray, active, crossings);
  }
};

// The same walks on the host, adding their work to the statistics.
Hit measure_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, TraversalStats& stats);
bool measure_occluded(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, TraversalStats& stats);

}  // namespace wfrt
