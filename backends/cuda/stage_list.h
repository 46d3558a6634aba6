// Every kernel of the wavefront. A stage that the schedule runs must be listed here, or the backend does not compile.
#pragma once

#include <variant>

#include "wavefront/accel/any_tracer.h"
#include "wavefront/batch.h"

namespace wfrt {

// A tracing stage with its tracer.
template <class Stage, class StageTracer>
struct Traced {
  static constexpr const char* name = Stage::name;
  static constexpr StageKind kind = Stage::kind;

  Stage stage;
  StageTracer tracer;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const { stage(scene, tracer, slot); }
};

// The lean kernels hold the octree's walk and nothing else. The full ones serve every other scene and accelerator.
using LeanIntersect = Traced<Intersect<Form::lean>, Tracer<Octree>>;
using LeanShadow = Traced<Shadow<Form::lean>, Tracer<Octree>>;

template <class... Sources>
using StagesFor =
    std::variant<LeanIntersect, LeanShadow, Traced<Intersect<Form::lean>, AnyTracer>,
                 Traced<Shadow<Form::lean>, AnyTracer>, Traced<Intersect<Form::full>, AnyTracer>,
                 Traced<Shadow<Form::full>, AnyTracer>, Generate<Form::lean, Sources>...,
                 Generate<Form::full, Sources>..., StartExtras<Sources>..., GenerateGathering, TakeRays,
                 FindSurfaces<Form::lean>, FindSurfaces<Form::full>, Shade<Form::lean>, Shade<Form::full>,
                 Illuminate<Form::lean>, Illuminate<Form::full>, DimByFog, LightLayers, Deposit, ReflectRefract,
                 StartSurvey, FinishSurvey, ReadAaSamples, MarkEdges, JudgePixels, SplitSquares, TakeSquares, Develop>;
using AnyStage = StagesFor<GridSamples, EdgeSamples, SquareSamples>;

// Of an AnyStage or a BuildStep.
template <class Kernels>
const char* kernel_name(const Kernels& kernel) {
  return std::visit([](const auto& chosen) { return chosen.name; }, kernel);
}

}  // namespace wfrt
