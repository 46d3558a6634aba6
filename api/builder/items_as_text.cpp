#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "api/arguments.h"
#include "api/builder/items.h"

namespace wfrt::api {
namespace {

class ItemWriter {
 public:
  ItemWriter(std::string& text, const ItemList& list) : text_(text), list_(list) {}

  void operator()(const CameraItem& camera) {
    write("camera {{ location {} right x * image_width / image_height angle {} look_at {} }}", written(camera.location),
          camera.angle, written(camera.look_at));
  }
  void operator()(const BackgroundItem& background) { write("background {{ rgb {} }}", written(background.colour)); }
  void operator()(const LightItem& light) {
    write("light_source {{ {} rgb {} }}", written(light.position), written(light.colour));
  }
  void operator()(const SphereItem& item) { write_object(item.sphere, item.material); }
  void operator()(const CylinderItem& item) { write_object(item.cylinder, item.material); }
  template <class Form>
  void operator()(const BulkItem<Form>& item) {
    for (std::size_t i = 0; i < item.arrays->forms.size(); ++i) {
      if (i > 0) text_ += '\n';
      write_object(item.arrays->forms[i], {item.colour(i), item.material.index});
    }
  }
  void operator()(const BoxItem& box) {
    write("box {{ {}, {}", written(box.corner), written(box.opposite));
    close_object(box.material);
  }
  void operator()(const PlaneItem& plane) {
    write("plane {{ {}, {}", written(plane.normal), plane.distance);
    close_object(plane.material);
  }
  void operator()(const MeshItem& item) {
    const MeshArrays& mesh = *item.arrays;
    const auto write_vector = [&](const Vector& v) { text_ += written(v); };
    text_ += "mesh2 {";
    write_list("vertex_vectors", mesh.vertices, write_vector);
    write_list("normal_vectors", mesh.normals, write_vector);
    write_list("texture_list", mesh.colours, [&](const Rgbft& colour) {
      text_ += "texture {";
      write_texture({colour, item.material.index});
      text_ += " }";
    });
    write_list("face_indices", mesh.triangles, [&](const Face& face) {
      write("<{}, {}, {}>", face[0], face[1], face[2]);
      if (!mesh.colours.empty()) write(", {}, {}, {}", face[0], face[1], face[2]);
    });
    close_object(item.material);
  }
  void operator()(const VolumeItem& /*item*/) {
    throw Error(Error::Kind::usage,
                "a volume has no text, and cannot stand within a block that added text leaves open");
  }
  void operator()(const TextItem& item) { text_ += item.statements; }

 private:
  template <class... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
  }

  template <class Element, class WriteElement>
  void write_list(const char* keyword, const std::vector<Element>& elements, const WriteElement& write_element) {
    if (elements.empty()) return;
    write(" {} {{ {}", keyword, elements.size());
    for (const Element& element : elements) {
      text_ += ", ";
      write_element(element);
    }
    text_ += " }";
  }

  void write_object(const SphereModel& sphere, const ItemMaterial& material) {
    write("sphere {{ {}, {}", written(sphere.centre), sphere.radius);
    close_object(material);
  }
  void write_object(const CylinderModel& cylinder, const ItemMaterial& material) {
    write("cylinder {{ {}, {}, {}", written(cylinder.base), written(cylinder.cap), cylinder.radius);
    close_object(material);
  }

  void write_texture(const ItemMaterial& material) {
    const Material& m = list_.materials[material.index];
    const auto& [rgb, filter, transmit] = material.colour;
    write(" pigment {{ rgb <{}, {}, {}> filter {} transmit {} }}", rgb.x, rgb.y, rgb.z, filter, transmit);
    write(" finish {{ ambient {} diffuse {} specular {} roughness {}", m.ambient, m.diffuse, m.specular, m.roughness);
    const std::string metallic = m.metallic != 0 ? fmt::format(" metallic {}", m.metallic) : "";
    write("{} reflection {{ {} fresnel {}{} }}", metallic, m.reflection, m.fresnel, metallic);
    text_ += m.fresnel ? " conserve_energy }" : " }";
  }

  void close_object(const ItemMaterial& material) {
    write_texture(material);
    write(" interior {{ ior {} }} }}", list_.materials[material.index].ior);
  }

  std::string& text_;
  const ItemList& list_;
};

}  // namespace

std::size_t lines_of(const Item& item) {
  if (const auto* spheres = std::get_if<BulkItem<SphereModel>>(&item)) return spheres->arrays->forms.size();
  if (const auto* cylinders = std::get_if<BulkItem<CylinderModel>>(&item)) return cylinders->arrays->forms.size();
  const auto* added = std::get_if<TextItem>(&item);
  return 1 + (added != nullptr ? std::ranges::count(added->statements, '\n') : 0);
}

void append_as_text(std::string& text, const Item& item, const ItemList& list) {
  std::visit(ItemWriter(text, list), item);
  text += '\n';
}

}  // namespace wfrt::api
