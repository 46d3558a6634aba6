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
inline constexpr Limits<double> orbit_limits{-1e6, 1e6};
inline constexpr Limits<double> zoom_limits{1e-4, 1e4};
inline constexpr Limits<double> pan_limits{-1e6, 1e6};
inline constexpr Limits<double> any_finite{-max_magnitude, max_magnitude};
inline constexpr Limits<double> non_negative{0, max_magnitude};
inline constexpr Limits<double> above_zero{1 / max_magnitude, max_magnitude};

enum class BackendKind { automatic, cpu, cuda, cuda_sim };

// A move of the scene's own camera, made in the order of these members.
struct View {
  double azimuth = 0, elevation = 0;  // degrees about the objects' centre, to the right and upwards
  bool fit = false;
  double zoom = 1;
  double pan_x = 0, pan_y = 0;  // the objects move right and up, by these shares of the picture's height
  std::optional<double> turn;   // a turntable's angle: the lights turn too, and a fit holds for every angle
};

struct Background {
  Rgb srgb;
  bool transparent = false;
};

// The options of look and camera, which a Director carries out.
struct SceneChanges {
  std::optional<int> depth;
  std::optional<float> soft_shadows;  // the side of each light's cube
  bool auto_soft_shadows = false;
  std::optional<float> aperture, focus;
  bool auto_focus = false;
  bool gi = false;
  std::optional<bool> ao;  // by default only in the studio
  bool floor = false, outline = false;
  std::optional<Background> background;
  View view;
  std::optional<Camera> camera;  // in place of the scene's own. Like the lengths above, it is in the file's space
};

// Whether a scene can declare this name.
bool is_identifier(std::string_view name);

bool supports(BackendKind backend, Accel accel);

// These throw a UsageError.
void check_accel(BackendKind backend, std::optional<Accel> accel);
void check_picture_size(int width, int height);

}  // namespace wfrt
