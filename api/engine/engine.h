// Choosing a backend, and keeping it from one picture to the next.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "api/engine/options.h"

namespace wfrt {

// Gives the CPU's for `automatic`. `gpu` wraps around the count of GPUs. Throws a BackendError.
std::unique_ptr<Backend> make_backend(BackendKind kind, int gpu = 0);

// Whether the pictures would keep this many cores busy for longer than it takes to start a GPU that has this
// ratio of rates.
bool gpu_pays(const Scene& scene, const RenderOptions& options, std::size_t pictures, int cores,
              int fp32_to_fp64_ratio = 2);

// The cores that this process may run on.
int usable_cores();

struct EngineOptions {
  BackendKind backend = BackendKind::automatic;
  std::size_t pictures = 1;  // how many will be rendered, which tells `automatic` whether a GPU pays
  int gpu = 0;
  std::function<void(const std::string&)> warn = [](const std::string&) {};
};

class Engine {
 public:
  // Starts a backend that the options name. Throws a BackendError.
  explicit Engine(EngineOptions options);

  // Starts a GPU now if pictures of this kind pay for it in any scene, so that it gets ready while the scene is read.
  void anticipate(const RenderOptions& options) { consider_gpu({}, options); }

  RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink);
  // Fills `prepared` if it is null, so that later calls with the same scene and accelerator build nothing. It must be
  // destroyed before the scene and the engine.
  RenderStats render(const Scene& scene, std::unique_ptr<PreparedScene>& prepared, const RenderOptions& options,
                     PixelSink& sink);

 private:
  void consider_gpu(const Scene& scene, const RenderOptions& options);

  EngineOptions options_;
  std::unique_ptr<Backend> backend_;
  bool undecided_;         // `automatic` may still take a GPU
  bool on_trial_ = false;  // `automatic` took a GPU, which has not delivered a pixel yet
};

}  // namespace wfrt
