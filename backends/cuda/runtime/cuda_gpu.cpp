// The Gpu interface on the CUDA runtime. All but the download of pixels goes to the default stream, which keeps the
// order of the calls.
#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include <array>
#include <atomic>
#include <bit>
#include <future>
#include <limits>
#include <optional>

#include "backends/cuda/cuda_backend.h"
#include "backends/cuda/host/gpu.h"
#include "backends/cuda/host/gpu_backend.h"
#include "backends/cuda/host/gpu_error.h"
#include "backends/cuda/runtime/launches.h"
#include "backends/cuda/runtime/pinned_download.h"

namespace wfrt {
namespace {

// Since CUDA 12, cudaSetDevice creates the device's context at once.
GpuInfo start_gpu(int device) {
  const GpuList list = list_gpus();
  if (list.gpus.empty()) throw gpu_unavailable(list.why_none);
  if (device < 0 || device >= std::ssize(list.gpus)) throw gpu_unavailable(fmt::format("there is no GPU {}", device));
  GpuInfo info = list.gpus[device];
  if (const cudaError_t status = cudaSetDevice(device); status != cudaSuccess) {
    throw gpu_unavailable(fmt::format("the {} does not start: {}", info.name, cudaGetErrorString(status)));
  }
  return info;
}

template <std::size_t n = 0>
void launch_kernel(const KernelContext& context, const AnyStage& stage, ItemRange items, Index blocks) {
  constexpr Features features = variant::smallest_first[n];
  if ((context.features & ~features) == 0) return launch_variant<features>(context, stage, items, blocks);
  if constexpr (features != feature::all) launch_kernel<n + 1>(context, stage, items, blocks);
}

template <class Stage>
AnyStage blank() {
  return std::bit_cast<Stage>(std::array<std::byte, sizeof(Stage)>{});
}

class CudaGpu final : public Gpu {
 public:
  explicit CudaGpu(int device) : device_(device), started_(std::async(std::launch::async, start_gpu, device)) {}
  ~CudaGpu() override {
    for (cudaEvent_t event : events_) cudaEventDestroy(event);
    if (pool_ != nullptr) cudaMemPoolDestroy(pool_);
  }

