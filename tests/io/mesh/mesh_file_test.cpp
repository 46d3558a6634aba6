#include "io/mesh/mesh_file.h"

#include <gmock/gmock.h>

#include "io/model/texture_builder.h"
#include "scratch_folder.h"

namespace wfrt {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MeshFile : public testing::Test {
 protected:
  MeshModel read(const std::string& name, const std::string& bytes, bool colours = true) {
    context.diagnostics.print = [this](const std::string& text) { warnings += text; };
    return read_mesh(folder.write(name, bytes), {"scene.pov", 9}, colours, context);
  }

  Rgbft colour_at(const MeshModel& mesh, int face, int corner) {
    Scene scene;
    const Index texture =
        TextureBuilder(scene, context.diagnostics).add(mesh.textures.at(mesh.face_textures.at(face)[corner]));
    return scene.texturing.textures[texture].colour;
  }

  ScratchFolder folder;
  ReadContext context;
  std::string warnings;
};

TEST_F(MeshFile, HoppeCornersOverrideVerticesWhichOverrideFaces) {
  const MeshModel mesh = read("a.m", R"(# ids have gaps
Vertex 40  0 0 0 {normal=(0 0 2) rgb=(0 1 0)}
Vertex 7   1 0 0 {wid=7 normal=(0 0 1) Opos=(1 2 3)}
Vertex 12  1 1e0 0 {normal=(0 0 1)}
Vertex 13  0 1 0
Face 5  40 7 12 {mat="red {brick} #1" rgb=(1 0 0)}
Face 9  40 12 13
Corner 12 5 {normal=(3 0 0) rgb=(0 0 1)}
Edge 40 12 {sharp})");
  EXPECT_THAT(mesh.faces, ElementsAre(Index3{0, 1, 2}, Index3{0, 2, 3}));
  EXPECT_EQ(mesh.normals[mesh.face_normals[0].x], (Vec3f{0, 0, 1}));
  EXPECT_EQ(mesh.normals[mesh.face_normals[0].z], (Vec3f{1, 0, 0}));
  EXPECT_EQ(mesh.face_normals[1], no_corners);
  EXPECT_EQ(colour_at(mesh, 0, 0).colour, (Rgb{0, 1, 0}));
  EXPECT_EQ(colour_at(mesh, 0, 1).colour, (Rgb{1, 0, 0}));
  EXPECT_EQ(colour_at(mesh, 0, 2).colour, (Rgb{0, 0, 1}));
}

TEST_F(MeshFile, ObjTakesEveryFormOfCorner) {
  const MeshModel mesh = read("a.obj", R"(v 0 0 0
v +1 0 0 1
v 0 1 0 # a comment
v nan 0 0
vt 0.25 0.75
vn 0 0 5
o thing
f 1 2 3
f 1/1 2/1 3/1
f -4//1 -3//1 \
  -2//-1
f 1/1/1 2/1/1 3/1/1)");
  EXPECT_THAT(mesh.faces, AllOf(testing::SizeIs(4), testing::Each(Index3{0, 1, 2})));
  EXPECT_THAT(mesh.face_normals, ElementsAre(no_corners, no_corners, Index3{}, Index3{}));
  EXPECT_EQ(mesh.uvs[mesh.face_uvs[1].y], (Vec2f{0.25F, 0.75F}));
  // Without uv of its own a face is mapped about the centre, (1/3, 1/3, 0).
  EXPECT_FLOAT_EQ(mesh.uvs[mesh.face_uvs[0].x].x, 0.25F);
  EXPECT_FLOAT_EQ(mesh.uvs[mesh.face_uvs[0].x].y, 0.25F);
}

TEST_F(MeshFile, AConcaveFaceKeepsItsArea) {
  const MeshModel mesh =
      read("u.obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8");
  float area = 0;
  for (const auto [a, b, c] : mesh.faces)
    area += length(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a])) / 2;
  EXPECT_FLOAT_EQ(area, 7);
}

