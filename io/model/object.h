// Objects as readers hold them. A copy shares its geometry, textures and parts with the original.
//
//   Object ball{ShapeModel{SphereModel{centre, radius}}};
//   ball.set_texture(plain_texture(colour, finish));
//   ball.apply(translation(offset));
//   Object pair{make_compound(Combination::join, {ball, Object{make_mesh(model)}})};
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/light.h"
#include "core/skin.h"
#include "io/model/mesh.h"
#include "io/model/shape.h"

namespace wfrt {

struct Compound;
struct LightModel;
struct Trim;
using SharedCompound = std::shared_ptr<const Compound>;
using SharedLight = std::shared_ptr<const LightModel>;

struct TriangleModel {
  std::array<Vec3d, 3> corners;
  std::optional<std::array<Vec3f, 3>> normals;  // of unit length
};

struct InteriorModel {
  Interior interior;  // but for `hollow`, which is the object's
  Lack lack;
};

// A texture on an object. Only the transforms that come after it move it.
struct Paint {
  TextureModel texture;
  std::shared_ptr<const Affine3d> earlier;  // the object's transform when it was painted; null is the identity

  // From the texture's space to that of the object's parent, given the object's transform now.
  Affine3d placement(const Affine3d& transform) const;
};

// Parts take the textures, interior and `hollow` that they lack from the nearest ancestor that has them.
struct Object {
  using Body = std::variant<ShapeModel, TriangleModel, SharedMesh, SharedCompound, SharedLight>;

  Body body;
  Affine3d transform;  // from the body's space to the parent's; it must have an inverse
  Paint paint, interior_paint;
  std::shared_ptr<const InteriorModel> interior;
  std::shared_ptr<const Trim> trim;
  Lack lack;
  std::uint8_t hidden_from = 0;  // RayKind bits
  std::uint8_t flags = 0;        // of SkinFlag: double_illuminate, uv_mapped, cutaway_textures
  std::optional<bool> hollow;
  bool inverted = false;
  bool photon_target = false;

  explicit Object(Body of) : body(std::move(of)) {}

  // Moves the object with all that it has so far.
  void apply(const Affine3d& map);
  // The texture is in the parent's space.
  void set_texture(TextureModel texture) { paint = painted(std::move(texture)); }
  Paint painted(TextureModel texture) const;
  TextureModel placed_texture(const Paint& of) const;

  // Null if the body is something else.
  const Compound* compound() const;
  const Mesh* mesh() const;
  const LightModel* light() const;
};

// In the space of the object's parent.
struct Trim {
  std::vector<Object> clips;   // only what is inside all of them remains
  std::vector<Object> bounds;  // the author's promise that the object is inside all of them
};

struct LightModel {
  Light light;  // its axis comes from point_at, and its group from where it stands
  Vec3d point_at{0, 0, 1};
  std::optional<Object> looks_like, projected_through;  // in the space of `light.position`
};

// Boxes that hold a solid's surface, the points inside it and the points outside it. Sides may be infinite.
struct Extent {
  Bounds3d surface;
  Bounds3d inside;
  Bounds3d outside = Bounds3d::everything();
};

enum class Combination : std::uint8_t { join, merge, intersection };  // a difference inverts its later parts

// A join that has lights of its own.
enum class LightGrouping : std::uint8_t { none, alone, with_global_lights };

struct Compound {
  Compound(Combination how, std::vector<Object> of, LightGrouping lights);
  ~Compound();
  Compound(const Compound&) = delete;
  Compound& operator=(const Compound&) = delete;

  Combination combination;
  LightGrouping grouping;
  std::vector<Object> parts;

  // What follows from the parts, at any depth.
  Extent extent;
  double weight = 0;  // about as many triangles would take the memory that it takes when flattened
  int depth = 1;
  bool has_paint = false;
  bool needs_scene_space = false;  // holds what an instance cannot: a light, an endless shape, a refracting interior
};

inline SharedCompound make_compound(Combination combination, std::vector<Object> parts,
                                    LightGrouping grouping = LightGrouping::none) {
  return std::make_shared<Compound>(combination, std::move(parts), grouping);
}

// In the space of the object's parent. Boxes of turned compounds are loose.
Extent extent_of(const Object& object);

}  // namespace wfrt
