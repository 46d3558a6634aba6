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

template <class Stage>
constexpr bool fits_into_parameters = std::is_trivially_copyable_v<Stage> &&
                                      sizeof(KernelContext) + sizeof(Stage) + sizeof(ItemRange) <= 4096;

}  // namespace

void simulate_kernel(const KernelContext& context, const AnyStage& stage, ItemRange items, std::minstd_rand& random) {
  std::visit(
      [&]<class Stage>(const Stage& chosen) {
        static_assert(fits_into_parameters<Stage>);
        const Index end = max(items.first, items_of_stage(chosen, items.end));
        for (const Index thread : shuffled_threads(end - items.first, random))
          run_stage(context.scene, context.tracer, chosen, items.first + thread, end);
      },
      stage);
}

void simulate_kernel(const SceneView& scene, const BuildStep& step, Index count, std::minstd_rand& random) {
  std::visit(
      [&]<class Step>(const Step& chosen) {
        static_assert(fits_into_parameters<Step>);
        for (const Index item : shuffled_threads(count, random)) chosen(scene, item);
      },
      step);
}

}  // namespace wfrt
