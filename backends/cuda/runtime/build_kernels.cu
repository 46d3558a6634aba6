// The accelerators' build steps, and the only use of CUB, which is slow to compile.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "backends/cuda/runtime/launches.h"

namespace wfrt {

template <class Step>
__global__ void build(const __grid_constant__ SceneView scene, const __grid_constant__ Step step, Index count) {
  for (Index item = blockIdx.x * block_threads + threadIdx.x; item < count; item += gridDim.x * block_threads)
    step(scene, item);
}

void launch_kernel(const SceneView& scene, const BuildStep& step, Index count, Index blocks) {
  std::visit([&](const auto& chosen) { build<<<blocks, block_threads>>>(scene, chosen, count); }, step);
}

// This form of SortPairs is stable, leaves its input alone, and needs outputs that overlap nothing.
cudaError_t sort_pairs(void* scratch, std::size_t& bytes, SortArrays from, SortArrays to, Index count, int key_bits) {
  return cub::DeviceRadixSort::SortPairs(scratch, bytes, from.keys, to.keys, from.values, to.values, count, 0,
                                         key_bits);
}

// ExclusiveSum allows its input and output to be the same array.
cudaError_t scan_in_place(void* scratch, std::size_t& bytes, std::uint64_t* values, Index count) {
  return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, count);
}

}  // namespace wfrt
