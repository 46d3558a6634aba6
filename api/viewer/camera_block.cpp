#include "api/viewer/camera_block.h"

#include <fmt/format.h>

#include <array>

#include "io/flatten/scene_space.h"

namespace wfrt {
namespace {

// In the order of Projection.
constexpr std::array projection_words{"perspective", "orthographic", "fisheye",   "ultra_wide_angle",
                                      "omnimax",     "panoramic",    "spherical", "cylinder 1",
                                      "cylinder 2",  "cylinder 3",   "cylinder 4"};

// With all the digits that it takes to read the same numbers back. Adding zero drops the sign of -0.
template <class Vector3>
std::string vector_item(const char* word, Vector3 vector) {
  return fmt::format("  {} <{}, {}, {}>\n", word, vector.x + 0, vector.y + 0, vector.z + 0);
}

std::string blur_items(const Camera& camera) {
  const std::string least = camera.least_blur_samples > 0 ? fmt::format("{}, ", camera.least_blur_samples) : "";
  return vector_item("focal_point",
                     camera.location + normalize(widen(camera.direction)) * double{camera.focus_distance}) +
         fmt::format("  aperture {} blur_samples {}{} confidence {} variance {}\n", aperture_of(camera), least,
                     camera.blur_samples, camera.blur_confidence, camera.blur_variance);
}

}  // namespace

// It gives the three axes, since `look_at` and `angle` could not tell a mirrored or a skewed camera.
std::string camera_block(const Settings& settings) {
  const Camera camera = to_file_space(settings.camera, settings);
  if (camera.projection == Projection::mesh) return "";
  std::string text = fmt::format("camera {{\n  {}\n", projection_words.at(static_cast<std::size_t>(camera.projection)));
  text += vector_item("location", camera.location) + vector_item("direction", camera.direction) +
          vector_item("right", camera.right) + vector_item("up", camera.up);
  if (camera.projection == Projection::spherical)
    text += fmt::format("  angle {} {}\n", camera.angle, camera.vertical_angle);
  else if (camera.projection != Projection::perspective && camera.projection != Projection::orthographic)
    text += fmt::format("  angle {}\n", camera.angle);
  if (camera.blurred()) text += blur_items(camera);
  if (camera.normal != no_index) text += "  // Copy the normal of the scene's camera here.\n";
  if (camera.bokeh != no_index) text += "  // Copy the bokeh of the scene's camera here.\n";
  text += "}\n";
  if (settings.look.hidden_plane != no_index)
    text += "// The view leaves out the plane behind the objects. Remove it.\n";
  return text;
}

}  // namespace wfrt
