// Reading a scene, and finding the size of its picture.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "api/engine/options.h"
#include "io/read.h"

namespace wfrt {

// read_scene and read_pov_text, followed by the options' shadow rule and by warnings of likely slips.
std::vector<RenderRequest> load_scene(const std::filesystem::path& path, ReadContext& context);
RenderRequest load_pov_text(const std::string& text, ReadContext& context, const pov::InsertHandler& inserts = {});

// Warns of options that make little sense for the scene.
void check_changes(const SceneChanges& changes, const Scene& scene, const Diagnostics& diagnostics);

// For callers that want one picture of a scene. Throws a SceneError if it asks for none.
RenderRequest last_request(std::vector<RenderRequest> requests, const std::filesystem::path& path);

struct PictureSize {
  int width, height;
};

// The size in the options, or else the scene's own, or else the default. Throws a UsageError if it is too large.
PictureSize picture_size(const ReadOptions& options, const RenderRequest& request = {});

// For ReadOptions::deadline.
std::chrono::steady_clock::time_point deadline_after(double seconds);

}  // namespace wfrt
