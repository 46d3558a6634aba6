// CS488 scenes: Lua programs that build a graph with the table `gr`.
#pragma once

#include <filesystem>
#include <vector>

#include "io/read.h"

namespace wfrt {

// One shot for each call of gr.render, or only the last with ReadOptions::one_picture.
std::vector<Shot> read_lua_scene(const std::filesystem::path& path, ReadContext& context);

}  // namespace wfrt
