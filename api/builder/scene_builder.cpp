#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "api/arguments.h"
#include "api/builder/items.h"
#include "api/handles.h"

namespace wfrt::api {
namespace {

constexpr Limits<double> grid_side_limits{2, 65535};  // the most of a df3 file

constexpr std::pair<const char*, double Material::*> material_numbers[] = {
    {"material.ambient", &Material::ambient},       {"material.diffuse", &Material::diffuse},
    {"material.specular", &Material::specular},     {"material.roughness", &Material::roughness},
    {"material.reflection", &Material::reflection}, {"material.filter", &Material::filter},
    {"material.transmit", &Material::transmit},     {"material.ior", &Material::ior},
    {"material.metallic", &Material::metallic}};

Rgbft pigment_colour(const Colour& colour, double filter, double transmit) {
  return {narrow(to_vec3(colour)), static_cast<float>(filter), static_cast<float>(transmit)};
}

// Checks the material, and stores it unless it differs from the last one only in its colour.
ItemMaterial keep_material(ItemList& list, const Arguments& arguments, const Material& material) {
  arguments.check_finite("material.colour", material.colour);
  bool is_new = list.materials.empty() || material.fresnel != list.materials.back().fresnel;
  for (const auto& [name, member] : material_numbers) {
    arguments.checked(name, material.*member, any_finite);
    is_new = is_new || material.*member != list.materials.back().*member;
  }
  if (is_new) list.materials.push_back(material);
  return {pigment_colour(material.colour, material.filter, material.transmit), list.materials.size() - 1};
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

// Empty if all items have the material's colour.
std::vector<Rgbft> checked_colours(const Arguments& arguments, const Colour* colours, const double* transmits,
                                   std::size_t count, const Material& material) {
  if (colours == nullptr && transmits == nullptr) return {};
  check_each_finite(arguments, "colours", colours, count);
  std::vector<Rgbft> result;
  result.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double transmit =
        transmits != nullptr ? arguments.checked({"transmits", i}, transmits[i], any_finite) : material.transmit;
    result.push_back(pigment_colour(colours != nullptr ? colours[i] : material.colour, material.filter, transmit));
  }
  return result;
}

template <class Form, class FormAt>
void add_bulk(ItemList& list, std::size_t count, FormAt form_at, std::vector<Rgbft>&& colours, ItemMaterial material) {
  if (count == 0) return;
  auto arrays = std::make_shared<typename BulkItem<Form>::Arrays>();
  arrays->forms.reserve(count);
  for (std::size_t i = 0; i < count; ++i) arrays->forms.push_back(form_at(i));
  arrays->colours = std::move(colours);
  list.add(BulkItem<Form>{std::move(arrays), material});
}

void check_radii(const Arguments& arguments, const double* radii, std::size_t count) {
  arguments.check_array("radii", radii, count);
  for (std::size_t i = 0; i < count; ++i) arguments.checked({"radii", i}, radii[i], non_negative);
}

void check_cap(const Arguments& arguments, ArgumentName name, const Vector& base, const Vector& cap) {
  if (cap == base) arguments.fail(name, "a point other than the base", written(cap));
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

SceneBuilder& SceneBuilder::studio(const Vector& up) {
  if (std::ranges::count(up, 0) != 2 || length(to_vec3(up)) != 1)
    Arguments("SceneBuilder::studio: ").fail("up", "a coordinate axis", written(up));
  data_->list.studio_up = up;
  return *this;
}

SceneBuilder& SceneBuilder::camera(const Vector& location, const Vector& look_at, double angle) {
  Arguments("SceneBuilder::camera: ").check_view(location, look_at, angle);
  data_->list.add(CameraItem{location, look_at, angle});
  return *this;
}

SceneBuilder& SceneBuilder::background(const Colour& colour) {
  Arguments("SceneBuilder::background: ").check_finite("colour", colour);
  data_->list.add(BackgroundItem{colour});
  return *this;
}

SceneBuilder& SceneBuilder::light(const Vector& position, const Colour& colour) {
  const Arguments arguments("SceneBuilder::light: ");
  arguments.check_finite("position", position);
  arguments.check_finite("colour", colour);
  data_->list.add(LightItem{position, colour});
  return *this;
}

SceneBuilder& SceneBuilder::sphere(const Vector& centre, double radius, const Material& material) {
  const Arguments arguments("SceneBuilder::sphere: ");
  arguments.check_finite("centre", centre);
  arguments.checked("radius", radius, non_negative);
  data_->list.add(SphereItem{{to_vec3(centre), radius}, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::cylinder(const Vector& base, const Vector& cap, double radius, const Material& material) {
  const Arguments arguments("SceneBuilder::cylinder: ");
  arguments.check_finite("base", base);
  arguments.check_finite("cap", cap);
  check_cap(arguments, "cap", base, cap);
  arguments.checked("radius", radius, non_negative);
  data_->list.add(CylinderItem{{to_vec3(base), to_vec3(cap), radius}, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::box(const Vector& corner, const Vector& opposite, const Material& material) {
  const Arguments arguments("SceneBuilder::box: ");
  arguments.check_finite("corner", corner);
  arguments.check_finite("opposite", opposite);
  data_->list.add(BoxItem{corner, opposite, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::plane(const Vector& normal, double distance, const Material& material) {
  const Arguments arguments("SceneBuilder::plane: ");
  arguments.check_direction("normal", normal);
  arguments.checked("distance", distance, any_finite);
  data_->list.add(PlaneItem{normal, distance, keep_material(data_->list, arguments, material)});
  return *this;
}

SceneBuilder& SceneBuilder::spheres(const Vector* centres, const double* radii, const Colour* colours,
                                    std::size_t count, const Material& material, const double* transmits) {
  const Arguments arguments("SceneBuilder::spheres: ");
  check_points(arguments, "centres", centres, count);
  check_radii(arguments, radii, count);
  const ItemMaterial kept = keep_material(data_->list, arguments, material);
  const auto sphere = [&](std::size_t i) { return SphereModel{to_vec3(centres[i]), radii[i]}; };
  add_bulk<SphereModel>(data_->list, count, sphere, checked_colours(arguments, colours, transmits, count, material),
                        kept);
  return *this;
}

SceneBuilder& SceneBuilder::cylinders(const Vector* bases, const Vector* caps, const double* radii,
                                      const Colour* colours, std::size_t count, const Material& material,
                                      const double* transmits) {
  const Arguments arguments("SceneBuilder::cylinders: ");
  check_points(arguments, "bases", bases, count);
  check_points(arguments, "caps", caps, count);
  for (std::size_t i = 0; i < count; ++i) check_cap(arguments, {"caps", i}, bases[i], caps[i]);
  check_radii(arguments, radii, count);
  const ItemMaterial kept = keep_material(data_->list, arguments, material);
  const auto cylinder = [&](std::size_t i) { return CylinderModel{to_vec3(bases[i]), to_vec3(caps[i]), radii[i]}; };
  add_bulk<CylinderModel>(data_->list, count, cylinder, checked_colours(arguments, colours, transmits, count, material),
                          kept);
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
                                 const Colour* colours, const double* transmits) {
  const Arguments arguments("SceneBuilder::mesh: ");
  check_points(arguments, "vertices", vertices, vertex_count);
  check_each_finite(arguments, "normals", normals, vertex_count);
  arguments.check_array("triangles", triangles, triangle_count);
  for (std::size_t i = 0; i < triangle_count; ++i) {
    for (const std::uint32_t corner : triangles[i]) {
      if (corner >= vertex_count)
        arguments.fail({"triangles", i}, fmt::format("vertex indices below {}", vertex_count), fmt::to_string(corner));
    }
  }
  const ItemMaterial kept = keep_material(data_->list, arguments, material);
  std::vector<Rgbft> own_colours = checked_colours(arguments, colours, transmits, vertex_count, material);
  if (triangle_count == 0) return *this;

  auto arrays = std::make_shared<MeshArrays>();
  arrays->vertices.assign(vertices, vertices + vertex_count);
  arrays->triangles.assign(triangles, triangles + triangle_count);
  if (normals != nullptr) arrays->normals.assign(normals, normals + vertex_count);
  arrays->colours = std::move(own_colours);
  data_->list.add(MeshItem{std::move(arrays), kept});
  return *this;
}

SceneBuilder& SceneBuilder::volume(const float* densities, const std::array<std::size_t, 3>& size, const Vector& first,
                                   const Vector& last, const std::vector<Colour>& colours, double extinction) {
  const Arguments arguments("SceneBuilder::volume: ");
  arguments.check_finite("first", first);
  arguments.check_finite("last", last);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    arguments.checked({"size", axis}, static_cast<double>(size[axis]), grid_side_limits);
    if (!(first[axis] < last[axis])) arguments.fail("last", "a point beyond the first on each axis", written(last));
  }
  const std::size_t count = size[0] * size[1] * size[2];
  if (count >= no_index) arguments.fail("size", fmt::format("fewer than {} points", no_index), fmt::to_string(count));
  arguments.check_array("densities", densities, count);
  for (std::size_t i = 0; i < count; ++i) arguments.checked({"densities", i}, densities[i], Limits<float>{0, 1});
  if (colours.empty()) arguments.fail("colours", "at least one", "none");
  check_each_finite(arguments, "colours", colours.data(), colours.size());
  arguments.checked("extinction", extinction, non_negative);

  auto grid = std::make_shared<const DensityGrid>(
      DensityGrid{convert<int>(Vec3<std::size_t>{size[2], size[1], size[0]}), {densities, densities + count}});
  data_->list.add(VolumeItem{std::move(grid), first, last, colours, extinction});
  return *this;
}

SceneBuilder& SceneBuilder::add(const std::string& statements) {
  data_->list.add(TextItem{statements});
  return *this;
}

const std::string& SceneBuilder::text() const {
  const std::lock_guard lock(data_->text_mutex);
  const ItemList& list = data_->list;
  for (; data_->written_items < list.items.size(); ++data_->written_items)
    append_as_text(data_->text, list.items[data_->written_items], list);
  return data_->text;
}

std::size_t SceneBuilder::line_count() const {
  return std::ranges::count(std::string_view(scene_preamble), '\n') + data_->list.lines;
}

Scene SceneBuilder::build(const LoadOptions& options) const {
  return Scene(Scene::Data::load(options, [&](ReadContext& context) { return load_items(data_->list, context); }));
}

}  // namespace wfrt::api
