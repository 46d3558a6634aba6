#include <fmt/format.h>

#include <mutex>

#include "api/arguments.h"
#include "api/builder/items.h"
#include "api/handles.h"

namespace wfrt::api {
namespace {

constexpr std::pair<const char*, double Material::*> material_numbers[] = {
    {"material.ambient", &Material::ambient},       {"material.diffuse", &Material::diffuse},
    {"material.specular", &Material::specular},     {"material.roughness", &Material::roughness},
    {"material.reflection", &Material::reflection}, {"material.filter", &Material::filter},
    {"material.transmit", &Material::transmit},     {"material.ior", &Material::ior}};

// Checks the material, and stores it unless it differs from the last one only in its colour.
ItemMaterial keep_material(ItemList& list, const Arguments& arguments, const Material& material) {
  arguments.check_finite("material.colour", material.colour);
  bool is_new = list.materials.empty();
  for (const auto& [name, member] : material_numbers) {
    arguments.checked(name, material.*member, any_finite);
    is_new = is_new || material.*member != list.materials.back().*member;
  }
  if (is_new) list.materials.push_back(material);
  return {material.colour, list.materials.size() - 1};
}

// An optional array may be null, and is checked if it is not.
void check_each_finite(const Arguments& arguments, const char* name, const std::array<double, 3>* array,
                       std::size_t count) {
  for (std::size_t i = 0; array != nullptr && i < count; ++i) arguments.check_finite({name, i}, array[i]);
}

void check_points(const Arguments& arguments, const char* name, const Vector* points, std::size_t count) {
  arguments.check_array(name, points, count);
  check_each_finite(arguments, name, points, count);
}

void check_radii(const Arguments& arguments, const double* radii, std::size_t count) {
  arguments.check_array("radii", radii, count);
  for (std::size_t i = 0; i < count; ++i) arguments.checked({"radii", i}, radii[i], non_negative);
}

void check_cap(const Arguments& arguments, ArgumentName name, const Vector& base, const Vector& cap) {
  if (length(to_vec3(cap) - to_vec3(base)) < shortest_length)
    arguments.fail(name, "a point other than the base", written(cap));
}

}  // namespace

struct SceneBuilder::Data {
  Data() = default;
  explicit Data(ItemList copied) : list(std::move(copied)) {}

