#pragma once

#include "wavefront/accel/leaf.h"

namespace wfrt {

// No accelerator at all: every shape, after its bounding box. It is the baseline of the others.
struct BoxList {
  const Range* groups = nullptr;
  const Bounds3f* boxes = nullptr;
  const Leaf* leaves = nullptr;

  template <class Count, class Visit>
  WFRT_HD void walk(Index group, const Ray& ray, Count& stats, Visit&& visit) const {
    const Vec3f reciprocal = reciprocal_direction(ray.direction);
    const Range run = groups[group];
    for (Index i = run.first; i < run.end(); ++i) {
      stats.add_node();
      if (box_entry(boxes[i], ray, reciprocal) != infinity && !boxes[i].empty() && visit(leaves[i])) return;
    }
  }
};

}  // namespace wfrt
