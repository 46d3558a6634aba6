#include "io/flatten/function_evaluator.h"

#include <algorithm>

#include "core/function/bytecode_vm.h"
#include "core/texture/patterns/noise_tables.h"
#include "io/flatten/host_scene.h"

namespace wfrt {

Index write_function(TextureBuilder& builder, const Function& function) {
  FunctionTables<Vector>& tables = builder.scene().functions;
  if (function.uses_noise) add_noise_tables(builder.scene());
  // A resource may add functions of its own, so none of this one's records is begun before all are there.
  std::vector<Index> resources;
  resources.reserve(function.resources.size());
  for (const auto& add : function.resources) resources.push_back(add(builder));
  const FunctionProgram program{static_cast<Index>(tables.code.size()), static_cast<Index>(tables.resources.size()),
                                function.serial};
  tables.code.insert(tables.code.end(), function.code.begin(), function.code.end());
  tables.resources.insert(tables.resources.end(), resources.begin(), resources.end());
  return append(tables.programs, program);
}

FunctionEvaluator::FunctionEvaluator(const Function& function)
    : FunctionEvaluator(function, std::make_shared<HostScene>()) {}

FunctionEvaluator::FunctionEvaluator(const Function& function, std::shared_ptr<HostScene> host)
    : host_(std::move(host)), function_(host_->textures.add(function)), parameters_(function.parameters) {
  if (function_ >= host_->view.functions.programs.size()) host_->view = host_->scene.view();
}

double FunctionEvaluator::operator()(Vec3d point) const { return function_at(host_->view, function_, point, true); }

float FunctionEvaluator::in_single_precision(Vec3f point) const {
  return function_at(host_->view, function_, point, true);
}

void FunctionEvaluator::call(const double* arguments, double* results) const {
  std::array<double, function_registers> registers;
  std::copy_n(arguments, parameters_, registers.begin());
  results[0] =
      run_function<max_function_depth - 1>(host_->view, function_, RegisterFile(registers.data()), results, true);
}

FunctionEvaluator FunctionCache::evaluator(const Function& function, int noise_generator) {
  // Most functions are dead by then. Starting anew waits until they take about as much room as the images to copy
  // again.
  const auto is_full = [](const Scene& scene) {
    constexpr std::size_t least_kept = 1024, bytes_a_function = 1024;
    const std::size_t image_bytes = scene.texturing.image_bytes.size() + scene.texturing.reals.size() * sizeof(float);
    return scene.functions.programs.size() > least_kept + image_bytes / bytes_a_function;
  };
  if (!host_ || host_->scene.settings.noise_generator != noise_generator || is_full(host_->scene))
    host_ = std::make_shared<HostScene>(noise_generator);
  return {function, host_};
}

}  // namespace wfrt
