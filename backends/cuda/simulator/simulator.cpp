#include "backends/cuda/simulator/simulator.h"

#include <chrono>
#include <cstring>

#include "backends/cuda/cuda_backend.h"
#include "backends/cuda/host/gpu.h"
#include "backends/cuda/host/gpu_backend.h"
#include "backends/cuda/host/gpu_error.h"
#include "backends/cuda/simulator/sim_kernels.h"
#include "backends/cuda/simulator/sim_memory.h"
#include "wavefront/accel/builders/host_device.h"

namespace wfrt {
namespace {

void require_of_host(bool holds, const char* what) {
  if (!holds) throw std::logic_error(std::string("the simulated GPU was misused: ") + what);
}

class Simulator final : public Gpu {
 public:
  explicit Simulator(std::shared_ptr<SimulatedCard> card) : card_(std::move(card)), random_(card_->seed) {}

  const char* backend_name() const override { return "cuda-sim"; }
  void attach() override {
    if (card_->driver_version < card_->needed_driver_version) {
      throw gpu_unavailable(driver_too_old(card_->driver_version, card_->needed_driver_version));
    }
  }
  std::size_t free_bytes() override { return card_->memory_bytes - card_->used_bytes - stack_bytes_; }
  Index rays_to_fill() const override { return 1U << 14; }
  bool limits_kernel_time() const override { return card_->limits_kernel_time; }
  void load_kernels(const KernelContext& /*context*/) override { reserve_stacks(Intersect::name); }

  void upload(void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    require_of_host(!memory_.holds(from, 1), "an upload from device memory");
    const auto* first = static_cast<const std::byte*>(from);
    enqueue([to = on_device(to, bytes), staged = std::vector(first, first + bytes)] {
      std::memcpy(to, staged.data(), staged.size());
    });
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    require_of_host(!memory_.holds(to, 1), "a download to device memory");
    ++card_->downloads;
    enqueue([to, from = on_device(from, bytes), bytes] { std::memcpy(to, from, bytes); });
    wait();
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    enqueue([to = on_device(to, bytes), from = on_device(from, bytes), bytes] { std::memcpy(to, from, bytes); });
  }
  // Device memory is locked while host code runs, so this download overlaps nothing.
  void start_download(const void* from, std::size_t bytes) override {
    downloaded_.resize(bytes);
    download(downloaded_.data(), from, bytes);
  }
  const void* finish_download() override { return downloaded_.data(); }
  void zero(void* memory, std::size_t bytes) override {
    if (bytes > 0) enqueue([memory = on_device(memory, bytes), bytes] { std::memset(memory, 0, bytes); });
  }

  void sort(SortArrays from, SortArrays to, Index count, int key_bits) override {
    if (count == 0) return;
    for (const SortArrays& arrays : {from, to}) {
      on_device(arrays.keys, count * sizeof(SortKey));
      on_device(arrays.values, count * sizeof(Index));
    }
    require_of_host(from.keys != to.keys && from.values != to.values, "a sort in place");
    // CUB needs room for another copy of the pairs.
    const Buffer<std::byte> scratch(*this, count * (sizeof(SortKey) + sizeof(Index)));
    enqueue([=] { HostDevice().sort(from, to, count, key_bits); });
  }
  void scan(std::uint64_t* values, Index count) override {
    if (count > 0)
      enqueue([values = on_device(values, count * sizeof *values), count] { HostDevice().scan(values, count); });
  }

  void launch(const SceneView& scene, const BuildStep& step, Index count) override {
    if (count > 0) enqueue_kernel(scene, step, count, false);
  }
  void launch_stage(const KernelContext& context, const AnyStage& stage, ItemRange items, bool timed) override {
    require_of_host(items.first < items.end, "a launch with no threads");
    reserve_stacks(kernel_name(stage));
    card_->largest_launch = max(card_->largest_launch, items.end - items.first);
    if (std::string_view(kernel_name(stage)) == Intersect::name) ++card_->intersect_launches;
    enqueue_kernel(context, stage, items, timed);
  }

  void wait() override {
    drain();
    if (!fault_.empty()) throw kernel_fault(fault_, last_kernel_);
  }
  std::vector<double> take_launch_seconds() override {
    wait();
    return std::exchange(launch_seconds_, {});
  }

 private:
  void* try_allocate(std::size_t bytes) override {
    require_of_host(bytes > 0, "an empty allocation");
    if (card_->allocations_until_failure-- == 0 || bytes > free_bytes()) return nullptr;
    void* memory = memory_.allocate(bytes);
    if (memory != nullptr) card_->used_bytes += bytes;
    return memory;
  }
  void deallocate(void* memory, std::size_t bytes) noexcept override {
    drain();
    memory_.release(memory);
    card_->used_bytes -= bytes;
  }

  void reserve_stacks(const char* kernel) {
    if (card_->stack_bytes > stack_bytes_ + free_bytes()) throw no_room_for_kernel(kernel);
    stack_bytes_ = card_->stack_bytes;
  }

  template <class T>
  T* on_device(T* memory, std::size_t bytes) const {
    require_of_host(memory_.holds(memory, bytes), "an address that is outside its memory");
    return memory;
  }

  void enqueue(std::function<void()> work) { stream_.push_back(std::move(work)); }

  template <class Context, class Kernels, class Items>
  void enqueue_kernel(const Context& context, const Kernels& kernel, Items items, bool timed) {
    last_kernel_ = kernel_name(kernel);
    enqueue([this, context, kernel, items, timed] {
      if (card_->faulting_kernel == kernel_name(kernel)) fault_ = "a simulated illegal memory access";
      const auto start = std::chrono::steady_clock::now();
      if (fault_.empty()) simulate_kernel(context, kernel, items, random_);
      if (timed)
        launch_seconds_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    });
  }

  // As with CUDA, nothing runs after a fault, ever again.
  void drain() {
    if (stream_.empty()) return;
    const SimMemory::Access access(memory_);
    for (const auto& work : std::exchange(stream_, {})) {
      if (fault_.empty()) work();
    }
  }

  std::shared_ptr<SimulatedCard> card_;
  std::minstd_rand random_;
  SimMemory memory_;
  std::size_t stack_bytes_ = 0;
  std::vector<std::byte> downloaded_;
  std::vector<std::function<void()>> stream_;
  std::vector<double> launch_seconds_;
  std::string fault_;
  const char* last_kernel_ = "";
};

}  // namespace

std::unique_ptr<Backend> make_cuda_sim_backend(std::shared_ptr<SimulatedCard> card) {
  return make_gpu_backend(std::make_shared<Simulator>(std::move(card)));
}

std::unique_ptr<Backend> make_cuda_sim_backend() { return make_cuda_sim_backend(std::make_shared<SimulatedCard>()); }

}  // namespace wfrt
