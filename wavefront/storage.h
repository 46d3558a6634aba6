#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "wavefront/queue.h"

namespace wfrt {

// Owns memory on a runner's device.
template <class Runner>
class Storage {
 public:
  explicit Storage(Runner& runner) : runner_(runner) {}

  template <class T>
  T* array(std::size_t count) {
    return static_cast<T*>(owned_.emplace_back(runner_.allocate(std::max<std::size_t>(count, 1) * sizeof(T))).get());
  }

  template <class Record>
  void make(Queue<Record>& queue, Index capacity, bool needed = true) {
    if (needed) queue.blocks = array<typename Queue<Record>::Block>(blocks_for(capacity));
  }

  template <class Record>
  void make_list(QueueList<Record>& list, Index capacity, Index length) {
    list.stride = blocks_for(capacity);
    make(list.all, list.stride * block_lanes * length, length > 0);
  }

  // Keeps the first `size` records.
  template <class Record>
  void grow(Queue<Record>& queue, Index size, Index capacity) {
    if (!queue) return;
    const void* old = queue.blocks;
    make(queue, capacity);
    if (size > 0) runner_.copy(queue.blocks, old, Queue<Record>::bytes_for(size));
    std::erase_if(owned_, [&](const auto& memory) { return memory.get() == old; });
  }

 private:
  Runner& runner_;
  std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace wfrt
