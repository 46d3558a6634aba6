#pragma once

#include "backends/cpu_tbb/embree/embree_scene.h"
#include "wavefront/accel/single_ray.h"
#include "wavefront/integrator/runner.h"

namespace wfrt::inline WFRT_TARGET {

// The stages' tracer. One of the two is null.
struct CpuTracer {
  const EmbreeScene* embree;
  const AnyTracer* accelerator;

  WFRT_INLINE HitLanes nearest(const SceneView& scene, const RayLanes& ray, Mask active) const {
    return embree != nullptr ? embree->nearest(scene, ray, active) : nearest_ray_by_ray(scene, ray, active);
  }
  WFRT_INLINE Mask occluded(const SceneView& scene, const RayLanes& ray, Mask active, CrossingList* crossings) const {
    return embree != nullptr ? embree->occluded(scene, ray, active, crossings)
                             : occluded_ray_by_ray(scene, ray, active, crossings);
  }

 private:
  HitLanes nearest_ray_by_ray(const SceneView& scene, const RayLanes& ray, Mask active) const;
  Mask occluded_ray_by_ray(const SceneView& scene, const RayLanes& ray, Mask active, CrossingList* crossings) const;
};

// Runs stages on the calling thread.
class CpuRunner final : public Runner {
 public:
  CpuRunner(const SceneView& scene, const CpuTracer& tracer, bool timed)
      : scene_(scene), tracer_(tracer), timed_(timed) {}

  std::shared_ptr<void> allocate(std::size_t bytes) override;
  void clear(void* memory, std::size_t bytes) override { memset(memory, 0, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { memcpy(to, from, bytes); }
  void upload(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }

 private:
  void launch(const AnyStage& stage, StageKind kind, Index count) override;

  const SceneView& scene_;
  CpuTracer tracer_;
  bool timed_;
};

}  // namespace wfrt::inline WFRT_TARGET
