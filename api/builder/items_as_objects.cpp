// Each item becomes the model that the .pov reader would make of its text, so both ways give the same picture.
#include <algorithm>
#include <map>

#include "api/arguments.h"
#include "api/builder/items.h"
#include "io/flatten/studio.h"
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
  finish.reflection_max = Rgb::all(static_cast<float>(material.reflection));
  finish.reflection_min = material.fresnel ? Rgb{} : finish.reflection_max;
  finish.reflection_falloff = 1;
  finish.flags &= ~std::uint32_t{fresnel_reflection};
  if (material.fresnel) finish.flags |= fresnel_reflection | conserve_energy;
  if (material.metallic != 0) finish.metallic = finish.reflection_metallic = static_cast<float>(material.metallic);
  return std::make_shared<const FinishModel>(model);
}

void enter_studio(Settings& settings, const Vector& up) {
  use_studio(settings, to_vec3(up));
  settings.max_trace_level = 12;  // POV-Ray's 5 leaves black where a few glass objects stand behind each other
}

class ItemInserter {
 public:
  ItemInserter(const ItemList& list, ReadContext& context, const pov::SceneInProgress& scene)
      : list_(list), context_(context), scene_(scene) {}

  void operator()(const CameraItem& item) {
    context_.use_size();
    const PictureSize size = picture_size(context_.options);
    CameraModel& camera = scene_.camera = scene_.default_camera;
    camera.location = to_vec3(item.location);
    camera.right = {(list_.studio_up ? -1.0 : 1.0) * size.width / size.height, 0, 0};
    if (list_.studio_up) camera.sky = to_vec3(*list_.studio_up);
    scene_.assembler.scene().settings.staging.framed = false;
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
  void operator()(const SphereItem& item) { add(ShapeModel{item.sphere}, item.material); }
  void operator()(const CylinderItem& item) {
    const CylinderModel& cylinder = item.cylinder;
    add(ShapeModel{ConeModel{cylinder.base, cylinder.radius, cylinder.cap, cylinder.radius}}, item.material);
  }
  template <class Form>
  void operator()(const BulkItem<Form>& item) {
    scene_.assembler.add(Bulk<Form>{.count = item.arrays->forms.size(),
                                    .form = [&item](std::size_t i) { return item.arrays->forms[i]; },
                                    .colour = [&item](std::size_t i) { return item.colour(i); },
                                    .texture = texture_of(item.material),
                                    .interior = interior_of(item.material)});
  }
  void operator()(const BoxItem& item) {
    const Vec3d corner = to_vec3(item.corner), opposite = to_vec3(item.opposite);
    // Its inside test has a fixed tolerance in the box's own space, which a studio does not magnify.
    const double unit = list_.studio_up && corner != opposite ? length(opposite - corner) : 1;
    add(ShapeModel{BoxModel{min(corner, opposite) / unit, max(corner, opposite) / unit}}, item.material,
        scaling(Vec3d::all(unit)));
  }
  void operator()(const PlaneItem& item) {
    const Vec3d normal = to_vec3(item.normal);
    add(ShapeModel{PlaneModel{normal / length(normal), item.distance}}, item.material);
  }
  void operator()(const MeshItem& item) {
    const MeshArrays& arrays = *item.arrays;
    Bounds3d box;
    for (const Vector& vertex : arrays.vertices) box.add(to_vec3(vertex));
    const Vec3d origin = mesh_origin(box);
    MeshModel mesh;
    for (const Vector& vertex : arrays.vertices) mesh.vertices.push_back(narrow(to_vec3(vertex) - origin));
    for (const Vector& normal : arrays.normals) mesh.normals.push_back(pov::unit_normal(to_vec3(normal)));
    for (const Rgbft& colour : arrays.colours) mesh.textures.push_back(texture_of({colour, item.material.index}));
    for (const Face& face : arrays.triangles) mesh.faces.push_back({face[0], face[1], face[2]});
    if (!mesh.normals.empty()) mesh.face_normals = mesh.faces;
    if (!mesh.textures.empty()) mesh.face_textures = mesh.faces;
    add(pov::make_pov_mesh(std::move(mesh), scene_.cpe473), item.material, translation(origin));
  }
  void operator()(const VolumeItem& item) { scene_.assembler.add(volume_object(item)); }
  void operator()(const TextItem& /*item*/) {}  // the reader has it

 private:
  void add(Object::Body body, const ItemMaterial& material, const Affine3d& placement = {}) {
    Object object{std::move(body)};
    object.transform = placement;
    object.set_texture(texture_of(material));
    object.interior = interior_of(material);
    scene_.assembler.add(std::move(object));
  }

  SharedInterior interior_of(const ItemMaterial& material) const {
    const auto ior = static_cast<float>(list_.materials[material.index].ior);
    return ior == 1 ? nullptr : std::make_shared<const InteriorModel>(InteriorModel{.interior = {.ior = ior}});
  }

  // Items that follow each other share their finish, and their texture too if they have one colour.
  const TextureModel& texture_of(const ItemMaterial& wanted) {
    if (texture_ && wanted == material_) return texture_;
    const TextureNode& base = *scene_.default_texture;
    if (base.pattern) throw SceneError({}, "a Material cannot change a #default texture that is a pattern of textures");
    const Material& material = list_.materials[wanted.index];
    const bool same_finish = texture_ && wanted.index == material_.index;
    texture_ = layered({.pigment = {wanted.colour},
                        .normal = base.top.normal,
                        .finish = same_finish ? texture_->top.finish : finish_of(material, *base.top.finish)},
                       base.below);
    material_ = wanted;
    return texture_;
  }

  const ItemList& list_;
  ReadContext& context_;
  const pov::SceneInProgress& scene_;
  ItemMaterial material_{};  // of `texture_`
  TextureModel texture_;
};

constexpr const char* studio_name = "SceneBuilder_studio";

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
  if (list.studio_up) script.text.insert(script.text.size() - 1, std::string(" ") + studio_name);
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
    // Messages about later text must give the lines of SceneBuilder::text.
    for (std::size_t i = first; i < end && item != list.items.end(); ++i)
      script.text.append(lines_of(list.items[i]), '\n');
  }
  return script;
}

}  // namespace

RenderRequest load_items(const ItemList& list, ReadContext& context) {
  const Script script = script_of(list);
  return load_pov_text(script.text, context, [&](const std::string& name, const pov::SceneInProgress& scene) {
    if (list.studio_up && name == studio_name) {
      enter_studio(scene.assembler.scene().settings, *list.studio_up);
      return true;
    }
    const auto run = script.runs.find(name);
    if (run == script.runs.end()) return false;
    ItemInserter inserter(list, context, scene);
    for (std::size_t i = run->second.first; i < run->second.end; ++i) std::visit(inserter, list.items[i]);
    return true;
  });
}

}  // namespace wfrt::api
