#pragma once

#include <memory>

#include "wavefront/backend.h"

namespace wfrt {

std::unique_ptr<Backend> make_cpu_backend();

}  // namespace wfrt
