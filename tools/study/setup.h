#pragma once

#include <string>
#include <string_view>

#include "api/engine/options.h"

namespace wfrt {

// One way to trace a picture.
struct Setup {
  BackendKind backend = BackendKind::cpu;
  Accel accel = Accel::bvh;
  int threads = 0;  // of the CPU backend; 0 for all cores

  // Such as "cpu+bvh".
  std::string name() const;
  RenderOptions applied_to(RenderOptions options) const;
  bool operator==(const Setup&) const = default;
};

// Without an accelerator, the backend's fastest. Throws a UsageError if the two do not go together.
Setup make_setup(BackendKind backend, std::optional<Accel> accel, int threads);
// From "cpu+grid" or "cuda".
Setup parse_setup(std::string_view text);

}  // namespace wfrt
