// Choosing a backend, and keeping it from one picture to the next.
#pragma once

#include <functional>
#include <memory>

#include "tools/job/job.h"

namespace wfrt {

// `kind` is not automatic. `gpu` wraps around the count of GPUs. Throws a BackendError.
std::unique_ptr<Backend> make_backend(BackendKind kind, int gpu = 0);

// Whether the pictures would keep this many cores busy for longer than it takes to start a GPU.
bool gpu_pays(const Scene& scene, const RenderOptions& options, std::size_t pictures, int cores);

// Throws a UsageError if the job's backend lacks its accelerator.
void check_accel(const Job& job);

// The cores that this process may run on.
int usable_cores();

class Engine {
 public:
  // Starts the backend now if the job settles which one it is, so that it gets ready while the scene is read.
  // Throws a BackendError.
  Engine(const Job& job, std::size_t pictures, int gpu, std::function<void(const std::string&)> warn);

  RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink);

 private:
  void consider_gpu(const Scene& scene, const RenderOptions& options);

  std::size_t pictures_;
  int gpu_;
  std::function<void(const std::string&)> warn_;
  std::unique_ptr<Backend> backend_;
  bool undecided_;         // `auto` may still take a GPU
  bool on_trial_ = false;  // `auto` took a GPU, which has not delivered a pixel yet
};

}  // namespace wfrt
