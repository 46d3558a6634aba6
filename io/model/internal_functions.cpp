#include "io/model/internal_functions.h"

#include "io/model/formula.h"

namespace wfrt {

FunctionRef internal_function(int number) {
  if (number < 0 || number > 78) return nullptr;
  FormulaBuilder builder(3);
  return builder.finish(std::array{builder.noise(0, builder.parameter(0), builder.parameter(1), builder.parameter(2))});
}

}  // namespace wfrt
