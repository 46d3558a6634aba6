// The calls of a SceneBuilder, checked and kept in their order. They become objects in `build`, and text in `text`.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "api/engine/load_scene.h"
#include "api/wfrt/wfrt.h"
#include "io/model/bulk.h"
#include "io/model/texture_parts.h"

namespace wfrt::api {

// An object's colour, and the index of its other properties in ItemList::materials.
struct ItemMaterial {
  Rgbft colour;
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
  SphereModel sphere;
  ItemMaterial material;
};

struct CylinderItem {
  CylinderModel cylinder;
  ItemMaterial material;
};

// The spheres or cylinders of one call that takes arrays.
template <class Form>
struct BulkItem {
  struct Arrays {
    std::vector<Form> forms;
    std::vector<Rgbft> colours;  // one for each, or none
  };

  const Rgbft& colour(std::size_t i) const { return arrays->colours.empty() ? material.colour : arrays->colours[i]; }

  std::shared_ptr<const Arrays> arrays;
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
  std::vector<Rgbft> colours;   // likewise
};

struct MeshItem {
  std::shared_ptr<const MeshArrays> arrays;
  ItemMaterial material;
};

struct VolumeItem {
  std::shared_ptr<const DensityGrid> grid;  // with x and z swapped
  Vector first, last;
  std::vector<Colour> colours;
  double extinction;
};

struct TextItem {
  std::string statements;
};

using Item = std::variant<CameraItem, BackgroundItem, LightItem, SphereItem, CylinderItem, BulkItem<SphereModel>,
                          BulkItem<CylinderModel>, BoxItem, PlaneItem, MeshItem, VolumeItem, TextItem>;

// The lines that the item takes as text.
std::size_t lines_of(const Item& item);

struct ItemList {
  void add(Item item) {
    lines += lines_of(item);
    items.push_back(std::move(item));
  }

  std::deque<Item> items;
  std::vector<Material> materials;  // their colour, filter and transmit are unused
  std::size_t lines = 0;            // of the items
  std::optional<Vector> studio_up;
};

// The lines that each built scene starts with.
inline constexpr const char* scene_preamble = "#version 3.7;\nglobal_settings { assumed_gamma 1 }\n";

// Appends the item in POV-Ray's language. Each object takes one line. Throws an Error for a volume.
void append_as_text(std::string& text, const Item& item, const ItemList& list);

// A box of media that absorb and glow in proportion, so that a thick part shows its own colour.
Object volume_object(const VolumeItem& item);

// Reads the TextItems, and adds the other items as objects where they stand between them.
RenderRequest load_items(const ItemList& list, ReadContext& context);

}  // namespace wfrt::api
