// The graph that a Lua scene builds, and its way to objects.
#pragma once

#include <optional>
#include <span>

#include "io/model/object.h"

namespace wfrt {

struct LuaMaterial {
  Rgb diffuse = Rgb::all(0.5F), specular;
  float shininess = 0, reflection = 0, transparency = 0, ior = 1.5F;
  std::optional<ImageTexture> image, bumps;

  // Students put reflection, transparency and index after the shininess in several orders, which the values tell apart.
  void set_optics(std::span<const double> numbers);
};

// CS488's old and new skeleton code compose a node's calls in opposite orders.
enum class TransformOrder { first_call_first, last_call_first };

struct LuaNode {
  std::optional<Object::Body> body;
  Vec3d centre;  // of the body, for spherical mapping
  Vec3d origin;  // from which a mesh's vertices count
  const LuaMaterial* material = nullptr;
  const ImageTexture* image = nullptr;  // replaces the material's
  std::vector<const LuaNode*> children;
  Affine3d first_call_first, last_call_first;
  bool translated = false, scaled = false;
  std::string name;

  void transform(const Affine3d& map) {
    first_call_first = first_call_first.then(map);
    last_call_first = map.then(last_call_first);
  }
};

// Nothing if the graph holds no shape. A node with several parents is made once and shared. A cycle is blamed on
// `where`.
std::optional<Object> graph_to_object(const LuaNode& root, TransformOrder order, const SourceLocation& where);

}  // namespace wfrt
