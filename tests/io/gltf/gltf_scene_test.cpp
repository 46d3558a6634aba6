#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/shading/surface.h"
#include "io/image/picture_writer.h"
#include "tests/support/flattened.h"
#include "tests/support/painted.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

// It starts as one node with the unit square in the plane z = 0, as a strip, whose uv show an image upright.
class Gltf : public testing::Test {
 protected:
  Gltf() {
    context.diagnostics.print = [this](const std::string& text) { warnings += text; };
    primitive()["attributes"] = {{"POSITION", accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})},
                                 {"TEXCOORD_0", accessor<float>("VEC2", {0, 1, 1, 1, 0, 0, 1, 0})}};
  }

  json& primitive() { return file["meshes"][0]["primitives"][0]; }

  int view(const std::string& bytes) {
    file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += bytes + std::string(-bytes.size() % 4, '\0');
    return static_cast<int>(file["bufferViews"].size()) - 1;
  }

  template <class T>
  int accessor(const std::string& type, const std::vector<T>& values, bool normalized = false) {
    const int place = view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
    file["accessors"].push_back({{"bufferView", place},
                                 {"type", type},
                                 {"normalized", normalized},
                                 {"componentType", sizeof(T) == 1 ? 5121 : 5126},
                                 {"count", values.size() / (type == "SCALAR" ? 1 : type.back() - '0')}});
    return static_cast<int>(file["accessors"].size()) - 1;
  }

  // Texture 0 has red and half clear green above, and blue and a grey that is 0.5 in linear light below.
  void use_material(const char* text) {
    const Pixel pixels[] = {{{1, 0, 0}}, {{0, 0.4F, 0}, 0.4F}, {{0, 0, 1}}, {Rgb::all(0.5F)}};
    const auto writer = open_picture({.path = folder / "a b.png", .width = 2, .height = 2, .alpha = true});
    writer->put({0, 0, 2, 2}, pixels);
    writer->commit();
    file["images"] = {{{"uri", "a%20b.png"}}};
    file["textures"] = {{{"source", 0}, {"sampler", 0}}};
    file["samplers"] = {{{"magFilter", 9728}}};
    file["materials"] = {json::parse(text)};
    primitive()["material"] = 0;
  }

  Scene read_bytes(const std::string& name, const std::string& bytes) {
    return read_scene(folder.write(name, bytes), context).at(0).scene;
  }

  Scene read(const json& changes = json::object()) {
    folder.write("a+b.bin", buffer);
    json whole = file;
    whole["buffers"] = {{{"uri", "a+b.bin"}, {"byteLength", buffer.size()}}};
    for (const auto& [pointer, value] : changes.items()) whole[json::json_pointer(pointer)] = value;
    return read_bytes("a.gltf", "\xEF\xBB\xBF" + whole.dump());
  }

  std::string as_glb() {
    file["buffers"] = {{{"byteLength", buffer.size()}}};
    std::string text = file.dump();
    text.append(-text.size() % 4, ' ');
    const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
           word(buffer.size()) + std::string("BIN\0", 4) + buffer;
  }

  // The layers that a ray along z meets.
  static std::vector<ShownLayer> layers_at(const Scene& scene, double x, double y) {
    const Hit hit = seen_at(scene, x, y);
    const SceneView view = scene.view();
    const TriangleRun& run = run_of(view, index_of(hit.primitive));
    const Index3 at = corners_of(view, run, run.uvs, index_of(hit.primitive));
    const auto& uvs = scene.geometry.uvs;
    const Vec2f uv = uvs.at(at.x) + (uvs[at.y] - uvs[at.x]) * hit.u + (uvs[at.z] - uvs[at.x]) * hit.v;
    TextureSite site{.share = 1};
    PatternHit where{.uv = {uv.x, uv.y}, .normal = {0, 0, 1}, .direction = {0, 0, -1}};
    ShownLayers shown;
    add_texture(view, material_at(scene, x, y).texture, site, where, true, true, shown);
    return shown.layers;
  }
  static Rgbft pigment_at(const Scene& scene, double x, double y) { return layers_at(scene, x, y).back().pigment; }

  ScratchFolder folder;
  ReadContext context;
  std::string warnings, buffer;
  json file = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                              "meshes": [{"primitives": [{"mode": 5}]}]})");
};

