#include "api/engine/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/engine/names.h"

namespace wfrt {

bool is_identifier(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  return !name.empty() && is_letter(name.front()) &&
         std::all_of(name.begin(), name.end(), [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

bool supports(BackendKind backend, Accel accel) {
  return accel != Accel::bvh || backend == BackendKind::cpu || backend == BackendKind::automatic;
}

void check_accel(BackendKind backend, std::optional<Accel> accel) {
  if (accel && !supports(backend, *accel))
    throw UsageError(fmt::format("{} runs only on the CPU, not on the backend {}", name_of(*accel), name_of(backend)));
}

void check_picture_size(int width, int height) {
  if (!picture_side_limits.admit(width) || !picture_side_limits.admit(height) ||
      long{width} * height > max_picture_area)
    throw UsageError(fmt::format("a picture of {} x {} is beyond the limits of {} pixels a side and {} in all", width,
                                 height, max_picture_side, max_picture_area));
}

}  // namespace wfrt
