// Mesh files: .m, OBJ, PLY and STL.
#pragma once

#include <filesystem>

#include "io/base/read_context.h"
#include "io/mesh/mesh_assembler.h"

namespace wfrt {

// By the extension, in any letter case.
bool is_mesh_file(const std::filesystem::path& path);

// `where` is the statement that names the file. With `colours`, the file's materials and colours become the textures
// of its triangles; ask for them when the scene gives the mesh no pigment. Plain colours keep the finish of `base`.
// With `points` too, a PLY or OBJ file without faces gives its points.
LocatedMesh read_mesh(const std::filesystem::path& path, const SourceLocation& where, bool colours,
                      ReadContext& context, const TextureModel& base = {}, bool points = false);

// A scene that frames and lights the mesh.
Scene read_mesh_scene(const std::filesystem::path& path, ReadContext& context);

}  // namespace wfrt
