#include <fmt/format.h>

#include "wfrt/wfrt.h"

namespace wfrt::api {
namespace {

template <class Number>
std::string written(const std::array<Number, 3>& v) {
  return fmt::format("<{}, {}, {}>", v[0], v[1], v[2]);
}

template <class Item>
std::string counted_list(const char* keyword, const std::vector<Item>& items) {
  std::string text = fmt::format("\n  {} {{ {}", keyword, items.size());
  for (const Item& item : items) text += ",\n    " + written(item);
  return text + " }";
}

std::string object_text(const char* shape, const std::string& values, const Material& m) {
  return fmt::format(
      "{} {{ {} pigment {{ rgb {} filter {} transmit {} }}"
      " finish {{ ambient {} diffuse {} specular {} roughness {} reflection {} }} interior {{ ior {} }} }}",
      shape, values, written(m.colour), m.filter, m.transmit, m.ambient, m.diffuse, m.specular, m.roughness,
      m.reflection, m.ior);
}

}  // namespace

SceneBuilder& SceneBuilder::add(const std::string& statements) {
  text_.append(statements).push_back('\n');
  return *this;
}

SceneBuilder& SceneBuilder::camera(const Vector& location, const Vector& look_at, double angle) {
  return add(fmt::format("camera {{ location {} right x * image_width / image_height angle {} look_at {} }}",
                         written(location), angle, written(look_at)));
}

SceneBuilder& SceneBuilder::background(const Colour& colour) {
  return add(fmt::format("background {{ rgb {} }}", written(colour)));
}

SceneBuilder& SceneBuilder::light(const Vector& position, const Colour& colour) {
  return add(fmt::format("light_source {{ {} rgb {} }}", written(position), written(colour)));
}

SceneBuilder& SceneBuilder::sphere(const Vector& centre, double radius, const Material& material) {
  return add(object_text("sphere", fmt::format("{}, {}", written(centre), radius), material));
}

SceneBuilder& SceneBuilder::cylinder(const Vector& base, const Vector& cap, double radius, const Material& material) {
  return add(object_text("cylinder", fmt::format("{}, {}, {}", written(base), written(cap), radius), material));
}

SceneBuilder& SceneBuilder::box(const Vector& corner, const Vector& opposite, const Material& material) {
  return add(object_text("box", written(corner) + ", " + written(opposite), material));
}

SceneBuilder& SceneBuilder::plane(const Vector& normal, double distance, const Material& material) {
  return add(object_text("plane", fmt::format("{}, {}", written(normal), distance), material));
}

SceneBuilder& SceneBuilder::mesh(const std::vector<Vector>& vertices,
                                 const std::vector<std::array<std::uint32_t, 3>>& triangles, const Material& material,
                                 const std::vector<Vector>& normals) {
  if (!normals.empty() && normals.size() != vertices.size())
    throw Error(Error::Kind::usage,
                fmt::format("a mesh has {} normals for {} vertices", normals.size(), vertices.size()));
  if (triangles.empty()) return *this;
  const std::string shading = normals.empty() ? "" : counted_list("normal_vectors", normals);
  return add(object_text(
      "mesh2", counted_list("vertex_vectors", vertices) + shading + counted_list("face_indices", triangles), material));
}

}  // namespace wfrt::api
