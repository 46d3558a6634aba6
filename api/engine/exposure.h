#pragma once

#include "wavefront/backend.h"

namespace wfrt {

// The Look::exposure at which a picture with radiosity is as bright, on the whole, as the one without. It renders three
// tiny pictures, and adds the seconds that they took to `stats`.
float metered_exposure(PreparedScene& scene, const RenderOptions& options, RenderStats& stats);

}  // namespace wfrt
