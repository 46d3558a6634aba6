// CS488 scenes: Lua programs that build a graph with the table `gr`.
#pragma once

#include <filesystem>
#include <vector>

#include "io/base/read_context.h"

namespace wfrt {

// One request for each call of gr.render, or only the last with ReadOptions::one_picture.
std::vector<RenderRequest> read_lua_scene(const std::filesystem::path& path, ReadContext& context);

}  // namespace wfrt
