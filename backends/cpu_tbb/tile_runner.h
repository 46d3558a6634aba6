#pragma once

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "backends/cpu_tbb/shadow_packets.h"
#include "backends/cpu_tbb/stage_loops.h"
#include "wavefront/accel/any_tracer.h"
#include "wavefront/stages/intersect.h"
#include "wavefront/stats.h"

namespace wfrt {

// Runs the stages of one tile at a time on the calling thread. Its waves are small, so its queues stay in the cache.
class TileRunner {
 public:
  // One of `embree` and `tracer` is null.
  TileRunner(const SceneView& scene, const EmbreeScene* embree, const AnyTracer* tracer, bool timed)
      : scene_(scene), embree_(embree), tracer_(tracer), timed_(timed) {}

  // calloc leaves the pages of a large queue untouched until they are used, and most never are.
  static std::shared_ptr<void> allocate(std::size_t bytes) {
    constexpr std::size_t alignment = 64;
    std::size_t room = bytes + alignment;
    const std::shared_ptr<void> memory(std::calloc(room, 1), std::free);
    void* start = memory.get();
    if (start == nullptr) throw std::bad_alloc();
    return {memory, std::align(alignment, bytes, start, room)};
  }
  static void clear(void* memory, std::size_t bytes) { std::memset(memory, 0, bytes); }
  static void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
  static void upload(void* to, const void* from, std::size_t bytes) { copy(to, from, bytes); }
  static void download(void* to, const void* from, std::size_t bytes) { copy(to, from, bytes); }

  template <class Stage>
  void run(const Stage& stage, Index count) {
    launch(Stage::kind, count, [&](Index items) {
      if constexpr (Grouped<Stage>)
        run_grouped(scene_, stage, items);
      else
        run_narrow(scene_, stage, items);
    });
  }

  template <Form form>
  void trace(const Intersect<form>& stage, Index count) {
    launch(StageKind::intersect, count, [&](Index items) {
      if (embree_ == nullptr) return trace_each(stage, items);
      embree_->nearest(stage.rays, stage.hits, items);
    });
  }

  template <Form form>
  void trace(const Shadow<form>& stage, Index count) {
    // Packets leave the rare steps out by themselves, so one form serves.
    const auto full = std::bit_cast<Shadow<Form::full>>(stage);
    launch(StageKind::shadow, count, [&](Index items) {
      if (embree_ == nullptr) return trace_each(full, items);
      trace_shadow_packets(scene_, *embree_, full, items);
    });
  }

  Workload tally;

 private:
  template <class Work>
  void launch(StageKind kind, Index count, const Work& work) {
    using Clock = std::chrono::steady_clock;
    if (count == 0) return;
    const auto start = timed_ ? Clock::now() : Clock::time_point{};
    work(count);
    if (timed_) tally.seconds[static_cast<int>(kind)] += std::chrono::duration<double>(Clock::now() - start).count();
  }

  template <class Stage>
  void trace_each(const Stage& stage, Index items) const {
    for (Index item = 0; item < items; ++item) stage(scene_, *tracer_, item);
  }

  const SceneView& scene_;
  const EmbreeScene* embree_;
  const AnyTracer* tracer_;
  bool timed_;
};

}  // namespace wfrt
