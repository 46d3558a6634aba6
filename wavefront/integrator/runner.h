#pragma once

#include <memory>
#include <vector>

#include "wavefront/integrator/any_stage.h"

namespace wfrt::inline WFRT_TARGET {

// What the integrator asks of a backend. Work is done in order, but only download() waits for it.
class Runner {
 public:
  virtual ~Runner() = default;

  // Aligned to 64 bytes, and zeroed if stages read the unused lanes of it.
  virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;
  virtual void clear(void* memory, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void upload(void* to, const void* host, std::size_t bytes) = 0;
  virtual void download(void* host, const void* from, std::size_t bytes) = 0;

  template <class Stage>
  void run(const Stage& stage, Index count) {
    if (count > 0) launch(AnyStage(std::in_place_type<Stage>, stage), Stage::kind, count);
  }

  template <class T>
  T read(const T* item) {
    T copy;
    download(&copy, item, sizeof copy);
    return copy;
  }
  template <class T>
  std::vector<T> read(const T* items, std::size_t count) {
    std::vector<T> copy(count);
    if (count > 0) download(copy.data(), items, count * sizeof(T));
    return copy;
  }

  Workload workload;

 protected:
  virtual void launch(const AnyStage& stage, StageKind kind, Index count) = 0;
};

// Owns memory on a runner's device. Stages may touch up to a block past the end of what they are given, so all has room
// for that.
class Storage {
 public:
  explicit Storage(Runner& runner) : runner_(&runner) {}

  // Rows are a little more than whole warps long, which also keeps them from competing for the same sets of a cache.
  static Index stride_for(Index capacity) { return (capacity + 63) / 32 * 32; }

  template <class T>
  T* array(std::size_t count) {
    return static_cast<T*>(owned_.emplace_back(runner_->allocate((count + 2 * block_size) * sizeof(T))).get());
  }
  template <class T>
  Span<T> copy_of(const std::vector<T>& items) {
    if (items.empty()) return {};
    T* copy = array<T>(items.size());
    runner_->upload(copy, items.data(), items.size() * sizeof(T));
    return {copy, static_cast<Index>(items.size())};
  }

  template <class Record>
  Queue<Record> queue(Index capacity, Index records_each = 1) {
    if (records_each == 0) return {};
    const Index stride = stride_for(capacity);
    return {array<std::uint32_t>(std::size_t{stride} * Queue<Record>::words * records_each), stride};
  }
  template <class Record>
  QueueList<Record> list(Index capacity, Index length) {
    return {queue<Record>(capacity, length), length};
  }

  void release(const void* memory) {
    std::erase_if(owned_, [&](const auto& owned) { return owned.get() == memory; });
  }

 private:
  Runner* runner_;
  std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace wfrt::inline WFRT_TARGET
