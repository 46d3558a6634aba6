#include "io/gltf/gltf_scene.h"

#include "io/base/files.h"
#include "io/flatten/csg_flattener.h"
#include "io/flatten/scene_assembler.h"
#include "io/flatten/studio.h"
#include "io/gltf/gltf_meshes.h"

namespace wfrt {
namespace {

// Scales, then turns by the quaternion x, y, z, w, then moves.
Affine3d gltf_placement(Vec3d scale, std::span<const double> turn, Vec3d offset) {
  const Vec3d axis{turn[0], turn[1], turn[2]};
  const double twice = 2 / max(dot(axis, axis) + square(turn[3]), 1e-30);
  const auto turned = [&](Vec3d v) { return v + cross(axis, cross(axis, v) + v * turn[3]) * twice; };
  return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}), offset};
}

Vec3d triple_at(const std::vector<double>& numbers, std::size_t first = 0) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

class GltfSceneReader {
 public:
  GltfSceneReader(const std::filesystem::path& path, ReadContext& context)
      : options_(context.options), file_(path, context), assembler_(context.diagnostics) {}

  Scene read() {
    walk_nodes();
    if (!has_faces_ && points_.positions.empty()) file_.fail("the scene holds no faces and no points");
    assembler_.add(as_spheres(std::move(points_), options_.point_radius));
    Settings& settings = assembler_.scene().settings;
    use_studio(settings, {0, 1, 0}, camera_.has_value());
    settings.camera = camera_.value_or(settings.camera);
    return assembler_.finish();
  }

 private:
  // A file without scenes is a library; it shows all its trees of nodes.
  std::vector<int> roots() const {
    const tinygltf::Model& model = file_.model();
    if (!model.scenes.empty()) return file_.item(model.scenes, max(model.defaultScene, 0), "scene").nodes;
    std::set<int> children;
    for (const tinygltf::Node& node : model.nodes) children.insert(node.children.begin(), node.children.end());
    std::vector<int> tops;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      if (!children.contains(node)) tops.push_back(node);
    }
    return tops;
  }

  void walk_nodes() {
    std::vector<std::pair<int, Affine3d>> waiting;  // a node, and its parent's transform
    const auto push = [&](const std::vector<int>& nodes, const Affine3d& to_world) {
      for (std::size_t i = nodes.size(); i-- > 0;) waiting.emplace_back(nodes[i], to_world);
    };
    std::vector<bool> met(file_.model().nodes.size());
    for (push(roots(), {}); !waiting.empty();) {
      const auto [index, outer] = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& node = file_.item(file_.model().nodes, index, "node");
      if (met[index]) file_.fail(fmt::format("node {} is its own ancestor, or has two parents", index));
      met[index] = true;
      const Affine3d to_world = transform_of(node).then(outer);
      if (node.skin >= 0) file_.warn("skins are ignored; their meshes keep the pose that they were made in");
      if (node.mesh >= 0) add_copies(node, to_world);
      if (node.camera >= 0 && !camera_) camera_ = camera_of(node.camera, to_world);
      push(node.children, to_world);
    }
  }

  Affine3d transform_of(const tinygltf::Node& node) const {
    if (node.matrix.empty())
      return gltf_placement(triple_at(file_.numbers(node.scale, {1, 1, 1}, "scale")),
                            file_.numbers(node.rotation, {0, 0, 0, 1}, "rotation"),
                            triple_at(file_.numbers(node.translation, {0, 0, 0}, "translation")));
    const std::vector<double> columns = file_.numbers(node.matrix, std::vector<double>(16), "matrix");
    return {triple_at(columns), triple_at(columns, 4), triple_at(columns, 8), triple_at(columns, 12)};
  }

  void add_copies(const tinygltf::Node& node, const Affine3d& to_world) {
    const GltfMesh& mesh = meshes_.mesh(node.mesh);
    const tinygltf::Value& instancing = gltf_extension(node.extensions, "EXT_mesh_gpu_instancing");
    std::optional<std::size_t> count;
    const auto attribute = [&](const char* name, int components) -> std::optional<GltfAccessor> {
      if (!instancing.Has("attributes") || !instancing.Get("attributes").Has(name)) return std::nullopt;
      const GltfAccessor values(file_, instancing.Get("attributes").Get(name).Get<int>(), components, components);
      if (count.value_or(values.size()) != values.size()) file_.fail("the attributes of instances differ in length");
      count = values.size();
      return values;
    };
    const auto scales = attribute("SCALE", 3), turns = attribute("ROTATION", 4), offsets = attribute("TRANSLATION", 3);
    cost_ +=
        (solid_cost + 2.0 * static_cast<double>(mesh.points.positions.size())) * static_cast<double>(count.value_or(1));
    if (cost_ > max_scene_cost) fail_too_large(file_.where());
    for (std::size_t i = 0; i < count.value_or(1); ++i) {
      const Affine3d own = gltf_placement(scales ? scales->triple(i) : Vec3d::all(1),
                                          turns ? (*turns)[i] : std::array<double, 4>{0, 0, 0, 1},
                                          offsets ? offsets->triple(i) : Vec3d{});
      add_copy(mesh, own.then(to_world));
    }
  }

  void add_copy(const GltfMesh& mesh, const Affine3d& to_world) {
    for (const Vec3d& column : {to_world.x, to_world.y, to_world.z, to_world.offset}) {
      if (!(dot(column, column) < 1e60)) file_.fail("a node's coordinates are too large");
    }
    if (!std::isnormal(to_world.determinant())) return file_.warn("a node whose scale is 0 along an axis is left out");
    for (const Vec3d& position : mesh.points.positions) points_.positions.push_back(to_world.point(position));
    points_.colours.insert(points_.colours.end(), mesh.points.colours.begin(), mesh.points.colours.end());
    if (!mesh.faces) return;
    Object object = *mesh.faces;
    object.apply(to_world);
    assembler_.add(std::move(object), [this] { return file_.where(); });
    has_faces_ = true;
  }

  // It keeps the height of its view, and takes the picture's shape.
  Camera camera_of(int index, const Affine3d& to_world) const {
    const tinygltf::Camera& camera = file_.item(file_.model().cameras, index, "camera");
    const bool flat = camera.type == "orthographic";
    const double height = flat ? 2 * std::abs(camera.orthographic.ymag) : 2 * std::tan(camera.perspective.yfov / 2);
    if (!(height > 0 && height < 1e15) || !std::isnormal(to_world.determinant()) || !(length(to_world.offset) < 1e30))
      file_.fail(fmt::format("camera {} has no usable view", index));
    const double aspect = static_cast<double>(options_.width.value_or(800)) / options_.height.value_or(600);
    const Vec3d back = normalize(to_world.z), right = normalize(cross(to_world.y, back));
    return {.projection = flat ? Projection::orthographic : Projection::perspective,
            .location = to_world.offset,
            .direction = narrow(-back),
            .right = narrow(right * (height * aspect)),
            .up = narrow(cross(back, right) * height)};
  }

  const ReadOptions& options_;
  GltfFile file_;
  GltfMeshes meshes_{file_};
  SceneAssembler assembler_;
  PointCloud points_;
  std::optional<Camera> camera_;
  bool has_faces_ = false;
  double cost_ = 0;  // of the copies of meshes, each as an instance
};

}  // namespace

bool is_gltf_file(const std::filesystem::path& path) {
  return has_extension(path, ".gltf") || has_extension(path, ".glb");
}

Scene read_gltf_scene(const std::filesystem::path& path, ReadContext& context) {
  return GltfSceneReader(path, context).read();
}

}  // namespace wfrt
