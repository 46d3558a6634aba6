#include "io/mesh/mesh_file.h"

#include <algorithm>

#include "io/mesh/formats.h"

namespace wfrt {

bool is_mesh_file(const std::filesystem::path& path) {
  const auto known = {".m", ".obj", ".ply", ".stl"};
  return std::any_of(known.begin(), known.end(), [&](const char* one) { return has_extension(path, one); });
}

LocatedMesh read_mesh(const std::filesystem::path& path, const SourceLocation& where, bool colours,
                      ReadContext& context, const TextureModel& base, bool points) {
  if (!is_mesh_file(path))
    throw SceneError(where, "the format of '" + path.string() + "' is not supported; a mesh is .m, .obj, .ply or .stl");
  context.files.push_back(path);
  SourceLocation file{path};
  if (where.line > 0) file.chain = {"read from " + where.file + ":" + std::to_string(where.line)};
  std::string bytes = read_whole_file(path, where);
  const bool binary = has_extension(path, ".stl") && is_binary_stl(bytes);
  MeshText text(std::move(bytes), file, context.diagnostics, binary);
  MeshAssembler mesh(text.messages(), !colours ? nullptr : base ? base : plain_texture({}, {}), points);
  if (has_extension(path, ".m")) read_m(text, mesh);
  if (has_extension(path, ".obj")) read_obj(text, path.parent_path(), mesh, context);
  if (has_extension(path, ".ply")) read_ply(text, path.parent_path(), mesh, context);
  if (has_extension(path, ".stl")) binary ? read_binary_stl(text, mesh) : read_text_stl(text, mesh);
  text.leave_lines();
  LocatedMesh located = mesh.finish();
  if (located.model.faces.empty() && located.points.positions.empty()) text.fail("the file holds no faces");
  return located;
}

}  // namespace wfrt
