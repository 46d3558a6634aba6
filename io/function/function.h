// A compiled user function, apart from any scene. Calls of other functions are already inlined.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/scene/function_records.h"
#include "io/base/error.h"

namespace wfrt {

class TextureBuilder;
struct HostScene;

// The pigment of `function { pigment {...} }`, or the pattern of `function { pattern {...} }`.
struct FunctionTexture {
  std::function<Index(TextureBuilder&)> add;  // puts it into the scene's tables
  int function_depth = 0;                     // the levels of functions and pigment_patterns below it; 0 for none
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
  std::vector<std::function<Index(TextureBuilder&)>> resources;
  std::shared_ptr<const Formula> formula;  // for callers to inline
};
using FunctionRef = std::shared_ptr<const Function>;

// Appends the function to the builder's scene. TextureBuilder::add does so only once for each function.
Index write_function(TextureBuilder& builder, const Function& function);

// Evaluates one function on the host: for height fields, parametric shapes and the reader. It may be called from
// several threads at once.
class FunctionEvaluator {
 public:
  // In a scene of its own.
  explicit FunctionEvaluator(const Function& function);
  FunctionEvaluator(const Function& function, std::shared_ptr<HostScene> host);

  double operator()(Vec3d point) const;
  float in_single_precision(Vec3f point) const;
  // Takes one argument for each parameter and writes all results.
  void call(const double* arguments, double* results) const;

 private:
  std::shared_ptr<HostScene> host_;
  Index function_;
  int parameters_;
};

// Gives evaluators that share their images and noise, since eval_pigment makes a new function at each call.
class FunctionCache {
 public:
  FunctionEvaluator evaluator(const Function& function, int noise_generator);

 private:
  std::shared_ptr<HostScene> host_;
};

}  // namespace wfrt
