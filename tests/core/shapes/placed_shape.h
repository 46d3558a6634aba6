#pragma once

#include <string>
#include <vector>

#include "core/intersect/solid.h"
#include "core/shapes/shape.h"
#include "io/read.h"

namespace wfrt {

// One shape, read from its statement, and asked about in the file's coordinates.
class PlacedShape {
 public:
  struct Crossing {
    double t;
    Vec3d point, normal, face;  // the normals have unit length
    Vec2d uv;
    Index part;
  };

  // Within an intersection even a plain sphere stays a shape.
  explicit PlacedShape(const std::string& statement, const std::filesystem::path& name = "shape.pov")
      : scene_(read("intersection {" + statement + " sphere { 0, 1000 } }", name)) {
    Index leaf = 0;
    while (scene_.geometry.csg_nodes.at(leaf).op != CsgOp::leaf) ++leaf;
    solid_ = scene_.geometry.solids.at(scene_.geometry.csg_nodes[leaf].solid);
    // This copy is in no tree, and takes rays in the shape's space.
    bare_solid_ = append(scene_.geometry.solids, {.shape = solid_.shape, .bounds = Bounds3f::everything()});
    view_ = scene_.view();
    to_shape_ = translation(-scene_.settings.origin).then(solid_.to_shape);
  }

  static Scene read(const std::string& text, const std::filesystem::path& name = "shape.pov") {
    ReadContext context;
    return read_pov_text("#version 3.7; global_settings { assumed_gamma 1 }\n" + text, name, context);
  }

  std::vector<Crossing> crossings(Vec3d origin, Vec3d direction, double reach = 100) const {
    std::vector<Crossing> all;
    ShapeRay ray{to_shape_.point(origin), to_shape_.vector(direction), 0, reach};
    for (SolidQuery hit; all.size() < 1000; ray.t_min = hit.t, hit = {}) {
      intersect_solid(view_, bare_solid_, ray, true, hit);
      if (!hit.found) break;
      const ShapeNormals normals = solid_normals(view_, solid_, ray.at(hit.t), hit.part, true);
      all.push_back({hit.t, origin + direction * hit.t, normalize(to_shape_.transposed(normals.shading)),
                     normalize(to_shape_.transposed(normals.geometric)),
                     shape_uv(view_, solid_.shape, ray.at(hit.t), hit.part), hit.part});
    }
    return all;
  }
  bool contains(Vec3d point) const { return shape_contains(view_, solid_.shape, to_shape_.point(point), true); }
  std::vector<TextureShare> textures(Vec3d point) const {
    const TextureShares shares = blob_textures(view_, solid_.shape, to_shape_.point(point), 0);
    return {shares.items, shares.items + shares.count};
  }
  Bounds3d bounds() const { return transformed(widen(solid_.bounds), translation(scene_.settings.origin)); }
  const Scene& scene() const { return scene_; }

 private:
  Scene scene_;
  SceneView view_;
  Solid solid_;
  Index bare_solid_;
  Affine3d to_shape_;
};

}  // namespace wfrt
