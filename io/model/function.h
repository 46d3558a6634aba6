// A compiled user function, apart from any scene. Calls of other functions are already inlined.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/function/function.h"
#include "io/error.h"

namespace wfrt {

struct Scene;

// The pigment of `function { pigment {...} }`, or the pattern of `function { pattern {...} }`.
struct FunctionTexture {
  std::function<Index(Scene&)> add;  // puts it into the scene's tables
  int function_depth = 0;            // the levels of functions and pigment_patterns below it; 0 for none
  Lack lack;
};

struct Formula;

struct Function {
  int parameters = 3;
  int results = 1;  // 3 for a transform or a spline, 5 for a pigment
  int depth = 1;    // one more than the function_depth of its textures; at most max_function_depth
  Lack lack;        // for the models that use the function to carry along
  bool uses_noise = false;
  std::uint64_t serial = 0;  // differs between functions
  std::vector<Instruction> code;
  std::vector<std::function<Index(Scene&)>> resources;
  std::shared_ptr<const Formula> formula;  // for callers to inline
};
using FunctionRef = std::shared_ptr<const Function>;

// The index for function_at. A function that the scene holds already is not added again.
Index add_function(Scene& scene, const Function& function);

// Evaluates one function on the host, in a scene of its own: for height fields, parametric shapes and the reader.
// It may be called from several threads at once.
class FunctionEvaluator {
 public:
  explicit FunctionEvaluator(const Function& function, int noise_generator = 2);

  double operator()(Vec3d point) const;
  // Takes one argument for each parameter and writes all results.
  void call(const double* arguments, double* results) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace wfrt