TEST_F(MeshFile, ObjMaterialsColourFacesOnlyWhenAskedFor) {
  folder.write("My Paints.mtl", "\xEF\xBB\xBFnewmtl sea glass\r\nKd 0 0.5 1\r\nd 0.75\r\n");
  const std::string obj =
      "mtllib C:\\models\\my paints.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nusemtl sea glass\nf 1 2 3";
  const MeshModel mesh = read("a.obj", obj);
  EXPECT_EQ(mesh.face_textures[0], no_corners);
  EXPECT_EQ(colour_at(mesh, 1, 0), (Rgbft{{0, 0.5F, 1}, 0, 0.25F}));
  EXPECT_TRUE(read("a.obj", obj, false).textures.empty());
  EXPECT_THAT(warnings, HasSubstr("; reading '" + (folder / "My Paints.mtl").string()));
  read("b.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  EXPECT_THAT(warnings, AllOf(HasSubstr("b.obj:1:"), HasSubstr("lost.mtl")));
}

TEST_F(MeshFile, AMissingTextureIsBlamedOnItsLineOfTheMaterials) {
  folder.write("a.mtl", "newmtl wall\nKd 1 1 1\nmap_Kd brick.png\n");
  folder.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wall\nf 1 2 3");
  EXPECT_THAT(failure_of([&] { read_mesh_scene(folder / "a.obj", context); }),
              AllOf(HasSubstr("a.mtl:3:"), HasSubstr("brick.png")));
}

std::string ply_header(const std::string& format, const std::string& vertices = "3") {
  return "ply\nformat " + format + " 1.0\nelement vertex " + vertices +
         "\nproperty short x\nproperty float y\nproperty uchar z\nproperty uchar red\nproperty uchar green\n"
         "property uchar blue\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n";
}

TEST_F(MeshFile, PlyReadsTheSameFromTextAndBothByteOrders) {
  // The little-endian body begins with a line feed.
  for (const std::string& bytes :
       {ply_header("ascii") + "10 0 0 255 51 0\n0 1.5 0 0 0 0\n-2 0 1 0 0 0\n3 0 1 2\n",
        ply_header("binary_little_endian") +
            "\n\0\0\0\0\0\0\xff\x33\0\0\0\0\0\xc0\x3f\0\0\0\0\xfe\xff\0\0\0\0\1\0\0\0\3\0\1\2"s,
        ply_header("binary_big_endian") +
            "\0\n\0\0\0\0\0\xff\x33\0\0\0\x3f\xc0\0\0\0\0\0\0\xff\xfe\0\0\0\0\1\0\0\0\3\0\1\2"s}) {
    const MeshModel mesh = read("a.ply", bytes);
    EXPECT_THAT(mesh.vertices, ElementsAre(Vec3f{10, 0, 0}, Vec3f{0, 1.5F, 0}, Vec3f{-2, 0, 1}));
    EXPECT_THAT(mesh.faces, ElementsAre(Index3{0, 1, 2}));
    EXPECT_EQ(colour_at(mesh, 0, 0).colour, (Rgb{1, 0.2F, 0}));
  }
}

std::string text_stl() {
  return "solid a\nfacet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  VERTEX 2 0 0\n  vertex 0 1 0\n "
         "endloop\nendfacet\nendsolid a\n";
}

std::string binary_stl() {
  std::string bytes = "solid, as some binary headers say" + std::string(47, ' ') + "\1\0\0\0"s + std::string(50, '\0');
  return bytes.replace(84 + 24, 4, "\0\0\0\x40"s).replace(84 + 40, 4, "\0\0\x80\x3f"s);
}

TEST_F(MeshFile, StlReadsTheSameFromTextAndBinary) {
  for (const std::string& bytes : {text_stl(), binary_stl()})
    EXPECT_THAT(read("a.STL", bytes).vertices, ElementsAre(Vec3f{}, Vec3f{2, 0, 0}, Vec3f{0, 1, 0}));
}

TEST_F(MeshFile, TakesTextAsPeopleSaveIt) {
  for (const std::string& end : {"\r\n"s, "\r"s, " \t\n\n"s}) {
    std::string text = "\xEF\xBB\xBF";
    for (const char* line : {"v 0 0 0", "# caf\xE9", "v\t1 0 0", "v 0 1 0", "f 1 2 3"}) text += line + end;
    EXPECT_THAT(read("d\xC3\xA9j\xC3\xA0 vu.OBJ", text + "\x1A").faces, ElementsAre(Index3{0, 1, 2}));
  }
}

TEST_F(MeshFile, ErrorsNameTheFileTheLineAndTheScene) {
  const std::string m = "Vertex 1 0 0 0\nVertex 2 1 0 0\nVertex 3 0 1 0\n", obj = "v 0 0 0\nv 1 0 0\n";
  const struct {
    std::string name, bytes, place, words;
  } cases[] = {
      {"a.m", m + "Face 1 1 2 41", ":4:12:", "vertex 41"},
      {"a.m", m + "Face 1 1 2", ":4:", "at least 3"},
      {"a.m", m + "Corner 1 8", ":4:", "face 8"},
      {"a.m", m + "Vertex 2 0 0 0", ":4:", "twice"},
      {"a.m", m + "Vertex 4 0 0 1 {normal=(0 0", ":4:", "a number"},
      {"a.m", m + "Vertex 4 0 0 1 {a=\"b}", ":4:", "not closed"},
      {"a.m", "function y = f(x)", ":1:", "expected Vertex"},
      {"a.m", m, ":", "no faces"},
      {"a.obj", obj + "v 0 1e99 0\nf 1 2 3", ":3:", "not finite"},
      {"a.obj", obj + "v 0 1,5 0", ":3:5:", "a number"},
      {"a.obj", obj + "f 0 1 2", ":3:", "index 0"},
      {"a.obj", obj + "vn 0 0 1\nf 1//1 2//2 1//1", ":4:", "normal index 2"},
      {"a.obj", obj + "surf 0 1 0 1 1 2", ":3:", "not supported"},
      {"a.ply", ply_header("ascii").substr(0, 38), ":4:", "header"},
      {"a.ply", ply_header("ascii", "2000000000") + "0 0 0 0 0 0", ":13:", "ends before"},
      {"a.ply", ply_header("ascii", "1") + "0 0 0 0 0 0\n3 0 0 5", ":14:", "index 5"},
      {"a.ply", ply_header("binary_big_endian") + "abc", ":", "ends before"},
      {"a.stl", text_stl().substr(0, 53), ":4:", "endsolid"},
      {"a.stl", binary_stl().substr(0, 120), ":", "0 of 1 facets"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT(failure_of([&] { read(bad.name, bad.bytes); }),
                AllOf(HasSubstr(bad.name + bad.place), HasSubstr(bad.words), HasSubstr("scene.pov:9")));
  }
}

TEST_F(MeshFile, AMeshAloneFillsThePictureWithoutLeavingIt) {
  const auto path = folder.write("a.obj", "v 500 0 0\nv 530 0 0\nv 500 9 0\nv 500 0 -4\nf 1 2 3\nf 1 3 4");
  for (const int width : {300, 600, 1500}) {
    context.options.width = width;
    const Scene scene = read_mesh_scene(path, context);
    const Camera& camera = scene.settings.camera;
    EXPECT_NEAR(length(camera.right) / length(camera.up), width / 600.0, 1e-5);
    EXPECT_GT(dot(cross(camera.up, camera.right), camera.direction), 0) << "right-handed space must not be mirrored";
    float reach = 0;
    for (const Vec3d corner : {Vec3d{500, 0, 0}, {530, 0, 0}, {500, 9, 0}, {500, 0, -4}}) {
      const Vec3f ray = narrow(corner - scene.settings.origin - camera.location);
      for (const Vec3f side : {camera.right, camera.up})
        reach = max(reach, 2 * std::abs(dot(ray, side) / dot(side, side) / dot(ray, camera.direction)));
    }
    EXPECT_THAT(reach, AllOf(testing::Gt(0.8), testing::Lt(0.95)));
  }
}

TEST_F(MeshFile, AFlatMeshIsNeverSeenEdgeOn) {
  const auto path = folder.write("a.obj", "v 0 0 0\nv 0.45 0 1\nv 0 1 0\nf 1 2 3");
  const Vec3f direction = read_mesh_scene(path, context).settings.camera.direction;
  EXPECT_GT(std::abs(dot(direction, normalize(Vec3f{1, 0, -0.45F}))), 0.9);
}

}  // namespace
}  // namespace wfrt
