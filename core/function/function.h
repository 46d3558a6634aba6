// User functions as bytecode. The reader and the stages run the same programs.
#pragma once

#include "core/tables.h"
#include "core/vector.h"

namespace wfrt {

struct SceneView;

template <template <class> class Array>
struct FunctionTables {
  Array<double> constants;

  static auto arrays(auto& t) { return std::tie(t.constants); }
};

// The value of a function of x, y and z.
WFRT_OUTLINE double function_at(const SceneView& scene, Index function, Vec3d point);

}  // namespace wfrt
