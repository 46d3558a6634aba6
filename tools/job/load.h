// From a Job to what a backend needs: the scene as the options change it, and its RenderOptions.
#pragma once

#include <filesystem>
#include <vector>

#include "api/engine/director.h"
#include "api/engine/load_scene.h"
#include "tools/job/job_files.h"

namespace wfrt {

// For the job's first frame. Warnings and #debug go to `messages`, which must outlive the context.
ReadContext read_context(const Job& job, Messages& messages);

// Reads the file under the job's time limit, and applies the job's changes to each request. What it reads and writes is
// noted in `files`.
std::vector<RenderRequest> load_requests(const Job& job, const std::filesystem::path& scene, ReadContext& context,
                                         JobFiles& files);
// The last request of the first frame, for subcommands that want one picture of each scene.
RenderRequest load_request(const Job& job, const std::filesystem::path& scene, Messages& messages, JobFiles& files);

// Throws a UsageError if the picture is too large or its crop is empty.
RenderOptions render_options(const Job& job, const RenderRequest& request);

}  // namespace wfrt
