// What building an accelerator asks of a processor. CUDA, its simulator and the CPU backend each provide it.
#pragma once

#include <cstddef>
#include <memory>
#include <variant>
#include <vector>

#include "wavefront/accel/builders/grid_steps.h"
#include "wavefront/accel/builders/leaf_steps.h"
#include "wavefront/accel/builders/octree_steps.h"

namespace wfrt {

// Like a stage, each has a `name` and operator()(scene, item).
using BuildStep = std::variant<MeasureGroups, CountPieces, CutPieces, MakeKeys, GatherLeaves, FindRuns, CountChildren,
                               ListChildren, FitNodes, CountEntries, ListEntries, IndexCells>;

struct SortArrays {
  SortKey* keys;
  Index* values;
};

// Calls take effect in their order, but may return before they have; only download() waits. Counts may be 0. The host
// must not follow a pointer that allocate() gave it.
class Device {
 public:
  virtual ~Device() = default;

  // Uninitialised, and aligned to at least 64 bytes. `bytes` is not 0.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  // The source may be changed or freed as soon as this returns.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* memory, std::size_t bytes) = 0;

  // Runs the step for the items below `count`, in any order.
  virtual void launch(const SceneView& scene, const BuildStep& step, Index count) = 0;
  // A stable sort by keys that are below 2^key_bits. `from` and `to` do not overlap.
  virtual void sort(SortArrays from, SortArrays to, Index count, int key_bits) = 0;
  // Replaces each value by the sum of those before it.
  virtual void scan(std::uint64_t* values, Index count) = 0;
};

// An array in a device's memory. It must not outlive the device.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Device& device, std::size_t count)
      : items_(count == 0 ? nullptr : static_cast<T*>(device.allocate(count * sizeof(T))), {&device}), count_(count) {}
  Buffer(Device& device, const std::vector<T>& items) : Buffer(device, items.size()) {
    device.upload(data(), items.data(), count_ * sizeof(T));
  }

  T* data() const { return items_.get(); }
  Index size() const { return static_cast<Index>(count_); }

  void zero() const { device().zero(data(), count_ * sizeof(T)); }
  T read(std::size_t index) const {
    T item;
    device().download(&item, data() + index, sizeof(T));
    return item;
  }
  std::vector<T> read() const {
    std::vector<T> items(count_);
    device().download(items.data(), data(), count_ * sizeof(T));
    return items;
  }

 private:
  struct Release {
    Device* device;
    void operator()(T* items) const { device->release(items); }
  };
  Device& device() const { return *items_.get_deleter().device; }

  std::unique_ptr<T, Release> items_{nullptr, {nullptr}};
  std::size_t count_ = 0;
};

// Turns the counts that a step has written into the places where each item's output starts, and returns their sum. The
// buffer has one more element than there are items.
inline std::uint64_t place_outputs(Device& device, const Buffer<std::uint64_t>& counts) {
  const Index items = counts.size() - 1;
  device.zero(counts.data() + items, sizeof(std::uint64_t));
  device.scan(counts.data(), counts.size());
  return counts.read(items);
}

}  // namespace wfrt
