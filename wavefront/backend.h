// What a backend is asked and what it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/picture.h"
#include "core/scene.h"

namespace wfrt {

enum class Accel { bvh, octree, grid, none };

struct AntiAliasing {
  float threshold = 0.3F;
  int method = 1;      // POV-Ray's +AM
  int depth = 3;       // +R
  float jitter = 1;    // +J; 0 for none
  float gamma = 2.5F;  // under which samples are compared
};

struct RenderOptions {
  int width = 800;
  int height = 600;
  std::optional<Rect> region;  // only these pixels are traced and delivered; they equal the whole picture's
  int samples = 1;             // N x N rays a pixel
  std::optional<AntiAliasing> anti_aliasing;
  bool alpha = false;
  int quality = 9;             // POV-Ray's +Q
  std::optional<Accel> accel;  // by default the backend's fastest
  int threads = 0;             // 0 for all cores
  Index queue_size = 0;        // rays in a wave; 0 lets the backend choose
  bool time_stages = false;
};

struct RayCounts {
  std::uint64_t camera = 0, shadow = 0, reflected = 0, refracted = 0, gathering = 0;

  std::uint64_t total() const { return camera + shadow + reflected + refracted + gathering; }
};

struct StageStats {
  std::string name;
  std::uint64_t items = 0;
  double seconds = 0;  // summed over threads; 0 without RenderOptions::time_stages
};

struct RenderStats {
  std::string backend;
  Accel accel = Accel::bvh;
  int threads = 1;
  RayCounts rays;
  std::vector<StageStats> stages;
  double transfer_seconds = 0;
  double build_seconds = 0;
  double trace_seconds = 0;
  std::size_t device_bytes = 0;  // at the peak
};

// The backend cannot run here, or its device failed.
class BackendError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Backend {
 public:
  virtual ~Backend() = default;
  // An exception from the sink stops the render and passes through.
  virtual RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink) = 0;
};

}  // namespace wfrt
