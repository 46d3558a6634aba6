// The colours into which dispersion splits white light.
#pragma once

#include "core/math/colour.h"
#include "core/math/fast_math.h"

namespace wfrt::inline WFRT_TARGET {

// The integral of the spectrum's colours up to a place in it, from red at 0 to violet at 1, plus a constant. Each
// channel is a parabola, and red has a second one for violet. They are fitted to pictures from POV-Ray, to 1e-3.
WFRT_INLINE Float3 spectrum_up_to(Float place) {
  return {0.9603F * smooth_step(-0.0223F, 0.4573F, place) + 0.0405F * smooth_step(0.8238F, 1.0186F, place),
          smooth_step(0.1581F, 0.6787F, place), smooth_step(0.4632F, 1.0214F, place)};
}

}  // namespace wfrt::inline WFRT_TARGET
