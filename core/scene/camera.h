#pragma once

#include "core/math/transform.h"

namespace wfrt {

enum class Projection : std::uint8_t {
  perspective,
  orthographic,
  fisheye,
  ultra_wide_angle,
  omnimax,
  panoramic,
  spherical,
  cylinder_1,
  cylinder_2,
  cylinder_3,
  cylinder_4,
  mesh,
};

// How a mesh camera finds a pixel's face, with the numbers of POV-Ray's distributions.
enum class FaceDistribution : std::uint8_t {
  mesh_per_ray,  // each of a pixel's rays has a mesh of its own
  joined,        // the meshes' faces follow each other
  side_by_side,  // each mesh has a strip of the picture
  by_uv,
};

// A camera whose rays leave the faces of meshes.
struct MeshCamera {
  FaceDistribution distribution = FaceDistribution::mesh_per_ray;
  bool reversed = false;  // rays go against the normals
  Index rays = 1;         // for each pixel
  float lift = 0;         // of their origins, along the normals
  float reach = 0;        // 0 for no limit
};

struct CameraFace {
  Vec3f corners[3], normals[3];
  Vec2f uvs[3];
};

struct CameraMesh {
  Range faces;
  Affine3d to_file;  // to the file's coordinates
};

// A perspective ray runs along direction + u right + v up, with u and v from -1/2 to 1/2.
struct Camera {
  Projection projection = Projection::perspective;
  Vec3d location;
  Vec3f direction{0, 0, 1};
  Vec3f right{1.33F, 0, 0};
  Vec3f up{0, 1, 0};
  float angle = 90;  // degrees, for the projections that are not flat
  float vertical_angle = 180;
  Index normal = no_index;  // a normal pattern that bends the rays

  float lens_radius = 0;  // a quarter of POV-Ray's aperture; 0 for a pinhole
  float focus_distance = 1;
  int blur_samples = 0;  // the most for a pixel
  int least_blur_samples = 0;
  float blur_confidence = 0.9F;  // sampling stops once a pixel's variance is below blur_variance with this probability
  float blur_variance = 1.0F / 128;
  Index bokeh = no_index;  // a pigment whose brightness over the unit square shapes the lens
  MeshCamera mesh;

  WFRT_HD bool blurred() const { return lens_radius != 0 && blur_samples > 0; }
  // Whether FlatCamera serves it.
  WFRT_HD bool flat() const {
    return (projection == Projection::perspective || projection == Projection::orthographic) && normal == no_index &&
           bokeh == no_index;
  }
};

}  // namespace wfrt
