// Puts user functions into a scene's tables, and evaluates them on the host.
#pragma once

#include <memory>

#include "io/function/function.h"

namespace wfrt {

struct HostScene;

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