  const char* backend_name() const override { return "cuda"; }
  void attach() override {
    info_ = started_.get();
    check(cudaSetDevice(device_));
    if (info_.has_memory_pool && pool_ == nullptr) create_pool();
  }
  std::size_t free_bytes() override {
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total));
    std::uint64_t pooled = 0;
    if (pool_ != nullptr) check(cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrReservedMemCurrent, &pooled));
    return free + (pooled - min<std::uint64_t>(pooled, used_bytes()));
  }
  Index rays_to_fill() const override { return info_.multiprocessors * (1U << 14); }
  bool limits_kernel_time() const override { return info_.limits_kernel_time; }

  // The driver loads a kernel at its first launch. It then gives every thread that the card can hold a stack of that
  // kernel's size, and never takes it back.
  void load_kernels(const KernelContext& context) override {
    if (loaded_features_ == context.features) return;
    wait();
    if (pool_ != nullptr) check(cudaMemPoolTrimTo(pool_, 0));
    [&]<std::size_t... n>(std::index_sequence<n...>) {
      (launch_checked(context, blank<std::variant_alternative_t<n, AnyStage>>(), ItemRange{}, 1), ...);
    }
    (std::make_index_sequence<std::variant_size_v<AnyStage>>());
    wait();
    loaded_features_ = context.features;
  }

  // cudaMemcpy is done with the host's memory when it returns.
  void upload(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice));
  }
  void start_download(const void* from, std::size_t bytes) override {
    const cudaError_t status = pixels_.start(from, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      throw BackendError("the host has too little memory that it can pin for the GPU's pixels");
    }
    check(status);
  }
  const void* finish_download() override {
    check(cudaSetDevice(device_));
    check(pixels_.wait());
    return pixels_.data();
  }
  void zero(void* memory, std::size_t bytes) override {
    if (bytes > 0) check(cudaMemsetAsync(memory, 0, bytes));
  }

  void sort(SortArrays from, SortArrays to, Index count, int key_bits) override {
    if (count == 0) return;
    run_cub("sort",
            [&](void* scratch, std::size_t& bytes) { return sort_pairs(scratch, bytes, from, to, count, key_bits); });
  }
  void scan(std::uint64_t* values, Index count) override {
    if (count == 0) return;
    run_cub("scan", [&](void* scratch, std::size_t& bytes) { return scan_in_place(scratch, bytes, values, count); });
  }

  void launch(const SceneView& scene, const BuildStep& step, Index count) override {
    if (count > 0) launch_checked(scene, step, count, count);
  }
  void launch_stage(const KernelContext& context, const AnyStage& stage, ItemRange items, bool timed) override {
    if (timed) record_event();
    launch_checked(context, stage, items, items.end - items.first);
    if (timed) record_event();
  }

  void wait() override { check(cudaStreamSynchronize(nullptr)); }
  std::vector<double> take_launch_seconds() override {
    std::vector<double> seconds(std::exchange(recorded_, 0) / 2);
    if (!seconds.empty()) wait();
    for (std::size_t i = 0; i < seconds.size(); ++i) {
      float milliseconds = 0;
      check(cudaEventElapsedTime(&milliseconds, events_[2 * i], events_[2 * i + 1]));
      seconds[i] = milliseconds / 1e3;
    }
    return seconds;
  }

  void open_range(const char* name) override { nvtxRangePushA(name); }
  void close_range() override { nvtxRangePop(); }

 private:
  // The pool is the arena of all allocations. It keeps what is freed, and neither call waits for the GPU.
  void create_pool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device_;
    check(cudaMemPoolCreate(&pool_, &properties));
    std::uint64_t kept_bytes = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  }

  void* try_allocate(std::size_t bytes) override {
    void* memory = nullptr;
    const cudaError_t status =
        pool_ != nullptr ? cudaMallocFromPoolAsync(&memory, bytes, pool_, nullptr) : cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // or the next launch would report it
      return nullptr;
    }
    check(status);
    return memory;
  }

  // cudaFree does not promise to wait for kernels that use the memory. A fault outlives these calls, so the next
  // checked one reports it.
  void deallocate(void* memory, std::size_t /*bytes*/) noexcept override {
    if (pool_ != nullptr) {
      cudaFreeAsync(memory, nullptr);
    } else {
      cudaStreamSynchronize(nullptr);
      cudaFree(memory);
    }
  }

  // A count on the device may be far below its bound, so the grid is kept small enough for idle blocks to cost little.
  template <class Context, class Kernels, class Items>
  void launch_checked(const Context& context, const Kernels& kernel, Items items, Index count) {
    last_kernel_ = kernel_name(kernel);
    launch_kernel(context, kernel, items, min((count - 1) / block_threads + 1, rays_to_fill() / block_threads));
    check(cudaGetLastError());
  }

  template <class Call>
  void run_cub(const char* name, const Call& call) {
    last_kernel_ = name;
    std::size_t bytes = 0;
    check(call(nullptr, bytes));
    const Buffer<std::byte> scratch(*this, max<std::size_t>(bytes, 1));  // null would only ask for the size again
    check(call(scratch.data(), bytes));
  }

  void record_event() {
    if (recorded_ == events_.size()) {
      cudaEvent_t event = nullptr;
      check(cudaEventCreate(&event));
      events_.push_back(event);
    }
    check(cudaEventRecord(events_[recorded_++]));
  }

  void check(cudaError_t status) const {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // clears what a later render could recover from
    int driver_version = 0;
    switch (status) {
      case cudaErrorMemoryAllocation: throw no_room_for_kernel(last_kernel_.load());
      case cudaErrorLaunchTimeout: throw kernel_timed_out(last_kernel_.load());
      case cudaErrorUnsupportedPtxVersion:
        cudaDriverGetVersion(&driver_version);
        throw gpu_unavailable(driver_too_old(driver_version, CUDART_VERSION));
      case cudaErrorNoKernelImageForDevice:
        throw gpu_unavailable(fmt::format("this wfrt has no code for the {}, of compute capability {}.{}", info_.name,
                                          info_.major, info_.minor));
      default: throw kernel_fault(cudaGetErrorString(status), last_kernel_.load());
    }
  }

  int device_;
  std::shared_future<GpuInfo> started_;
  GpuInfo info_;
  std::vector<cudaEvent_t> events_;  // before and after each timed launch
  std::size_t recorded_ = 0;
  cudaMemPool_t pool_ = nullptr;
  PinnedDownload pixels_;
  std::optional<Features> loaded_features_;
  std::atomic<const char*> last_kernel_ = "the first";  // finish_download() reads it on another thread
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(int device) {
  if (!cuda_driver_present()) throw gpu_unavailable(list_gpus().why_none);
  return make_gpu_backend(std::make_shared<CudaGpu>(device));
}

}  // namespace wfrt
