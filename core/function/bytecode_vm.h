// The register machine that runs user functions. Real is Float or Double. core/scene/nesting.h declares function_at.
#pragma once

#include "core/function/register_file.h"
#include "core/scene/nesting.h"

namespace wfrt::inline WFRT_TARGET {

template <class Real>
WFRT_HD_NOINLINE Real apply(Unary function, Real a);
// For the opcodes up to `unary`.
template <class Real>
WFRT_HD_NOINLINE Real apply(Opcode op, int which, Real a, Real b, Real c);

// Runs a program whose parameters are in the first registers. `results` may be null for a function of one result.
template <int levels, class Real>
WFRT_HD Real run_function(const SceneView& scene, Index function, RegisterFile<Real> registers, Real* results,
                          Mask active);

}  // namespace wfrt::inline WFRT_TARGET
