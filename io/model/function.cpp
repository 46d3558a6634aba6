#include "io/model/function.h"

#include <algorithm>

#include "core/function/opcode.h"
#include "core/scene.h"
#include "io/model/texture_builder.h"

namespace wfrt {

Index add_function(Scene& scene, const Function& function) {
  FunctionTables<Vector>& tables = scene.functions;
  for (auto i = static_cast<Index>(tables.programs.size()); i-- > 0;)
    if (tables.programs[i].serial == function.serial) return i;

  if (function.uses_noise) {
    Diagnostics none;
    TextureBuilder(scene, none).need_noise();
  }
  // A resource may add functions of its own, so none of this one's records is begun before all are there.
  std::vector<Index> resources;
  resources.reserve(function.resources.size());
  for (const auto& add : function.resources) resources.push_back(add(scene));
  const FunctionProgram program{static_cast<Index>(tables.code.size()), static_cast<Index>(tables.resources.size()),
                                function.serial};
  tables.code.insert(tables.code.end(), function.code.begin(), function.code.end());
  tables.resources.insert(tables.resources.end(), resources.begin(), resources.end());
  return append(tables.programs, program);
}

struct FunctionEvaluator::Tables {
  Scene scene;
  SceneView view;
  Index function = 0;
  int parameters = 0;
};

FunctionEvaluator::FunctionEvaluator(const Function& function, int noise_generator) {
  auto tables = std::make_shared<Tables>();
  tables->scene.settings.noise_generator = noise_generator;
  tables->function = add_function(tables->scene, function);
  tables->view = tables->scene.view();
  tables->parameters = function.parameters;
  tables_ = std::move(tables);
}

double FunctionEvaluator::operator()(Vec3d point) const { return function_at(tables_->view, tables_->function, point); }

void FunctionEvaluator::call(const double* arguments, double* results) const {
  std::array<double, function_registers> registers;
  std::copy_n(arguments, tables_->parameters, registers.begin());
  results[0] = run_function<max_function_depth - 1>(tables_->view, tables_->function, registers.data(), results);
}

}  // namespace wfrt
