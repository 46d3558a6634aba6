#pragma once

#include "wavefront/accel/any_tracer.h"
#include "wavefront/integrator/any_stage.h"

namespace wfrt {

// What all launches of a render share.
struct KernelContext {
  SceneView scene;
  AnyTracer tracer;
  Features features;  // that the kernels need
};

// The items of a stage that one launch runs.
struct ItemRange {
  Index first = 0, end = 0;
};

// Of an AnyStage or a BuildStep.
template <class Kernels>
const char* kernel_name(const Kernels& kernel) {
  return std::visit([](const auto& chosen) { return chosen.name; }, kernel);
}

}  // namespace wfrt