TEST_F(Gltf, EveryTriangleModeFillsTheSquareWithFacesTowardsZ) {
  const std::pair<int, std::vector<std::uint8_t>> modes[] = {
      {4, {0, 1, 2, 2, 1, 3}}, {5, {0, 1, 2, 3}}, {6, {0, 1, 3, 2}}};
  for (const auto& [mode, indices] : modes) {
    primitive()["mode"] = mode;
    primitive()["indices"] = accessor("SCALAR", indices);
    const Scene scene = read();
    ASSERT_EQ(scene.geometry.triangles.size(), 2);
    for (const Triangle& triangle : scene.geometry.triangles) {
      const auto corner = [&](int i) { return scene.geometry.vertices[triangle.vertices[i]]; };
      EXPECT_TRUE(is_about(cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 0, 1}));
    }
    for (const Vec2d at : {Vec2d{0.1, 0.5}, {0.9, 0.5}, {0.5, 0.1}, {0.5, 0.9}})
      EXPECT_TRUE(seen_at(scene, at.x, at.y).found()) << mode;
  }
  EXPECT_EQ(warnings, "");
}

TEST_F(Gltf, NodesScaleThenTurnThenMoveWithinTheirParents) {
  // The square becomes 2 x 1, turns a quarter about z to x in [-1, 0] and y in [0, 2], and moves by 5 and then by 10.
  file["nodes"] = json::parse(R"([
    {"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,10,3,1], "children": [1, 2]},
    {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [5, 0, 0]},
    {"mesh": 0}, {"mesh": 0, "translation": [-5, 0, 0]}])");
  const Scene scene = read();
  EXPECT_NEAR(depth_at(scene, 4.1, 11.9), 3, 1e-5);
  EXPECT_FALSE(seen_at(scene, 5.1, 11).found());
  EXPECT_NEAR(depth_at(scene, 0.3, 10.5), 3, 1e-5);
  EXPECT_EQ(scene.geometry.triangles.size(), 4);  // the last node is in no scene
}

TEST_F(Gltf, InstancesAndSparseAccessorsPlaceCopies) {
  const int offsets = accessor<float>("VEC3", {0, 0, 0, 2, 0, 0, 4, 0, 0});
  const int places = accessor<std::uint8_t>("SCALAR", {1}), values = accessor<float>("VEC3", {2, 0, 7});
  file["accessors"][offsets]["sparse"] = {{"count", 1},
                                          {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                                          {"values", {{"bufferView", values}}}};
  file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = offsets;
  file["extensionsRequired"] = {"EXT_mesh_gpu_instancing"};
  const Scene scene = read();
  EXPECT_NEAR(depth_at(scene, 2.3, 0.5), 7, 1e-5);
  EXPECT_NEAR(depth_at(scene, 4.3, 0.5), 0, 1e-5);
}

TEST_F(Gltf, ATextureStandsUprightAndIsMultipliedInLinearLight) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0.5, 1, 1, 0.5]}})");
  const Scene beside = read();
  file["images"] = {{{"bufferView", view(folder.read("a b.png"))}, {"mimeType", "image/png"}}};
  for (const Scene& scene : {beside, read_bytes("a.GLB", as_glb())}) {
    EXPECT_TRUE(near(pigment_at(scene, 0.2, 0.7).colour, {0.5F, 0, 0}, 0.01F));
    EXPECT_TRUE(near(pigment_at(scene, 0.7, 0.2).colour, {0.25F, 0.5F, 0.5F}, 0.01F));
    EXPECT_EQ(pigment_at(scene, 0.7, 0.8).transmit, 0);
  }
  EXPECT_TRUE(std::ranges::count(context.files, folder / "a b.png") > 0);
}

