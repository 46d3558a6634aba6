// The scene for a mesh file that is rendered alone.
#include "io/base/files.h"
#include "io/flatten/scene_assembler.h"
#include "io/mesh/mesh_file.h"

namespace wfrt {
namespace {

struct Viewpoint {
  Vec3d right, up, back;
};

// From the front, a little to the right and above, unless the mesh is flat and shows much more from another side.
Viewpoint viewpoint_for(const Mesh& mesh, bool z_up) {
  Vec3d back;
  double best = 0;
  for (const Vec3d way : {Vec3d{0.45, 0.35, 1}, {1, 0.35, -0.45}, {0.2, 1, 0.5}}) {
    const Vec3d candidate = normalize(z_up ? Vec3d{way.x, -way.z, way.y} : way);
    double shown = 0;
    for (const Index3 face : mesh.faces) {
      const Vec3d a = widen(mesh.vertices[face.x]), b = widen(mesh.vertices[face.y]), c = widen(mesh.vertices[face.z]);
      shown += std::abs(dot(cross(b - a, c - a), candidate));
    }
    if (shown < 2 * best) continue;
    best = shown;
    back = candidate;
  }
  const Vec3d right = normalize(cross(z_up ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0}, back));
  return {right, cross(back, right), back};
}

// The nearest camera that has every face within the middle of its picture.
Camera framing_camera(const Mesh& mesh, const Viewpoint& view, double aspect) {
  constexpr double filled = 0.86, half_angle = 0.25;  // the tangent, for the shorter side
  const Vec3d half{half_angle * max(aspect, 1.0), half_angle * max(1 / aspect, 1.0), 0};
  const Vec3d centre = mesh.bounds.centre();

  // Each side of the view is a plane, pushed out until it touches the mesh. Opposite ones meet where the camera may be.
  Bounds3d sides;
  for (const Index3 face : mesh.faces) {
    for (const Index vertex : {face.x, face.y, face.z}) {
      const Vec3d p = widen(mesh.vertices[vertex]) - centre;
      const Vec3d across{dot(p, view.right), dot(p, view.up), 0}, spread = half * (filled * dot(p, view.back));
      sides.add(Bounds3d{across - spread, across + spread});
    }
  }
  const double distance = max(sides.size().x / half.x, sides.size().y / half.y) / (2 * filled);
  const double clear_of_mesh = 0.6 * length(mesh.bounds.size());
  return {.location = centre + view.right * sides.centre().x + view.up * sides.centre().y +
                      view.back * max(distance, clear_of_mesh),
          .direction = narrow(-view.back),
          .right = narrow(view.right * (2 * half.x)),
          .up = narrow(view.up * (2 * half.y))};
}

}  // namespace

Scene read_mesh_scene(const std::filesystem::path& path, ReadContext& context) {
  const TextureModel clay = plain_texture(
      {{0.86F, 0.8F, 0.7F}}, {.diffuse = 0.9F, .gathered_diffuse = 0.9F, .specular = 0.18F, .specular_size = 40});
  LocatedMesh located = read_mesh(path, {}, true, context, clay);
  const SharedMesh mesh = make_mesh(std::move(located.model));
  if (mesh->faces.empty()) throw SceneError({path}, "no face of the mesh has any area");

  SceneAssembler builder(context.diagnostics);
  const Viewpoint view = viewpoint_for(*mesh, has_extension(path, ".stl"));  // in CAD, z is up
  Settings& settings = builder.scene().settings;
  settings.camera = framing_camera(
      *mesh, view, static_cast<double>(context.options.width.value_or(800)) / context.options.height.value_or(600));
  settings.camera.location += located.origin;
  settings.output.srgb = false;  // the colours in mesh files are meant for the screen
  // The older rule for skies shows the background's colour, unless the picture has alpha.
  settings.before_3_7 = true;
  settings.sky.background.colour = {0.15F, 0.17F, 0.21F};
  settings.ambient_light = white() * 1.8F;

  const double reach = 5 * length(mesh->bounds.size());
  const auto add_light = [&](Vec3d way, Rgb colour, bool shadowless) {
    const Vec3d offset = normalize(view.right * way.x + view.up * way.y + view.back * way.z) * reach;
    builder.add(
        Light{.position = located.origin + mesh->bounds.centre() + offset, .colour = colour, .shadowless = shadowless});
  };
  add_light({-0.6, 0.7, 1}, {0.8F, 0.78F, 0.74F}, false);
  add_light({0.7, -0.15, 1}, {0.26F, 0.28F, 0.33F}, true);
  add_light({1, 0.7, -0.5}, {0.3F, 0.32F, 0.38F}, true);

  Object object{mesh};
  object.apply(translation(located.origin));
  object.set_texture(clay);
  builder.add(std::move(object));
  return builder.finish();
}

}  // namespace wfrt
