// +C: which frames are left, and how they get the state that earlier frames pass on in files.
#pragma once

#include <set>
#include <vector>

#include "tools/job/job_files.h"

namespace wfrt {

struct FramePlan {
  std::vector<int> frames;  // to read, in order
  std::set<int> replayed;   // those of them that are finished, and are read only for the files that they write
  bool resumes = false;     // some pictures are finished
};

// The files of an interrupted run hold the state of a later frame than its last picture. So a scene that may write
// files is read from its first frame again. Throws a UsageError if the options leave no frame.
FramePlan plan_frames(const Job& job, Messages& messages);

// Makes the read of a resumed job fail before it builds on what the interrupted run has left in a file.
void refuse_stale_state(const FramePlan& plan, const JobFiles& files, ReadContext& context);

}  // namespace wfrt
