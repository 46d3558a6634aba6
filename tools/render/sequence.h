// Frames that do not come from the clock: a turntable's, and those of several scene files.
#pragma once

#include "tools/job/job.h"

namespace wfrt {

// Counts the scenes as frames. Throws a UsageError for options that do not go together, and a SceneError for a scene
// that is missing, so that no long run ends at it.
void settle_sequence(Job& job, Messages& messages);

}  // namespace wfrt
