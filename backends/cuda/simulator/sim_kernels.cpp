#include "backends/cuda/simulator/sim_kernels.h"

#include <algorithm>
#include <numeric>

namespace wfrt {
namespace {

constexpr Index simulated_block_threads = 128;

std::vector<Index> shuffled_below(Index count, std::minstd_rand& random) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  return order;
}

std::vector<Index> shuffled_threads(Index count, std::minstd_rand& random) {
  const std::vector<Index> threads = shuffled_below(simulated_block_threads, random);
  std::vector<Index> items;
  items.reserve(count);
  for (const Index block : shuffled_below((count + simulated_block_threads - 1) / simulated_block_threads, random)) {
    for (const Index thread : threads) {
      if (const Index item = block * simulated_block_threads + thread; item < count) items.push_back(item);
    }
  }
  return items;
}

template <class Kernels>
void run_threads(const SceneView& scene, const Kernels& kernel, const std::vector<Index>& items) {
  std::visit(
      [&](const auto& chosen) {
        static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(chosen)>>);
        static_assert(sizeof scene + sizeof chosen + sizeof(Index) <= 4096, "the limit of a kernel's parameters");
        for (const Index item : items) run_item(scene, chosen, item);
      },
      kernel);
}

}  // namespace

void simulate_kernel(const SceneView& scene, const AnyStage& stage, Index count, std::minstd_rand& random) {
  run_threads(scene, stage, shuffled_threads(count, random));
}

void simulate_kernel(const SceneView& scene, const BuildStep& step, Index count, std::minstd_rand& random) {
  run_threads(scene, step, shuffled_threads(count, random));
}

}  // namespace wfrt
