// The typed options that the command and the public library share, with their limits and checks.
#pragma once

#include <optional>
#include <stdexcept>
#include <string_view>

#include "wavefront/backend.h"

namespace wfrt {

// A bad option or argument: exit status 2.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// The values that an option may take, both ends included.
template <class Number>
struct Limits {
  Number low, high;

  bool admit(Number value) const { return value >= low && value <= high; }  // false for a NaN
};

inline constexpr int max_picture_side = 65535;
inline constexpr long max_picture_area = 1L << 30;
inline constexpr int max_threads = 4096;
inline constexpr double max_magnitude = 1e30;  // leaves room for sums in single precision

inline constexpr Limits<int> picture_side_limits{1, max_picture_side};
inline constexpr Limits<int> samples_limits{1, 64};
inline constexpr Limits<int> depth_limits{1, 256};
inline constexpr Limits<double> time_limits{0.001, 1e8};
inline constexpr Limits<double> any_finite{-max_magnitude, max_magnitude};
inline constexpr Limits<double> non_negative{0, max_magnitude};
inline constexpr Limits<double> above_zero{1 / max_magnitude, max_magnitude};

enum class BackendKind { automatic, cpu, cuda, cuda_sim };

// The options that change a scene after it is read.
struct SceneChanges {
  std::optional<int> depth;
  std::optional<ShadowRule> shadows;
  float soft_shadows = 0;  // the side of each light's cube
  std::optional<float> aperture, focus;
  bool gi = false;
};

// Whether a scene can declare this name.
bool is_identifier(std::string_view name);

bool supports(BackendKind backend, Accel accel);

// These throw a UsageError.
void check_accel(BackendKind backend, std::optional<Accel> accel);
void check_picture_size(int width, int height);

}  // namespace wfrt
