#pragma once

#include "wavefront/accel/any_tracer.h"
#include "wavefront/accel/builders/device.h"

namespace wfrt {

// An octree, a grid or a plain list of boxes, built on a device and held in its memory.
class Accelerator {
 public:
  // `view` is the scene as the device sees it. `accel` is not Accel::bvh, which is Embree's.
  Accelerator(Device& device, const Scene& scene, const SceneView& view, Accel accel);

  const AnyTracer& tracer() const { return tracer_; }

 private:
  struct Build;
  void build_octree(const Build& build);
  void build_grid(const Build& build);

  Buffer<Leaf> leaves_;
  Buffer<OctreeNode> nodes_;
  Buffer<GridLayer> layers_;
  Buffer<Index> cell_starts_, entry_leaves_;
  Buffer<std::uint8_t> entry_neighbours_;
  Buffer<Range> group_runs_;
  Buffer<Bounds3f> boxes_;
  AnyTracer tracer_;
};

}  // namespace wfrt
