// --watch: waiting for a file to be saved.
#pragma once

#include <filesystem>
#include <vector>

namespace wfrt {

// Returns once one of the files has changed since `start` and is at rest again. It polls, which also sees editors that
// save by renaming, and files on a network.
void wait_for_change(const std::vector<std::filesystem::path>& files, std::filesystem::file_time_type start);

}  // namespace wfrt
