// A scene as the stages read it: arrays of plain records, the same bytes on host and device.
//
// Scene space is the file's space moved so that `Settings::origin`, a point near the camera, is at zero. Single
// precision then holds best where the picture shows most.
#pragma once

#include "core/scene/atmosphere.h"
#include "core/scene/camera.h"
#include "core/scene/function_records.h"
#include "core/scene/geometry.h"
#include "core/scene/light.h"
#include "core/scene/look.h"
#include "core/scene/material.h"
#include "core/scene/medium.h"
#include "core/scene/photons.h"

namespace wfrt {

enum class ShadowRule : std::uint8_t {
  opaque,    // any surface blocks the light
  filtered,  // each surface multiplies it by what it lets pass
  darkest,   // the least transparent surface decides alone
};

enum class RefractionRule : std::uint8_t {
  interiors,  // POV-Ray: by the list of interiors that the ray is in; unbent rays use no depth
  normals,    // the courses: the normal tells entering from leaving, and the other side is always air
};

// How a colour v becomes a file's level: v itself, or sRGB(v ^ gamma).
struct OutputCurve {
  bool srgb = true;
  float gamma = 1;
};

struct Radiosity {
  bool enabled = false;
  int count = 35;
  int recursion_limit = 2;
  float error_bound = 1.8F;
  float minimum_reuse = 0.015F;
  float brightness = 1;
  float grey_threshold = 0;
  float max_sample = -1;  // negative for no limit
  bool use_bumps = false;
  bool use_fog = false;  // and media
};

struct Subsurface {
  bool enabled = false;
  int diffusion_samples = 50, single_samples = 50;
  float mm_per_unit = 10;
};

// What differs between scene languages is data here, so the stages never ask where a scene came from.
struct Settings {
  Vec3d origin;
  double scale = 1;  // a point p of the file is at p * scale - origin
  Camera camera;
  Sky sky;
  Radiosity radiosity;
  Subsurface subsurface;
  PhotonSettings photons;
  Index atmosphere = no_index;  // the interior whose media fill the scene
  OutputCurve output;
  Rgb ambient_light = white();
  Rgb irid_wavelength{0.70F, 0.52F, 0.48F};
  int max_trace_level = 5;
  float adc_bailout = 1.0F / 255;
  float surface_offset = 0;  // new rays start at least this far off a surface, along its normal
  ShadowRule shadows = ShadowRule::filtered;
  RefractionRule refraction = RefractionRule::interiors;
  bool before_3_7 = false;  // POV-Ray's older rules for opacity, skies and ambient light under radiosity
  int noise_generator = 2;
  int number_of_waves = 10;
  Look look;
  Staging staging;

  template <class Point>
  WFRT_INLINE Point in_file(const Point& point) const {
    return (point + origin) * (1 / scale);
  }
};

template <template <class> class Array>
struct SceneTables {
  GeometryTables<Array> geometry;
  ShapeTables<Array> shapes;
  TextureTables<Array> texturing;
  FunctionTables<Array> functions;
  Array<Material> materials;
  Array<Affine3d> frames;
  Array<Interior> interiors;
  Array<Index> camera_interiors;  // of the objects that hold the camera
  Array<Light> lights;
  Array<Fog> fogs;
  Array<Rainbow> rainbows;
  Array<Index> sky_pigments;  // the topmost first
  Array<Medium> media;
  Array<Index> densities;  // pigments
  Array<PhotonTarget> photon_targets;
  Array<CameraMesh> camera_meshes;
  Array<CameraFace> camera_faces;

  static auto arrays(auto& t) {
    return std::tuple_cat(
        GeometryTables<Array>::arrays(t.geometry), ShapeTables<Array>::arrays(t.shapes),
        TextureTables<Array>::arrays(t.texturing), FunctionTables<Array>::arrays(t.functions),
        std::tie(t.materials, t.frames, t.interiors, t.camera_interiors, t.lights, t.fogs, t.rainbows, t.sky_pigments,
                 t.media, t.densities, t.photon_targets, t.camera_meshes, t.camera_faces));
  }
};

struct RoundedSolid;

struct SceneView : SceneTables<Span> {
  Settings settings;
  Span<RoundedSolid> rounded_solids{};  // a GPU's, for core/intersect/solid_filter.h
};

// Whether the material's colour alone decides what light it lets pass, unless its primitive has textured parts.
WFRT_HD inline bool is_uniform_filter(const SceneView& scene, const Material& material) {
  return material.texture != no_index && scene.texturing.textures[material.texture].plain() &&
         material.interior_texture == no_index && (material.flags & cutaway_textures) == 0 &&
         scene.interiors[material.interior].caustics == 0;
}

struct Scene : SceneTables<Vector> {
  Settings settings;

  // Holds until a table grows.
  SceneView view() const { return {view_of<SceneTables>(*this), settings}; }
};

}  // namespace wfrt