TEST_F(Gltf, AlphaIsBlendedOrCut) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 0.5]}})");
  EXPECT_NEAR(pigment_at(read({{"/materials/0/alphaMode", "BLEND"}}), 0.7, 0.8).transmit, 0.8, 0.01);
  const Scene cut = read({{"/materials/0/alphaMode", "MASK"}, {"/materials/0/alphaCutoff", 0.3}});
  EXPECT_EQ(pigment_at(cut, 0.2, 0.7).transmit, 0);
  EXPECT_EQ(pigment_at(cut, 0.7, 0.8).transmit, 1);
  EXPECT_EQ(cut.texturing.finishes[layers_at(cut, 0.7, 0.8).back().finish].specular, 0);
}

TEST_F(Gltf, ATextureIsMovedAndWrappedAsItsSamplerSays) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
                   "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}}})");
  // There uv is (1.2, 1.6).
  const auto shown = [&](int across, int down) {
    return pigment_at(read({{"/samplers/0/wrapS", across}, {"/samplers/0/wrapT", down}}), 0.6, 0.2).colour;
  };
  constexpr int repeat = 10497, mirror = 33648, edge = 33071;
  EXPECT_TRUE(near(shown(repeat, repeat), {0, 0, 1}));
  EXPECT_TRUE(near(shown(repeat, edge), {0, 0, 1}));
  EXPECT_TRUE(near(shown(mirror, mirror), {0, 1, 0}));
  EXPECT_TRUE(near(shown(edge, edge), Rgb::all(0.5F), 0.01F));
}

TEST_F(Gltf, EmissionShowsOnABlackSurface) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveTexture": {"index": 0},
                   "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  const Scene scene = read();
  const ShownLayer top = layers_at(scene, 0.7, 0.2).front();
  const Rgb emitted = top.pigment.colour * scene.texturing.finishes[top.finish].emission * (1 - top.pigment.transmit);
  EXPECT_TRUE(near(emitted, {2, 1, 0}, 0.02F));
}

TEST_F(Gltf, APolishedMetalMirrorsInItsColourAndARoughSurfaceDoesNot) {
  const auto finish = [&](const char* material) {
    use_material(material);
    const Scene scene = read();
    return scene.texturing.finishes[scene.texturing.textures[material_at(scene, 0.3, 0.5).texture].finish];
  };
  const Finish metal = finish(R"({"pbrMetallicRoughness": {"roughnessFactor": 0.1}})");
  const Finish chalk = finish(R"({"pbrMetallicRoughness": {"metallicFactor": 0}})");
  EXPECT_TRUE(metal.reflects() && metal.reflection_metallic == 1);
  EXPECT_TRUE(!chalk.reflects() && chalk.metallic == 0);
  EXPECT_GT(metal.specular_size, 10 * chalk.specular_size);
}

TEST_F(Gltf, ColoursOfVerticesAreMultipliedOnFacesAndPoints) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1]}})");
  primitive()["attributes"]["COLOR_0"] =
      accessor<std::uint8_t>("VEC3", {255, 0, 0, 0, 255, 0, 0, 0, 51, 0, 0, 0}, true);
  const Scene faces = read();
  const Index3 corners = faces.geometry.corners.at(faces.geometry.triangle_runs.at(0).textures);
  EXPECT_TRUE(is_about(faces.texturing.textures[corners.y].colour.colour, {0, 0.5, 0}));
  primitive()["mode"] = 0;
  EXPECT_TRUE(is_about(colour_at(read(), 0, 1), {0, 0, 0.2}));
}

