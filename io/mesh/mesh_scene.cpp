// The scene for a mesh file that is rendered alone.
#include "io/base/files.h"
#include "io/flatten/scene_assembler.h"
#include "io/flatten/studio.h"
#include "io/mesh/mesh_file.h"

namespace wfrt {

Scene read_mesh_scene(const std::filesystem::path& path, ReadContext& context) {
  const TextureModel clay = plain_texture({{0.86F, 0.78F, 0.66F}}, studio_finish());
  LocatedMesh located = read_mesh(path, {}, true, context, clay);
  const SharedMesh mesh = make_mesh(std::move(located.model));
  if (mesh->faces.empty()) throw SceneError({path}, "no face of the mesh has any area");

  SceneAssembler builder(context.diagnostics);
  Settings& settings = builder.scene().settings;
  use_studio(settings, has_extension(path, ".stl") ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0});  // in CAD, z is up
  settings.output.srgb = false;  // the colours in mesh files are meant for the screen
  // The older rule for skies shows the background's colour, unless the picture has alpha.
  settings.before_3_7 = true;

  Object object{mesh};
  object.apply(translation(located.origin));
  object.set_texture(clay);
  builder.add(std::move(object));
  return builder.finish();
}

}  // namespace wfrt
