#include "io/gltf/gltf_meshes.h"

#include "io/flatten/csg_flattener.h"
#include "io/flatten/studio.h"

namespace wfrt {
namespace {

std::vector<Index3> triangles_of_mode(int mode, const std::vector<Index>& order) {
  std::vector<Index3> faces;
  for (std::size_t i = 2; i < order.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    Index3 face{order[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2], order[i - 1], order[i]};
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(face.x, face.y);
    faces.push_back(face);
  }
  return faces;
}

}  // namespace

// Primitives can share accessors, so a small file can list any number of triangles.
GltfMeshes::GltfMeshes(GltfFile& file) : file_(file) {
  double cost = 0;
  for (const tinygltf::Mesh& mesh : file.model().meshes) {
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const auto positions = attribute(primitive, "POSITION", 3, 3);
      if (!positions) continue;
      const auto count = static_cast<double>(
          primitive.indices < 0 ? positions->size() : GltfAccessor(file, primitive.indices, 1, 1).size());
      cost += primitive.mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : count;
    }
  }
  if (cost > max_scene_cost) fail_too_large(file.where());
}

const GltfMesh& GltfMeshes::mesh(int index) {
  const auto [entry, is_new] = meshes_.try_emplace(index);
  GltfMesh& mesh = entry->second;
  if (!is_new) return mesh;
  std::vector<Object> parts;
  for (const tinygltf::Primitive& primitive : file_.item(file_.model().meshes, index, "mesh").primitives) {
    const std::optional<GltfAccessor> positions = attribute(primitive, "POSITION", 3, 3);
    if (!primitive.targets.empty()) file_.warn("morph targets are ignored");
    if (primitive.mode < 0 || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
      file_.fail(fmt::format("mesh {} has the unknown mode {}", index, primitive.mode));
    if (!positions) {
      file_.warn("a primitive without positions is skipped");
    } else if (primitive.mode == TINYGLTF_MODE_POINTS) {
      add_points(primitive, *positions, mesh.points);
    } else if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
      file_.warn("lines have no surface, and are skipped");
    } else if (Object part = read_faces(primitive, *positions); !part.mesh()->faces.empty()) {
      parts.push_back(std::move(part));
    }
  }
  if (!parts.empty()) mesh.faces = parts.size() == 1 ? parts[0] : Object{make_compound(Combination::union_, parts)};
  return mesh;
}

std::optional<GltfAccessor> GltfMeshes::attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                                  int least, int most) const {
  const auto found = primitive.attributes.find(name);
  if (found == primitive.attributes.end()) return std::nullopt;
  const GltfAccessor accessor(file_, found->second, least, most);
  if (accessor.size() < file_.model().accessors[primitive.attributes.at("POSITION")].count)
    file_.fail(fmt::format("accessor {} has fewer {} than its primitive has vertices", found->second, name));
  return accessor;
}

GltfMeshes::Vertices GltfMeshes::vertices_of(const tinygltf::Primitive& primitive, std::size_t count) {
  const auto indices =
      primitive.indices < 0 ? std::nullopt : std::optional(GltfAccessor(file_, primitive.indices, 1, 1));
  Vertices vertices;
  vertices.order.resize(indices ? indices->size() : count);
  places_.resize(max(places_.size(), count), no_index);
  for (std::size_t i = 0; i < vertices.order.size(); ++i) {
    const double number = indices ? (*indices)[i][0] : static_cast<double>(i);
    if (number < 0 || number >= static_cast<double>(count))
      file_.fail(fmt::format("accessor {} holds the index {}, but its primitive has {} vertices", primitive.indices,
                             number, count));
    const auto vertex = static_cast<Index>(number);
    if (places_[vertex] == no_index) places_[vertex] = append(vertices.used, vertex);
    vertices.order[i] = places_[vertex];
  }
  for (const Index vertex : vertices.used) places_[vertex] = no_index;
  return vertices;
}

const GltfMaterial& GltfMeshes::material(int index) {
  return materials_.try_emplace(index, file_, images_, index).first->second;
}

void GltfMeshes::add_points(const tinygltf::Primitive& primitive, const GltfAccessor& positions, PointCloud& cloud) {
  const GltfMaterial& look = material(primitive.material);
  if (look.uv()) file_.warn("points show no texture");
  const std::optional<GltfAccessor> colours = attribute(primitive, "COLOR_0", 3, 4);
  const Rgb plain = primitive.material < 0 ? linear_clay() : look.tint().of({1, 1, 1, 1}).colour;
  for (const Index vertex : vertices_of(primitive, positions.size()).used) {
    cloud.positions.push_back(positions.triple(vertex));
    cloud.colours.push_back(colours ? look.tint().of((*colours)[vertex]).colour : plain);
  }
}

Object GltfMeshes::read_faces(const tinygltf::Primitive& primitive, const GltfAccessor& positions) {
  const GltfMaterial& look = material(primitive.material);
  const Vertices vertices = vertices_of(primitive, positions.size());
  MeshModel model{.faces = triangles_of_mode(primitive.mode, vertices.order)};
  for (const Index vertex : vertices.used) model.vertices.push_back(narrow(positions.triple(vertex)));
  if (const auto normals = attribute(primitive, "NORMAL", 3, 3)) {
    for (const Index vertex : vertices.used) model.normals.push_back(narrow(normals->triple(vertex)));
    model.face_normals = model.faces;
  }
  if (look.uv()) {
    const std::string name = "TEXCOORD_" + std::to_string(look.uv()->set);
    const std::optional<GltfAccessor> uvs = attribute(primitive, name, 2, 2);
    if (!uvs) file_.warn("a primitive lacks " + name + ", and shows one point of its texture");
    for (const Index vertex : vertices.used) {
      const Vec3f uv = narrow(look.uv()->transform.point(uvs ? uvs->triple(vertex) : Vec3d{}));
      model.uvs.push_back({uv.x, uv.y});
    }
    model.face_uvs = model.faces;
  }
  if (const auto colours = attribute(primitive, "COLOR_0", 3, 4)) read_colours(*colours, look, vertices, model);
  Object object{make_mesh(std::move(model))};
  object.set_texture(look.texture());
  return object;
}

void GltfMeshes::read_colours(const GltfAccessor& colours, const GltfMaterial& material, const Vertices& vertices,
                              MeshModel& model) {
  if (material.has_colour_image()) {
    const auto is_tinted = [&](Index vertex) { return min_component(colours.triple(vertex)) < 0.99; };
    if (std::any_of(vertices.used.begin(), vertices.used.end(), is_tinted))
      file_.warn("the colours of vertices give way to the base colour's texture");
    return;
  }
  std::map<std::array<double, 4>, Index> known;
  std::vector<Index> textures;
  for (const Index vertex : vertices.used) {
    const auto [entry, is_new] = known.try_emplace(colours[vertex]);
    if (is_new) entry->second = append(model.textures, material.texture_with(material.tint().of(entry->first)));
    textures.push_back(entry->second);
  }
  for (const Index3& face : model.faces)
    model.face_textures.push_back({textures[face.x], textures[face.y], textures[face.z]});
}

}  // namespace wfrt