TEST_F(Gltf, TheFirstCameraLooksDownItsNodesZ) {
  file["scenes"][0]["nodes"] = {0, 1};
  file["nodes"][1] = {{"camera", 0}, {"translation", {4, 0, 0}}, {"rotation", {0, 1, 0, 1}}};
  file["cameras"] = {{{"type", "perspective"}, {"perspective", {{"yfov", 2 * std::atan(0.25)}, {"znear", 0.1}}}}};
  context.options.width = 2 * context.options.height.emplace(100);
  const Settings settings = read().settings;
  EXPECT_FALSE(settings.staging.framed);
  EXPECT_TRUE(is_about(settings.camera.location + settings.origin, {4, 0, 0}));
  EXPECT_TRUE(is_about(settings.camera.direction, {-1, 0, 0}));
  EXPECT_TRUE(is_about(settings.camera.up, {0, 0.5, 0}));
  EXPECT_TRUE(is_about(settings.camera.right, {0, 0, -1}));
}

TEST_F(Gltf, BadFilesGetErrorsThatNameTheCause) {
  use_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  folder.write(".secret/a.bin", buffer);
  const int far = accessor<std::uint8_t>("SCALAR", {0, 1, 9}), broken = accessor("VEC3", std::vector(12, NAN));
  const std::tuple<const char*, json, const char*> cases[] = {
      {"/extensionsRequired", {"KHR_draco_mesh_compression"}, "KHR_draco_mesh_compression is not supported"},
      {"/asset/version", "1.0", "glTF 1.0 is not supported"},
      {"/nodes/0/children", {0}, "its own ancestor"},
      {"/nodes/0/mesh", 3, "no mesh 3"},
      {"/nodes/0/scale", {1, 2}, "'scale' must hold 3"},
      {"/scene", 1, "no scene 1"},
      {"/meshes/0/primitives/0/indices", far, "the index 9"},
      {"/meshes/0/primitives/0/attributes/POSITION", broken, "not finite"},
      {"/meshes/0/primitives/0/attributes/POSITION", 1, "wrong type"},
      {"/meshes/0/primitives/0/mode", 1, "no faces and no points"},
      {"/accessors/0/count", 4'000'000'000'000'000'000, "reach past the 48 bytes"},
      {"/accessors/0/byteOffset", 4, "reach past the 48 bytes"},
      {"/accessors/0", {{"count", 2'000'000'000}, {"type", "VEC3"}, {"componentType", 5126}}, "more elements"},
      {"/accessors/1/count", 3, "fewer TEXCOORD_0"},
      {"/bufferViews/0/byteLength", 1 << 30, "buffer view 0 reaches past"},
      {"/buffers/0/uri", "none.bin", "none.bin"},
      {"/buffers/0/uri", ".secret/a.bin", "hidden"},
      {"/images/0/uri", "none.png", "cannot read the image 'none.png'"},
      {"/images/0", {{"bufferView", 0}}, "neither a PNG nor a JPEG"},
      {"/extras", json::parse(std::string(300, '[') + std::string(300, ']')), "nests more than"}};
  for (const auto& [pointer, value, words] : cases) {
    const json change = {{pointer, value}};
    EXPECT_THAT(failure_of([&] { read(change); }), AllOf(HasSubstr("a.gltf: error"), HasSubstr(words))) << pointer;
  }
  EXPECT_THAT(failure_of([&] { read_bytes("a.gltf", "{\n\"asset\": ,"); }), HasSubstr("line 2"));
  EXPECT_THAT(failure_of([&] { read_bytes("a.glb", as_glb().substr(0, 200)); }), HasSubstr("no valid glTF"));
}

TEST_F(Gltf, ASmallFileThatListsTooManyTrianglesIsRefusedAtOnce) {
  primitive()["indices"] = accessor("SCALAR", std::vector<std::uint8_t>(1 << 20));
  file["meshes"][0]["primitives"] = std::vector<json>(200, primitive());
  EXPECT_THAT(failure_of([&] { read(); }), HasSubstr("too many objects"));
}

}  // namespace
}  // namespace wfrt
