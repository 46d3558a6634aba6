#pragma once

#include <functional>

#include "wavefront/accel/builders/device.h"

namespace wfrt {

// A Device that is the host itself. Every call is done when it returns, and the host may use the memory.
class HostDevice final : public Device {
 public:
  // Calls body(first, end) for pieces that together cover the items below `count`, perhaps from several threads.
  using Loop = std::function<void(Index count, const std::function<void(Index first, Index end)>& body)>;

  HostDevice();  // on the calling thread alone
  explicit HostDevice(Loop loop) : loop_(std::move(loop)) {}

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void upload(void* to, const void* from, std::size_t bytes) override;
  void download(void* to, const void* from, std::size_t bytes) override { upload(to, from, bytes); }
  void zero(void* memory, std::size_t bytes) override;
  void launch(const SceneView& scene, const BuildStep& step, Index count) override;
  void sort(SortArrays from, SortArrays to, Index count, int key_bits) override;
  void scan(std::uint64_t* values, Index count) override;

 private:
  Loop loop_;
};

}  // namespace wfrt
