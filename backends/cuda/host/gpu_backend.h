#pragma once

#include <memory>

#include "wavefront/backend.h"

namespace wfrt {

class Gpu;

// Uploads the scene, builds its accelerator and traces the picture in batches.
std::unique_ptr<Backend> make_gpu_backend(std::shared_ptr<Gpu> gpu);

}  // namespace wfrt