  ItemList list;
  // `text` holds the first `written_items` items. The const method `text` extends it, and threads may share that call.
  std::mutex text_mutex;
  std::string text = scene_preamble;
  std::size_t written_items = 0;
};

SceneBuilder::SceneBuilder() : data_(std::make_unique<Data>()) {}
SceneBuilder::SceneBuilder(const SceneBuilder& other) : data_(std::make_unique<Data>(other.data_->list)) {}
SceneBuilder::SceneBuilder(SceneBuilder&&) noexcept = default;
SceneBuilder& SceneBuilder::operator=(const SceneBuilder& other) { return *this = SceneBuilder(other); }
SceneBuilder& SceneBuilder::operator=(SceneBuilder&&) noexcept = default;
SceneBuilder::~SceneBuilder() = default;

SceneBuilder& SceneBuilder::camera(const Vector& location, const Vector& look_at, double angle) {
  Arguments("SceneBuilder::camera: ").check_view(location, look_at, angle);
  data_->list.items.emplace_back(CameraItem{location, look_at, angle});
  return *this;
}

SceneBuilder& SceneBuilder::background(const Colour& colour) {
  Arguments("SceneBuilder::background: ").check_finite("colour", colour);
  data_->list.items.emplace_back(BackgroundItem{colour});
  return *this;
}

SceneBuilder& SceneBuilder::light(const Vector& position, const Colour& colour) {
  const Arguments arguments("SceneBuilder::light: ");
  arguments.check_finite("position", position);
  arguments.check_finite("colour", colour);
  data_->list.items.emplace_back(LightItem{position, colour});
  return *this;
}

SceneBuilder& SceneBuilder::sphere(const Vector& centre, double radius, const Material& material) {
  const Arguments arguments("SceneBuilder::sphere: ");
  arguments.check_finite("centre", centre);
  arguments.checked("radius", radius, non_negative);
  data_->list.items.emplace_back(SphereItem{centre, radius, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::cylinder(const Vector& base, const Vector& cap, double radius, const Material& material) {
  const Arguments arguments("SceneBuilder::cylinder: ");
  arguments.check_finite("base", base);
  arguments.check_finite("cap", cap);
  check_cap(arguments, "cap", base, cap);
  arguments.checked("radius", radius, non_negative);
  data_->list.items.emplace_back(CylinderItem{base, cap, radius, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::box(const Vector& corner, const Vector& opposite, const Material& material) {
  const Arguments arguments("SceneBuilder::box: ");
  arguments.check_finite("corner", corner);
  arguments.check_finite("opposite", opposite);
  data_->list.items.emplace_back(BoxItem{corner, opposite, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::plane(const Vector& normal, double distance, const Material& material) {
  const Arguments arguments("SceneBuilder::plane: ");
  arguments.check_direction("normal", normal);
  arguments.checked("distance", distance, any_finite);
  data_->list.items.emplace_back(PlaneItem{normal, distance, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::spheres(const Vector* centres, const double* radii, const Colour* colours,
                                    std::size_t count, const Material& material) {
  const Arguments arguments("SceneBuilder::spheres: ");
  check_points(arguments, "centres", centres, count);
  check_radii(arguments, radii, count);
  check_each_finite(arguments, "colours", colours, count);
  ItemMaterial each = keep_material(data_->list, arguments, material);
  for (std::size_t i = 0; i < count; ++i) {
    if (colours != nullptr) each.colour = colours[i];
    data_->list.items.emplace_back(SphereItem{centres[i], radii[i], each});
  }
  return *this;
}

SceneBuilder& SceneBuilder::cylinders(const Vector* bases, const Vector* caps, const double* radii,
                                      const Colour* colours, std::size_t count, const Material& material) {
  const Arguments arguments("SceneBuilder::cylinders: ");
  check_points(arguments, "bases", bases, count);
  check_points(arguments, "caps", caps, count);
  for (std::size_t i = 0; i < count; ++i) check_cap(arguments, {"caps", i}, bases[i], caps[i]);
  check_radii(arguments, radii, count);
  check_each_finite(arguments, "colours", colours, count);
  ItemMaterial each = keep_material(data_->list, arguments, material);
  for (std::size_t i = 0; i < count; ++i) {
    if (colours != nullptr) each.colour = colours[i];
    data_->list.items.emplace_back(CylinderItem{bases[i], caps[i], radii[i], each});
  }
  return *this;
}

SceneBuilder& SceneBuilder::mesh(const std::vector<Vector>& vertices, const std::vector<Face>& triangles,
                                 const Material& material, const std::vector<Vector>& normals) {
  if (!normals.empty() && normals.size() != vertices.size())
    Arguments("SceneBuilder::mesh: ")
        .fail("normals", fmt::format("one for each of the {} vertices", vertices.size()),
              fmt::to_string(normals.size()));
  return mesh(vertices.data(), vertices.size(), triangles.data(), triangles.size(), material,
              normals.empty() ? nullptr : normals.data());
}

SceneBuilder& SceneBuilder::mesh(const Vector* vertices, std::size_t vertex_count, const Face* triangles,
                                 std::size_t triangle_count, const Material& material, const Vector* normals,
                                 const Colour* colours) {
  const Arguments arguments("SceneBuilder::mesh: ");
  check_points(arguments, "vertices", vertices, vertex_count);
  check_each_finite(arguments, "normals", normals, vertex_count);
  check_each_finite(arguments, "colours", colours, vertex_count);
  arguments.check_array("triangles", triangles, triangle_count);
  for (std::size_t i = 0; i < triangle_count; ++i) {
    for (const std::uint32_t corner : triangles[i]) {
      if (corner >= vertex_count)
        arguments.fail({"triangles", i}, fmt::format("vertex indices below {}", vertex_count), fmt::to_string(corner));
    }
  }
  const ItemMaterial kept = keep_material(data_->list, arguments, material);
  if (triangle_count == 0) return *this;

  auto arrays = std::make_shared<MeshArrays>();
  arrays->vertices.assign(vertices, vertices + vertex_count);
  arrays->triangles.assign(triangles, triangles + triangle_count);
  if (normals != nullptr) arrays->normals.assign(normals, normals + vertex_count);
  if (colours != nullptr) arrays->colours.assign(colours, colours + vertex_count);
  data_->list.items.emplace_back(MeshItem{std::move(arrays), kept});
  return *this;
}

SceneBuilder& SceneBuilder::add(const std::string& statements) {
  data_->list.items.emplace_back(TextItem{statements});
  return *this;
}

const std::string& SceneBuilder::text() const {
  const std::lock_guard lock(data_->text_mutex);
  const ItemList& list = data_->list;
  for (; data_->written_items < list.items.size(); ++data_->written_items)
    append_as_text(data_->text, list.items[data_->written_items], list);
  return data_->text;
}

Scene SceneBuilder::build(const LoadOptions& options) const {
  return Scene(Scene::Data::load(options, [&](ReadContext& context) { return load_items(data_->list, context); }));
}

}  // namespace wfrt::api
