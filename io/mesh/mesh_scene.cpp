// The scene for a mesh file that is rendered alone.
#include "io/base/files.h"
#include "io/flatten/scene_assembler.h"
#include "io/flatten/studio.h"
#include "io/mesh/mesh_file.h"

namespace wfrt {

Scene read_mesh_scene(const std::filesystem::path& path, ReadContext& context) {
  const TextureModel clay = plain_texture({studio_clay}, studio_finish());
  LocatedMesh located = read_mesh(path, {}, true, context, clay, true);
  const SharedMesh mesh = make_mesh(std::move(located.model));
  if (mesh->faces.empty() && located.points.positions.empty())
    throw SceneError({path}, "no face of the mesh has any area");

  SceneAssembler builder(context.diagnostics);
  Settings& settings = builder.scene().settings;
  use_studio(settings, has_extension(path, ".stl") ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0});  // in CAD, z is up
  settings.output.srgb = false;  // the colours in mesh files are meant for the screen
  // The older rule for skies shows the background's colour, unless the picture has alpha.
  settings.before_3_7 = true;

  Object object{mesh};
  object.apply(translation(located.origin));
  object.set_texture(clay);
  if (!mesh->faces.empty()) builder.add(std::move(object));
  builder.add(as_spheres(std::move(located.points), context.options.point_radius));
  return builder.finish();
}

}  // namespace wfrt
