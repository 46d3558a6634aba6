#include "io/lua/render_call.h"

#include "io/flatten/scene_assembler.h"
#include "io/image/picture_writer.h"

namespace wfrt {
namespace {

Camera lua_camera(const RenderCall& call, double aspect) {
  const Vec3d forward = normalize(call.view == Vec3d{} ? -call.eye : call.view);
  const Vec3d side = cross(forward, normalize(call.up));
  if (length(side) < 1e-12) throw SceneError(call.where, "gr.render: view and up must be two different directions");
  if (call.fov <= 0 || call.fov >= 180)
    throw SceneError(call.where, "gr.render: fov must be between 0 and 180 degrees");
  const Vec3d right = normalize(side);
  const double height = 2 * std::tan(radians(call.fov) / 2);
  return {.location = call.eye,
          .direction = narrow(forward),
          .right = narrow(right * (height * aspect)),
          .up = narrow(cross(right, forward) * height)};
}

// A scene names only pictures, and only in the folders where it may write.
std::filesystem::path allowed_output(const RenderCall& call, const std::filesystem::path& scene_file,
                                     ReadContext& context) {
  std::filesystem::path output = call.output;
  if (!picture_format_of(output)) output += output.has_filename() ? ".png" : scene_file.stem().string() + ".png";
  if (context.options.access.may_write(output)) return output;
  if (!context.options.access.may_write(output.filename()))
    throw SceneError(
        call.where, "gr.render: '" + call.output + "' is hidden, or leads outside the folders where a scene may write");
  context.diagnostics.warn(
      call.where, "a scene may not write in hidden folders, or outside its own and the working one; its picture is '" +
                      output.filename().string() + "'");
  return output.filename();
}

}  // namespace

RenderRequest make_request(const RenderCall& call, const std::filesystem::path& scene_file, ReadContext& context) {
  const int width = context.options.width.value_or(call.width), height = context.options.height.value_or(call.height);
  SceneAssembler builder(context.diagnostics);
  Settings& settings = builder.scene().settings;
  settings.camera = lua_camera(call, static_cast<double>(width) / height);
  settings.staging.sky = narrow(call.up);
  settings.ambient_light = call.ambient;
  settings.output.srgb = false;
  settings.max_trace_level = 6;
  settings.adc_bailout = 0;
  settings.refraction = RefractionRule::normals;
  for (const Light& light : call.lights) builder.add(light);
  if (call.root) builder.add(*call.root, [&] { return call.where; });
  return {builder.finish(), allowed_output(call, scene_file, context), width, height};
}

}  // namespace wfrt
