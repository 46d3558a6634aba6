// What the .cu files offer. All work goes to the default stream.
#pragma once

#include <cuda_runtime_api.h>

#include "backends/cuda/host/kernel_launch.h"
#include "wavefront/accel/builders/device.h"

namespace wfrt {

inline constexpr Index block_threads = 128;

// The threads stride over the items, so any number of blocks from 1 up will do. Errors are left to cudaGetLastError().
void launch_kernel(const SceneView& scene, const BuildStep& step, Index count, Index blocks);
template <Features features>
void launch_variant(const KernelContext& context, const AnyStage& stage, ItemRange items, Index blocks);

// As in CUB: with null scratch memory these only set the bytes that they need of it.
cudaError_t sort_pairs(void* scratch, std::size_t& bytes, SortArrays from, SortArrays to, Index count, int key_bits);
cudaError_t scan_in_place(void* scratch, std::size_t& bytes, std::uint64_t* values, Index count);

}  // namespace wfrt
