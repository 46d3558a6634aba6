// The calls of a SceneBuilder, checked and kept in their order. They become objects in `build`, and text in `text`.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "api/engine/load_scene.h"
#include "api/wfrt/wfrt.h"

namespace wfrt::api {

// An object's colour, and the index of its other properties in ItemList::materials.
struct ItemMaterial {
  Colour colour;
  std::size_t index;

  bool operator==(const ItemMaterial&) const = default;
};

struct CameraItem {
  Vector location, look_at;
  double angle;
};

struct BackgroundItem {
  Colour colour;
};

struct LightItem {
  Vector position;
  Colour colour;
};

struct SphereItem {
  Vector centre;
  double radius;
  ItemMaterial material;
};

struct CylinderItem {
  Vector base, cap;
  double radius;
  ItemMaterial material;
};

struct BoxItem {
  Vector corner, opposite;
  ItemMaterial material;
};

struct PlaneItem {
  Vector normal;
  double distance;
  ItemMaterial material;
};

struct MeshArrays {
  std::vector<Vector> vertices;
  std::vector<Face> triangles;
  std::vector<Vector> normals;  // one for each vertex, or none
  std::vector<Colour> colours;  // likewise
};

struct MeshItem {
  std::shared_ptr<const MeshArrays> arrays;
  ItemMaterial material;
};

struct TextItem {
  std::string statements;
};

using Item = std::variant<CameraItem, BackgroundItem, LightItem, SphereItem, CylinderItem, BoxItem, PlaneItem, MeshItem,
                          TextItem>;

struct ItemList {
  std::deque<Item> items;
  std::vector<Material> materials;  // their colours are unused
};

// The lines that each built scene starts with.
inline constexpr const char* scene_preamble = "#version 3.7;\nglobal_settings { assumed_gamma 1 }\n";

// Appends the item in POV-Ray's language. Any but a TextItem takes one line.
void append_as_text(std::string& text, const Item& item, const ItemList& list);

// Reads the TextItems, and adds the other items as objects where they stand between them.
RenderRequest load_items(const ItemList& list, ReadContext& context);

}  // namespace wfrt::api
