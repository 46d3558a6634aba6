// glTF 2.0 files: .gltf and .glb.
#pragma once

#include "io/base/read_context.h"

namespace wfrt {

// By the extension, in any letter case.
bool is_gltf_file(const std::filesystem::path& path);

// The file's default scene in the studio, seen through its first camera if it has one.
Scene read_gltf_scene(const std::filesystem::path& path, ReadContext& context);

}  // namespace wfrt
