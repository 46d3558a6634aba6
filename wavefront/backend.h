// What a backend is asked and what it answers.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/scene/picture.h"
#include "core/scene/scene.h"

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

  // In place of the scene's own. The origin, the shadow rule and the photons must stay as they are.
  std::optional<Settings> settings;
  std::optional<Span<Light>> lights;
  // Only these of each pixel's samples are traced and averaged, which lets a preview refine in steps. It turns off
  // anti-aliasing and the early end of focal blur.
  std::optional<Range> sample_range;
  const std::atomic<bool>* cancel = nullptr;  // once true, it ends the render with RenderCancelled
};

// The scene with the options' settings and lights.
inline SceneView as_asked(SceneView scene, const RenderOptions& options) {
  if (options.settings) scene.settings = *options.settings;
  if (options.lights) scene.lights = *options.lights;
  return scene;
}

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

// The scene passes a limit that shows only while it is traced.
class RenderLimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class RenderCancelled : public std::runtime_error {
 public:
  RenderCancelled() : std::runtime_error("the render was cancelled") {}
};

// A scene that is on its device and has its accelerator. It renders one picture at a time.
class PreparedScene {
 public:
  virtual ~PreparedScene() = default;
  // The accelerator is the one that it was prepared with. Only the first render's statistics count the time of
  // preparing. An exception from the sink stops the render and passes through.
  virtual RenderStats render(const RenderOptions& options, PixelSink& sink) = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;
  // The scene must outlive the result. The options name the accelerator, and tell how much care its build is worth.
  virtual std::unique_ptr<PreparedScene> prepare(const Scene& scene, const RenderOptions& options) = 0;

  RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink) {
    return prepare(scene, options)->render(options, sink);
  }
};

}  // namespace wfrt
