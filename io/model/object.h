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

#include "core/scene/light.h"
#include "core/scene/material.h"
#include "io/model/extent.h"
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
  Interior interior;    // but for `hollow`, which is the object's
  Lack if_hollow;       // media
  Lack if_translucent;  // dispersion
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
  std::uint8_t flags = 0;        // of MaterialFlag: double_illuminate, uv_mapped, cutaway_textures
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

// Objects that belong to another are bare compounds, so that only ~Compound has to cope with deep nesting.

// In the space of the object's parent.
struct Trim {
  std::optional<Object> clip;   // only what is inside it remains
  std::optional<Object> bound;  // the author's promise that the object is inside it
};

struct LightModel {
  Light light;  // its axis comes from point_at, and its group from where it stands
  Vec3d point_at{0, 0, 1};
  std::optional<Object> looks_like, projected_through;  // in the space of `light.position`

  void apply(const Affine3d& map);
};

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
  double objects = 1;  // itself included, and shared ones as often as they occur
  double weight = 1;   // see weight_of
  int depth = 1;
  int function_depth = 0;          // see function_depth_of
  bool needs_scene_space = false;  // holds what instances cannot share: a light or a refracting interior
};

inline SharedCompound make_compound(Combination combination, std::vector<Object> parts,
                                    LightGrouping grouping = LightGrouping::none) {
  return std::make_shared<Compound>(combination, std::move(parts), grouping);
}

// In the space of the object's parent. Boxes of turned compounds are loose.
Extent extent_of(const Object& object);
// Of a shape, a triangle or a mesh, in the space that `place` leads to.
Extent extent_of_leaf(const Object::Body& body, const Affine3d& place);
// Surfaces without an inside have none when inverted, either.
bool is_patch(const Object::Body& body);

// How deep the functions of its isosurfaces nest, or 0.
int function_depth_of(const Object& object);

// About as many triangles would take the memory that the object takes when flattened.
double weight_of(const Object& object);
// The same when it is part of a CSG tree, where meshes stay shared.
double weight_in_csg(const Object& object);
inline constexpr double solid_weight = 16;
inline constexpr double max_scene_weight = 2e8;

}  // namespace wfrt
