// Each item becomes the model that the .pov reader would make of its text, so both ways give the same picture.
#include <algorithm>
#include <map>

#include "api/arguments.h"
#include "api/builder/items.h"
#include "io/model/texture_parts.h"
#include "io/pov/inserts.h"
#include "io/pov/objects/mesh_items.h"

namespace wfrt::api {
namespace {

// The default finish, changed by a Material.
std::shared_ptr<const FinishModel> finish_of(const Material& material, FinishModel model) {
  Finish& finish = model.finish;
  finish.ambient = Rgb::all(static_cast<float>(material.ambient));
  finish.diffuse = finish.gathered_diffuse = static_cast<float>(material.diffuse);
  finish.back_diffuse = 0;
  finish.specular = static_cast<float>(material.specular);
  finish.specular_size = material.roughness == 0 ? 0 : static_cast<float>(1 / material.roughness);
  finish.reflection_min = finish.reflection_max = Rgb::all(static_cast<float>(material.reflection));
  finish.reflection_falloff = 1;
  finish.flags &= ~std::uint32_t{fresnel_reflection};
  return std::make_shared<const FinishModel>(model);
}

class ItemInserter {
 public:
  ItemInserter(const ItemList& list, PictureSize size, const pov::SceneInProgress& scene)
      : list_(list), size_(size), scene_(scene) {}

  void operator()(const CameraItem& item) {
    CameraModel& camera = scene_.camera = scene_.default_camera;
    camera.location = to_vec3(item.location);
    camera.right = {1.0 * size_.width / size_.height, 0, 0};
    camera.angle = item.angle;
    camera.vertical_angle.reset();
    camera.look_at = to_vec3(item.look_at);
    if (camera.projection == Projection::perspective || camera.projection == Projection::orthographic) camera.zoom();
    camera.aim(scene_.cpe473);
    if (camera.projection == Projection::orthographic) camera.widen_to_look_at();
  }
  void operator()(const BackgroundItem& item) {
    scene_.assembler.scene().settings.sky.background = {narrow(to_vec3(item.colour))};
  }
  void operator()(const LightItem& item) {
    const Light light{.position = to_vec3(item.position), .colour = narrow(to_vec3(item.colour))};
    scene_.assembler.add(Object{std::make_shared<const LightModel>(LightModel{light})});
  }
  void operator()(const SphereItem& item) {
    add(ShapeModel{SphereModel{to_vec3(item.centre), item.radius}}, item.material);
  }
  void operator()(const CylinderItem& item) {
    add(ShapeModel{ConeModel{to_vec3(item.base), item.radius, to_vec3(item.cap), item.radius}}, item.material);
  }
  void operator()(const BoxItem& item) {
    const Vec3d corner = to_vec3(item.corner), opposite = to_vec3(item.opposite);
    add(ShapeModel{BoxModel{min(corner, opposite), max(corner, opposite)}}, item.material);
  }
  void operator()(const PlaneItem& item) {
    const Vec3d normal = to_vec3(item.normal);
    add(ShapeModel{PlaneModel{normal / length(normal), item.distance}}, item.material);
  }
  void operator()(const MeshItem& item) {
    const MeshArrays& arrays = *item.arrays;
    MeshModel mesh;
    for (const Vector& vertex : arrays.vertices) mesh.vertices.push_back(narrow(to_vec3(vertex)));
    for (const Vector& normal : arrays.normals) mesh.normals.push_back(pov::unit_normal(to_vec3(normal)));
    for (const Colour& colour : arrays.colours) mesh.textures.push_back(texture_of({colour, item.material.index}));
    for (const Face& face : arrays.triangles) mesh.faces.push_back({face[0], face[1], face[2]});
    if (!mesh.normals.empty()) mesh.face_normals = mesh.faces;
    if (!mesh.textures.empty()) mesh.face_textures = mesh.faces;
    add(pov::make_pov_mesh(std::move(mesh), scene_.cpe473), item.material);
  }
  void operator()(const TextItem& /*item*/) {}  // the reader has it

 private:
  void add(Object::Body body, const ItemMaterial& material) {
    Object object{std::move(body)};
    object.set_texture(texture_of(material));
    if (const auto ior = static_cast<float>(list_.materials[material.index].ior); ior != 1)
      object.interior = std::make_shared<const InteriorModel>(InteriorModel{.interior = {.ior = ior}});
    scene_.assembler.add(std::move(object));
  }

  // Items that follow each other share their finish, and their texture too if they have one colour.
  const TextureModel& texture_of(const ItemMaterial& wanted) {
    if (texture_ && wanted == material_) return texture_;
    const TextureNode& base = *scene_.default_texture;
    if (base.pattern) throw SceneError({}, "a Material cannot change a #default texture that is a pattern of textures");
    const Material& material = list_.materials[wanted.index];
    const Rgbft colour{narrow(to_vec3(wanted.colour)), static_cast<float>(material.filter),
                       static_cast<float>(material.transmit)};
    const bool same_finish = texture_ && wanted.index == material_.index;
    texture_ = layered({.pigment = {colour},
                        .normal = base.top.normal,
                        .finish = same_finish ? texture_->top.finish : finish_of(material, *base.top.finish)},
                       base.below);
    material_ = wanted;
    return texture_;
  }

  const ItemList& list_;
  PictureSize size_;
  const pov::SceneInProgress& scene_;
  ItemMaterial material_{};  // of `texture_`
  TextureModel texture_;
};

// The text that the reader gets. A name stands for each run of other items than TextItems.
struct Script {
  struct Run {
    std::size_t first, end;
  };

  std::string text = scene_preamble;
  std::map<std::string, Run> runs;
};

Script script_of(const ItemList& list) {
  Script script;
  std::ptrdiff_t open_braces = 0;
  for (auto item = list.items.begin(); item != list.items.end();) {
    const auto* added = std::get_if<TextItem>(&*item);
    // Within a block that `add` has opened, such as a union, an item is part of that statement and so of its text.
    if (added != nullptr || open_braces != 0) {
      if (added != nullptr)
        open_braces += std::ranges::count(added->statements, '{') - std::ranges::count(added->statements, '}');
      append_as_text(script.text, *item++, list);
      continue;
    }
    const auto first = static_cast<std::size_t>(item - list.items.begin());
    item =
        std::find_if(item, list.items.end(), [](const Item& next) { return std::holds_alternative<TextItem>(next); });
    const auto end = static_cast<std::size_t>(item - list.items.begin());
    const std::string name = "SceneBuilder_items_" + std::to_string(first);
    script.runs[name] = {first, end};
    script.text += name;
    script.text.append(end - first, '\n');  // so that messages give the lines of SceneBuilder::text
  }
  return script;
}

}  // namespace

RenderRequest load_items(const ItemList& list, ReadContext& context) {
  const Script script = script_of(list);
  const PictureSize size = picture_size(context.options);
  return load_pov_text(script.text, context, [&](const std::string& name, const pov::SceneInProgress& scene) {
    const auto run = script.runs.find(name);
    if (run == script.runs.end()) return false;
    ItemInserter inserter(list, size, scene);
    for (std::size_t i = run->second.first; i < run->second.end; ++i) std::visit(inserter, list.items[i]);
    return true;
  });
}

}  // namespace wfrt::api
