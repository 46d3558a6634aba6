#include "tools/study/setup.h"

#include "tools/job/values.h"

namespace wfrt {

std::string Setup::name() const { return std::string(name_of(backend)) + "+" + name_of(accel); }

RenderOptions Setup::applied_to(RenderOptions options) const {
  options.accel = accel;
  options.threads = threads;
  return options;
}

Setup make_setup(BackendKind backend, std::optional<Accel> accel, int threads) {
  if (backend == BackendKind::automatic) throw UsageError("name the backend: cpu, cuda or cuda-sim");
  const Setup setup{backend, accel.value_or(backend == BackendKind::cpu ? Accel::bvh : Accel::octree), threads};
  check_accel(setup.backend, setup.accel);
  return setup;
}

Setup parse_setup(std::string_view text) {
  const std::size_t plus = text.find('+');
  const auto accel = plus == std::string_view::npos ? std::optional<Accel>() : parse_accel(text.substr(plus + 1));
  return make_setup(parse_backend(text.substr(0, plus)), accel, 0);
}

}  // namespace wfrt
