// Shapes as readers hold them. A shape lies in "object space", where its object's transforms begin; its record is in
// the shape's own space, and to_object() leads from that to this.
#pragma once

#include <cstring>
#include <memory>
#include <variant>

#include "core/math/transform.h"
#include "core/shapes/record.h"
#include "io/base/error.h"

namespace wfrt {

struct Function;
struct TextureNode;

struct SphereModel {
  Vec3d centre;
  double radius = 1;
};

// Inside where dot(normal, p) < distance. The normal has unit length.
struct PlaneModel {
  Vec3d normal{0, 1, 0};
  double distance = 0;
};

// low <= high on each axis.
struct BoxModel {
  Vec3d low, high;
};

// A cylinder if the radii are equal. The ends differ.
struct ConeModel {
  Vec3d base;
  double base_radius = 1;
  Vec3d cap{0, 1, 0};
  double cap_radius = 1;
};

// Any other shape, with its record ready to be copied into a scene:
//   auto shape = std::make_shared<PackedShape>(ShapeKind::lathe, sizeof(LatheShape));
//   shape->set_record(LatheShape{.segments = shape->add_array(segments)});
struct PackedShape {
  // An Index in the record, this many bytes from its start, that is to name `model` in the scene's tables.
  template <class Model>
  struct Link {
    std::size_t offset;
    std::shared_ptr<const Model> model;
  };

  ShapeKind kind;
  Vector<ShapeWord> words;
  Affine3d to_object;
  Bounds3d bounds;                                  // of its surface
  Bounds3d inside_bounds = Bounds3d::everything();  // of the points that it contains
  Vector<Link<Function>> functions;
  Vector<Link<TextureNode>> textures;  // of its parts, in object space
  UnsupportedFeaturePtr unsupported;
  bool unseen_until_moved = false;  // POV-Ray's box about it is empty, but not once it is transformed

  PackedShape(ShapeKind of_kind, std::size_t record_bytes) : kind(of_kind), words(words_for(record_bytes)) {}

  template <class Record>
  void set_record(const Record& record) {
    static_assert(std::is_trivially_copyable_v<Record> && alignof(Record) <= alignof(ShapeWord));
    std::memcpy(words.data(), &record, sizeof record);
  }
  template <class Record>
  const Record& record() const {
    return *reinterpret_cast<const Record*>(words.data());
  }
  template <class T>
  RecordArray<T> add_array(const Vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(ShapeWord));
    const std::size_t offset = words.size();
    words.resize(offset + words_for(items.size() * sizeof(T)));
    if (!items.empty()) std::memcpy(&words[offset], items.data(), items.size() * sizeof(T));
    return {static_cast<Index>(offset), static_cast<Index>(items.size())};
  }
  // For a closed shape, whose inside is within its surface.
  void set_solid_bounds(const Bounds3d& box) { bounds = inside_bounds = box; }

  static std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(ShapeWord) - 1) / sizeof(ShapeWord); }
};
using PackedShapePtr = std::shared_ptr<const PackedShape>;

// Numbers that describe no shape. The reader adds their source location.
class BadShape : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A shape that POV-Ray leaves out while it renders the rest.
class DegenerateShape : public BadShape {
 public:
  using BadShape::BadShape;
};

// A small value: ShapeModel{SphereModel{centre, radius}}, ShapeModel{ConeModel{...}, open_shape}.
struct ShapeModel {
  std::variant<SphereModel, PlaneModel, BoxModel, ConeModel, PackedShapePtr> form;
  std::uint16_t flags = 0;  // ShapeFlag bits

  ShapeKind kind() const;
  Affine3d to_object() const;
  // Null for the four small forms, which have no unsupported features and no textures.
  const PackedShape* packed() const;

  // Boxes in the space that `to_world` maps object space to, about what lies `within` a box of that space. Sides may be
  // infinite. Planes and quadrics often have finite bounds within a box that is itself finite on only some sides.
  Bounds3d surface_bounds(const Affine3d& to_world, const Bounds3d& within = Bounds3d::everything()) const;
  Bounds3d inside_bounds(const Affine3d& to_world, const Bounds3d& within = Bounds3d::everything()) const;
  Bounds3d outside_bounds(const Affine3d& to_world, const Bounds3d& within = Bounds3d::everything()) const;
};

// A map without stretch that takes the z axis along `axis` and the origin to `origin`.
Affine3d frame_along(Vec3d axis, Vec3d origin);

}  // namespace wfrt
