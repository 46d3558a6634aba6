// Objects as readers hold them. A copy shares its geometry, textures and parts with the original.
//
//   Object ball{ShapeModel{SphereModel{centre, radius}}};
//   ball.set_texture(plain_texture(colour, finish));
//   ball.apply(translation(offset));
//   Object pair{make_compound(Combination::union_, {ball, Object{make_mesh(model)}})};
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/scene/light.h"
#include "core/scene/material.h"
#include "io/model/extent.h"
#include "io/model/medium.h"
#include "io/model/mesh.h"
#include "io/model/shape.h"

namespace wfrt {

struct Compound;
struct LightModel;
struct ClipAndBound;
using SharedCompound = std::shared_ptr<const Compound>;
using SharedLight = std::shared_ptr<const LightModel>;

struct TriangleModel {
  std::array<Vec3d, 3> corners;
  std::optional<std::array<Vec3f, 3>> normals;  // of unit length
};

struct InteriorModel {
  Interior interior;  // but for its media, and `hollow`, which is the object's
  std::vector<MediumModel> media;
};
using SharedInterior = std::shared_ptr<const InteriorModel>;

// Moves its media. Null, or one without media, comes back as it is.
SharedInterior transformed(const SharedInterior& interior, const Affine3d& map);

// A texture on an object. Only the transforms that come after it move it.
struct TextureBinding {
  TextureModel texture;
  std::shared_ptr<const Affine3d> earlier;  // the object's transform when it got the texture; null is the identity

  // From the texture's space to that of the object's parent, given the object's transform now.
  Affine3d placement(const Affine3d& transform) const;
};

// Parts take the textures, interior and `hollow` that they lack from the nearest ancestor that has them.
struct Object {
  using Body = std::variant<ShapeModel, TriangleModel, SharedMesh, SharedCompound, SharedLight>;

  Body body;
  Affine3d transform;  // from the body's space to the parent's; it must have an inverse
  TextureBinding binding, interior_binding;
  SharedInterior interior;  // in the body's space
  std::shared_ptr<const ClipAndBound> clip_and_bound;
  UnsupportedFeaturePtr unsupported;
  float photon_spacing = 0;      // above 0 for a photon target
  std::uint16_t flags = 0;       // of MaterialFlag: double_illuminate, uv_mapped, cutaway_textures, and for photons
  std::uint8_t hidden_from = 0;  // RayKind bits
  std::optional<bool> hollow;
  bool inverted = false;

  explicit Object(Body of) : body(std::move(of)) {}

  // Moves the object with all that it has so far.
  void apply(const Affine3d& map);
  // The texture is in the parent's space.
  void set_texture(TextureModel texture) { binding = bind(std::move(texture)); }
  TextureBinding bind(TextureModel texture) const;
  TextureModel placed_texture(const TextureBinding& of) const;

  // Null if the body is something else.
  const Compound* compound() const;
  const Mesh* mesh() const;
  const LightModel* light() const;
};

// Objects that belong to another are bare compounds, so that only ~Compound has to cope with deep nesting.

// POV-Ray's clipped_by and bounded_by, in the space of the object's parent.
struct ClipAndBound {
  std::optional<Object> clip;   // only what is inside it remains
  std::optional<Object> bound;  // the author's promise that the object is inside it
};

struct LightModel {
  Light light;  // its axis comes from point_at, and its group from where it stands
  Vec3d point_at{0, 0, 1};
  std::optional<Object> looks_like, projected_through;  // in the space of `light.position`

  void apply(const Affine3d& map);
};

// A union that has lights of its own.
enum class LightGrouping : std::uint8_t { none, alone, with_global_lights };

struct Compound {
  Compound(Combination how, std::vector<Object> of, LightGrouping lights);
  ~Compound();
  Compound(const Compound&) = delete;
  Compound& operator=(const Compound&) = delete;

  Combination combination;
  LightGrouping grouping;
  std::vector<Object> parts;

  // Totals over the parts, at any depth.
  Extent extent;
  double objects = 1;  // itself included, and shared ones as often as they occur
  double cost = 1;     // see memory_cost
  int depth = 1;
  int function_depth = 0;          // see function_depth_of
  bool needs_scene_space = false;  // holds what instances cannot share: a light, a photon target or an active interior
};

inline SharedCompound make_compound(Combination combination, std::vector<Object> parts,
                                    LightGrouping grouping = LightGrouping::none) {
  return std::make_shared<Compound>(combination, std::move(parts), grouping);
}

// The extent in the space of the object's parent. Boxes of turned compounds are loose.
Extent extent_of(const Object& object);
// The extent of a shape, a triangle or a mesh, in the space that `to_world` leads to.
Extent extent_of_leaf(const Object::Body& body, const Affine3d& to_world);
// Surfaces without an inside have none when inverted, either.
bool is_patch(const Object::Body& body);

// How deep the functions of its isosurfaces nest, or 0.
int function_depth_of(const Object& object);

// The memory that the object takes when flattened, in units of one triangle.
double memory_cost(const Object& object);
// The memory_cost of an object that is part of a CSG tree, where meshes stay shared.
double memory_cost_in_csg(const Object& object);
inline constexpr double solid_cost = 16;
inline constexpr double max_scene_cost = 2e8;

}  // namespace wfrt
