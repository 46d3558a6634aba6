#include "backends/cpu_tbb/cpu_backend.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "backends/cpu_tbb/cpu_target.h"
#include "wavefront/accel/builders/accelerator.h"
#include "wavefront/accel/builders/host_device.h"

namespace wfrt {
namespace {

void tbb_loop(Index count, const std::function<void(Index, Index)>& body) {
  constexpr Index grain = 256;
  tbb::parallel_for(tbb::blocked_range<Index>(0, count, grain),
                    [&](const auto& range) { body(range.begin(), range.end()); });
}

int threads_for(const RenderOptions& options) {
  return options.threads > 0 ? options.threads : tbb::info::default_concurrency();
}

// Returns the seconds that it took.
template <class Work>
double run_on_threads(int threads, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

InstructionSet default_instruction_set() {
  const char* const asked = std::getenv("WFRT_INSTRUCTION_SET");
  if (asked == nullptr || *asked == 0) return instruction_sets().back();
  for (const InstructionSet set : {InstructionSet::scalar, InstructionSet::avx2, InstructionSet::avx512}) {
    if (std::string_view(asked) == name_of(set)) return set;
  }
  throw BackendError("WFRT_INSTRUCTION_SET must be scalar, avx2 or avx512");
}

TargetFactory* factory_for(InstructionSet set) {
  const std::vector<InstructionSet> available = instruction_sets();
  if (std::find(available.begin(), available.end(), set) == available.end())
    throw BackendError("this processor or this build lacks the instruction set that was asked for");
#ifdef WFRT_HAS_AVX2
  if (set == InstructionSet::avx2) return wfrt_make_avx2_target;
#endif
#ifdef WFRT_HAS_AVX512
  if (set == InstructionSet::avx512) return wfrt_make_avx512_target;
#endif
  return wfrt_make_scalar_target;
}

class CpuScene final : public PreparedScene {
 public:
  CpuScene(const Scene& scene, const RenderOptions& options, TargetFactory* make_target, const std::string& embree_isa)
      : view_(scene.view()), accel_(options.accel.value_or(Accel::bvh)), device_(tbb_loop) {
    build_seconds_ = run_on_threads(threads_for(options), [&] {
      if (accel_ != Accel::bvh) accelerator_.emplace(device_, scene, view_, accel_);
      target_.reset(make_target({.view = view_,
                                 .accelerator = accelerator_ ? &accelerator_->tracer() : nullptr,
                                 .expected_rays = expected_rays(view_, options),
                                 .embree_isa = embree_isa}));
    });
  }

  RenderStats render(const RenderOptions& options, PixelSink& sink) override {
    RenderStats stats{.backend = "cpu",
                      .accel = accel_,
                      .threads = threads_for(options),
                      .build_seconds = std::exchange(build_seconds_, 0)};
    stats.trace_seconds =
        run_on_threads(stats.threads, [&] { target_->render(RenderPlan(view_, options), sink, stats); });
    return stats;
  }

 private:
  SceneView view_;
  Accel accel_;
  HostDevice device_;
  std::optional<Accelerator> accelerator_;
  std::unique_ptr<CpuTarget> target_;
  double build_seconds_ = 0;
};

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const CpuChoices& choices)
      : make_target_(factory_for(choices.instruction_set ? *choices.instruction_set : default_instruction_set())),
        embree_isa_(choices.embree_isa) {}

  std::unique_ptr<PreparedScene> prepare(const Scene& scene, const RenderOptions& options) override {
    return std::make_unique<CpuScene>(scene, options, make_target_, embree_isa_);
  }

 private:
  TargetFactory* make_target_;
  std::string embree_isa_;
};

}  // namespace

const char* name_of(InstructionSet set) {
  switch (set) {
    case InstructionSet::scalar: break;
    case InstructionSet::avx2: return "avx2";
    case InstructionSet::avx512: return "avx512";
  }
  return "scalar";
}

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets{InstructionSet::scalar};
#ifdef WFRT_HAS_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
    sets.push_back(InstructionSet::avx2);
#endif
#ifdef WFRT_HAS_AVX512
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    sets.push_back(InstructionSet::avx512);
#endif
  return sets;
}

std::unique_ptr<Backend> make_cpu_backend(const CpuChoices& choices) { return std::make_unique<CpuBackend>(choices); }

}  // namespace wfrt
