// wfrt render: all the pictures of a job, by one process or a cluster.
#pragma once

#include "tools/cluster/cluster.h"
#include "tools/job/job_files.h"

namespace wfrt {

// `cluster` may be null.
void render_job(const Job& job, Messages& messages, Cluster* cluster, JobFiles& files);

}  // namespace wfrt
