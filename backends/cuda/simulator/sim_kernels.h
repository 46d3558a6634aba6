#pragma once

#include <random>

#include "backends/cuda/host/kernel_launch.h"
#include "wavefront/accel/builders/device.h"

namespace wfrt {

// These run a kernel's threads one after another: the blocks in a shuffled order, and so the threads within each.
void simulate_kernel(const KernelContext& context, const AnyStage& stage, ItemRange items, std::minstd_rand& random);
void simulate_kernel(const SceneView& scene, const BuildStep& step, Index count, std::minstd_rand& random);

}  // namespace wfrt
