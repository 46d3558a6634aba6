// All that the backend's host code asks of a GPU. It has two implementations: CUDA, and the simulator.
#pragma once

#include <string>
#include <vector>

#include "backends/cuda/host/kernel_launch.h"
#include "wavefront/accel/builders/device.h"

namespace wfrt {

// Failures are BackendErrors from gpu_error(). That of a kernel may only show at a later call.
class Gpu : public Device {
 public:
  virtual const char* backend_name() const = 0;
  // Makes this the calling thread's GPU, and waits until it has started.
  virtual void attach() = 0;
  virtual std::size_t free_bytes() = 0;
  // A wave of this many rays keeps the whole GPU busy, and makes the cost of a launch small.
  virtual Index rays_to_fill() const = 0;
  // Whether the driver ends kernels that run for some seconds, as it does on a card that shows a display.
  virtual bool limits_kernel_time() const = 0;
  // Has the driver take the memory for the code and the stacks of these kernels, so that free_bytes() knows of it.
  virtual void load_kernels(const KernelContext& context) = 0;

  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  // A download that later launches overlap. They must leave `from` alone until it is finished.
  virtual void start_download(const void* from, std::size_t bytes) = 0;
  // Waits for that download, on any thread. The bytes last until the next one starts.
  virtual const void* finish_download() = 0;
  // `items` is not empty.
  virtual void launch_stage(const KernelContext& context, const AnyStage& stage, ItemRange items, bool timed) = 0;
  virtual void wait() = 0;
  // Waits for the timed launches since the last call, and gives the seconds of each.
  virtual std::vector<double> take_launch_seconds() = 0;

  // Named spans of the host's time, for a profiler.
  virtual void open_range(const char* /*name*/) {}
  virtual void close_range() {}

  void* allocate(std::size_t bytes) final;
  void release(void* memory) noexcept final;
  std::size_t used_bytes() const { return used_bytes_; }
  // The most that was allocated at once since the last call.
  std::size_t take_peak_bytes() { return std::exchange(peak_bytes_, used_bytes_); }

 protected:
  // Null if there is too little memory.
  virtual void* try_allocate(std::size_t bytes) = 0;
  virtual void deallocate(void* memory, std::size_t bytes) noexcept = 0;

 private:
  std::vector<std::pair<void*, std::size_t>> allocations_;
  std::size_t used_bytes_ = 0, peak_bytes_ = 0;
};

class ProfilerRange {
 public:
  ProfilerRange(Gpu& gpu, const char* name) : gpu_(gpu) { gpu.open_range(name); }
  ProfilerRange(const ProfilerRange&) = delete;
  ~ProfilerRange() { gpu_.close_range(); }

 private:
  Gpu& gpu_;
};

}  // namespace wfrt
