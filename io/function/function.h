// A compiled user function, apart from any scene. Calls of other functions are already inlined.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/scene/function_records.h"
#include "io/base/error.h"

namespace wfrt {

class TextureBuilder;

// The pigment of `function { pigment {...} }`, or the pattern of `function { pattern {...} }`.
struct FunctionTexture {
  std::function<Index(TextureBuilder&)> add;  // puts it into the scene's tables
  int function_depth = 0;                     // the levels of functions and pigment_patterns below it; 0 for none
  UnsupportedFeaturePtr unsupported;
};

struct Formula;

struct Function {
  int parameters = 3;
  int results = 1;                    // 3 for a transform or a spline, 5 for a pigment
  int depth = 1;                      // one more than the function_depth of its textures; at most max_function_depth
  UnsupportedFeaturePtr unsupported;  // for the models that use the function to carry along
  bool uses_noise = false;
  std::uint64_t serial = 0;  // differs between functions
  std::vector<Instruction> code;
  std::vector<std::function<Index(TextureBuilder&)>> resources;
  std::shared_ptr<const Formula> formula;  // for callers to inline
};
using FunctionRef = std::shared_ptr<const Function>;

}  // namespace wfrt
