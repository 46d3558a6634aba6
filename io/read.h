// Reading a scene file of any kind.
#pragma once

#include "io/base/read_context.h"
#include "io/pov/scene_reader.h"

namespace wfrt {

// Picks the reader by the extension, in any letter case. The path "-" is a .pov scene on standard input.
std::vector<RenderRequest> read_scene(const std::filesystem::path& path, ReadContext& context);
// `name` stands for the text in messages, and its folder is where relative names are sought.
Scene read_pov_text(const std::string& text, const std::filesystem::path& name, ReadContext& context,
                    const pov::InsertHandler& inserts = {});

}  // namespace wfrt
