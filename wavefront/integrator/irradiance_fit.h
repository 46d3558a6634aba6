#pragma once

#include "wavefront/stages/radiosity/irradiance_cache.h"

namespace wfrt::inline WFRT_TARGET {

// Replaces each record's irradiance and translational gradient by a linear fit to its neighbourhood. That evens out
// their noise; and without the gradient, light that changes quickly would show where the records happen to lie.
void fit_to_neighbours(std::vector<IrradianceRecord>& records);

}  // namespace wfrt::inline WFRT_TARGET
