// wfrt render: all the pictures of a job, by one process or a cluster.
#pragma once

#include "tools/cluster.h"
#include "tools/frame_reader.h"
#include "tools/job.h"

namespace wfrt {

// `cluster` may be null. `touched` is filled even if the job fails.
void render_job(const Job& job, Messages& messages, Cluster* cluster, TouchedFiles& touched);

}  // namespace wfrt
