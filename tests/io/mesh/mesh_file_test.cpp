#include "io/mesh/mesh_file.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "io/flatten/texture_builder.h"
#include "io/image/picture_writer.h"
#include "io/read.h"
#include "tests/support/painted.h"
#include "tests/support/scratch_folder.h"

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
    return read_mesh(folder.write(name, bytes), {"scene.pov", 9}, colours, context).model;
  }

  // A triangle with uv, in the material that the statements describe.
  MeshModel painted(const std::string& statements) {
    folder.write("m.mtl", "newmtl unused\nKd x\nnewmtl m\n" + statements);
    return read("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1");
  }

  // One row, in levels as they are given.
  void write_image(const std::string& name, const std::vector<Pixel>& row) {
    const auto writer = open_picture({.path = folder / name,
                                      .width = static_cast<int>(row.size()),
                                      .height = 1,
                                      .alpha = true,
                                      .curve = {.srgb = false}});
    writer->put({0, 0, static_cast<int>(row.size()), 1}, row.data());
    writer->commit();
  }

  struct Shown {
    Rgbft pigment;  // the mean of its textures there
    Rgb emitted;
    float specular = 0;
    Vec3f normal;
  };

  Shown shown_at(const MeshModel& mesh, double u) {
    Scene scene;
    const Index index = TextureBuilder(scene, context.diagnostics).add(mesh.textures.at(0));
    TextureSite site{.share = 1};
    PatternHit hit{.uv = {u, 0.5}, .normal = {0, 0, 1}, .direction = {0, 0, -1}};
    ShownLayers stacks;
    add_texture(scene.view(), index, site, hit, true, true, stacks);
    Shown shown{.normal = stacks.layers.at(0).normal};
    for (const ShownLayer& layer : stacks.layers) {
      const Finish& finish = scene.texturing.finishes[layer.finish];
      shown.pigment = shown.pigment + layer.pigment * layer.share;
      shown.emitted += layer.pigment.colour * finish.emission * layer.share;
      shown.specular += finish.specular * layer.share;
    }
    return shown;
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
  const auto area_of = [&](const std::vector<Vec2d>& outline) {
    std::string vertices, face = "f";
    for (std::size_t i = 0; i < outline.size(); ++i) {
      vertices += fmt::format("v {} {} 0\n", outline[i].x, outline[i].y);
      face += fmt::format(" {}", i + 1);
    }
    const MeshModel mesh = read("u.obj", vertices + face);
    float area = 0;
    for (const auto [a, b, c] : mesh.faces)
      area += length(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a])) / 2;
    return area;
  };
  // A square with a hole, which a slit joins to the outside.
  EXPECT_EQ(area_of({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}), 8);
  // Bars of random heights, which give repeated corners and corners in one line.
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Vec2d> outline{{12, 0}, {6, 0}, {0, 0}};
    double area = 0;
    for (int bar = 0; bar < 12; ++bar) {
      const double height = 1 + random() % 4, x = bar;
      outline.insert(outline.end(), {{x, height}, {x + 1, height}});
      area += height;
    }
    std::rotate(outline.begin(), outline.begin() + trial % outline.size(), outline.end());
    ASSERT_EQ(area_of(outline), area) << trial;
  }
  EXPECT_EQ(warnings, "");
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

TEST_F(MeshFile, AMissingTextureIsBlamedOnItsLineAndLeftOutWhenLenient) {
  const std::string statements = "Kd 1 0 1\nmap_Kd brick.png\nmap_d broken.png";
  folder.write("broken.png", "\x89PNG");
  EXPECT_THAT(failure_of([&] { painted(statements); }), AllOf(HasSubstr("m.mtl:5:"), HasSubstr("brick.png")));
  context.diagnostics.lenient = true;
  EXPECT_EQ(shown_at(painted(statements), 0).pigment, (Rgbft{{1, 0, 1}}));
  EXPECT_THAT(warnings, AllOf(HasSubstr("brick.png"), HasSubstr("broken.png")));
}

TEST_F(MeshFile, MaterialsAreTakenAsExportersMeanThem) {
  const std::pair<const char*, Rgbft> cases[] = {{"Kd 1 0 0\nTr 1.000000", {{1, 0, 0}}},
                                                 {"Kd 1 0 0\nTr 0.25", {{1, 0, 0}, 0, 0.25F}},
                                                 {"d 0.75\nTr 1\nkd 0.5 # grey", {Rgb::all(0.5F), 0, 0.25F}},
                                                 {"Ns 10", {Rgb::all(0.8F)}},
                                                 {"Kd 255 51 0", {{1, 0.2F, 0}}}};
  for (const auto& [statements, colour] : cases)
    EXPECT_EQ(shown_at(painted(statements), 0).pigment, colour) << statements;
  EXPECT_EQ(shown_at(painted("Kd 0 0.5 0\nKe 3 2 0"), 0).emitted, (Rgb{3, 2, 0}));
  for (const char* broken : {"Kd 0,8 0,8 0,8", "d 0,5", "map_Kd -s 1,5 1 1 a.png"})
    EXPECT_THAT(failure_of([&] { painted(broken); }), AllOf(HasSubstr("m.mtl:4:"), HasSubstr("decimal point")));
  for (const char* broken : {"Kd 1 1", "Ns nan", "Kd spectral a.rfl", "Kd\xC2\xA0 1 1 1"})
    EXPECT_THAT(failure_of([&] { painted(broken); }), HasSubstr("m.mtl:4:"));
}

TEST_F(MeshFile, AMapFollowsItsScaleAndOffset) {
  write_image("2 halves.png", {{{1, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 1, 0}}});
  const auto red = [&](const std::string& map, double u) {
    return shown_at(painted("map_Kd " + map), u).pigment.colour.x;
  };
  EXPECT_NEAR(red("2 halves.png", 0.25), 1, 1e-5);
  EXPECT_NEAR(red("-s 3 1 1 2 halves.png", 0.25), 0, 1e-5);
  EXPECT_NEAR(red("\"2 halves.png\" -o 0.5", 0.25), 0, 1e-5);
  EXPECT_NEAR(red("-o 0.5 0 0 -s 3 3 1 -clamp off 2 halves.png", 0.25), 1, 1e-5);
  EXPECT_NEAR(red("-clamp on 2 halves.png", 1.25), 0, 1e-5);
  const Vec3f slope = shown_at(painted("bump 2 halves.png"), 0.5).normal;
  EXPECT_GT(std::abs(slope.x), 0.05);
  EXPECT_NEAR(shown_at(painted("bump -s 2 1 1 2 halves.png"), 0.25).normal.x, slope.x, 1e-5);
  EXPECT_EQ(warnings, "");
}

TEST_F(MeshFile, AnOpacityMapCutsHolesWithoutHighlights) {
  write_image("grey.png", {{{}}, {Rgb::all(0.2F)}, {white()}, {white()}});
  write_image("alpha.png", {{{}, 0}, {{0.2F, 0, 0}, 0.2F}, {{}, 1}, {{}, 1}});
  for (const char* maps : {"map_d grey.png", "map_d alpha.png", "map_d alpha.png\nmap_Kd alpha.png"}) {
    const MeshModel mesh = painted("Ns 50\n"s + maps);
    EXPECT_NEAR(shown_at(mesh, 0.125).pigment.transmit, 1, 1e-3) << maps;
    EXPECT_NEAR(shown_at(mesh, 0.125).specular, 0, 1e-3) << maps;
    EXPECT_NEAR(shown_at(mesh, 0.375).pigment.transmit, 0.8, 1e-3) << maps;
    EXPECT_NEAR(shown_at(mesh, 0.75).pigment.transmit, 0, 1e-3) << maps;
  }
  EXPECT_NEAR(shown_at(painted("d 0.5\nmap_d -o 0.25 grey.png"), 0.125).pigment.transmit, 0.9, 1e-3);
}

TEST_F(MeshFile, AMaterialComesFromTheLibraryNamedLastOrFurtherDown) {
  folder.write("red.mtl", "newmtl m\nKd 1 0 0");
  folder.write("blue.mtl", "newmtl m\nKd 0 0 1");
  const std::string face = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
  const MeshModel mesh = read("a.obj", "mtllib red.mtl\n" + face + "mtllib blue.mtl\n" + face);
  EXPECT_EQ(colour_at(mesh, 0, 0).colour, (Rgb{1, 0, 0}));
  EXPECT_EQ(colour_at(mesh, 1, 0).colour, (Rgb{0, 0, 1}));
  EXPECT_EQ(colour_at(read("a.obj", face + "mtllib blue.mtl"), 0, 0).colour, (Rgb{0, 0, 1}));
  EXPECT_EQ(warnings, "");
}

TEST_F(MeshFile, AllColoursOfAFileHaveOneRange) {
  const auto first = [&](const std::string& last) {
    return colour_at(read("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 0 0\nv 0 1 0 " + last + "\nf 1 2 3"), 0, 0).colour.x;
  };
  EXPECT_EQ(first("0 0.5 1.75"), 1);
  EXPECT_EQ(warnings, "");
  EXPECT_FLOAT_EQ(first("0 128 255"), 1.0F / 255);
  EXPECT_THAT(warnings, HasSubstr("0 to 255"));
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
    std::string name, bytes, where, words;
  } cases[] = {
      {"a.m", m + "Face 1 1 2 41", ":4:12:", "vertex 41"},
      {"a.m", m + "Corner 1 8", ":4:", "face 8"},
      {"a.m", m + "Vertex 2 0 0 0", ":4:", "twice"},
      {"a.m", m + "Vertex 4 0 0 1 {normal=(0 0", ":4:", "a number"},
      {"a.m", m + "Vertex 4 0 0 1 {a=\"b}", ":4:", "not closed"},
      {"a.m", "function y = f(x)", ":1:", "expected Vertex"},
      {"a.m", m, ":", "no faces"},
      {"a.obj", obj + "v 0 1e99 0\nf 1 2 3", ":3:", "not finite"},
      {"a.obj", obj + "v 0 1,5 0", ":3:5:", "a number"},
      {"a.obj", obj + "v 0 1 -1.#IND00\nf 1 2 3", ":3:", "not finite"},
      {"a.obj", obj + "f\xC2\xA0 1 2 1", ":3:", "no-break space"},
      {"a.obj", obj + "v1 1 0", ":3:", "a keyword"},
      {"a.ply", ply_header("ascii", "1") + "0 0 0 0 0 0\n3 0 0 0\n3 0 0 0", ":15:", "more than its header"},
      {"a.ply", "ply\nelement vertex 1\nproperty float east\nend_header\n0", ":4:", "x, y and z"},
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
                AllOf(HasSubstr(bad.name + bad.where), HasSubstr(bad.words), HasSubstr("scene.pov:9")));
  }
}

TEST_F(MeshFile, WhatIsLeftOutOrGuessedGetsOneWarning) {
  const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const std::string m = "Vertex 1 0 0 0\nVertex 2 1 0 0\nVertex 3 0 1 0\nFace 1 1 2 3\n";
  const std::string ply = "ply\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string faces = "property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2";
  write_image("a.png", {{}});
  folder.write("a.mtl", "newmtl rough\nmap_Ns a.png\nnewmtl glass\nillum 7\nnewmtl image\nmap_Kd a.png\n");
  const struct {
    std::string name, bytes, where, words;
    std::size_t faces = 1;
  } cases[] = {
      {"a.obj", obj + "f 1 2\nf 2 3", "a.obj:5:", "fewer than 3"},
      {"a.obj", obj + "l 1 2\np 1", "a.obj:5:", "no surface"},
      {"a.obj", obj + "usemap a\nusemap b", "a.obj:5:", "'usemap' is ignored"},
      {"a.obj", "s 1\n" + obj, "a.obj:5:", "smoothing"},
      {"a.obj", obj + "vn 0 0 1\nf 1//1 2 3", "a.obj:6:", "only some corners", 2},
      {"a.obj", obj + "f 1/1 2/1 3/1", "a.obj:5:", "uv index is ignored", 2},
      {"a.obj", obj + "mtllib a.mtl\nusemtl rough", "a.mtl:2:", "'map_Ns' is ignored"},
      {"a.obj", obj + "mtllib a.mtl\nusemtl glass", "a.mtl:4:", "refraction"},
      {"a.obj", "mtllib a.mtl\nusemtl image\n" + obj, "a.obj:6:", "no uv"},
      {"a.obj", obj + "mtllib a.mtl\nusemtl other", "a.obj:6:", "'other' is not defined"},
      {"a.m", m + "Face 2 1 2\nFace 3", "a.m:5:", "fewer than 3"},
      {"a.m", m + "Vertex 4 0 0 0 {wid=4 rgb=red}", "a.m:5:", "'rgb' is ignored"},
      {"a.ply", ply + "element face 2\n" + faces + "\n2 0 1", "a.ply:13:", "fewer than 3"},
      {"a.ply",
       ply + "element face 1\n" +
           "property list uchar int vertex_indices\nelement edge 1\nproperty int a\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 "
           "0 1 2\n7",
       "a.ply:8:", "'edge' is ignored"},
      {"a.ply", ply + "comment TextureFile a.png\nelement face 1\n" + faces, "a.ply:13:", "without uv"},
      {"a.stl", binary_stl() + binary_stl().substr(84), "a.stl: ", "counts 1 facets", 2},
      {"a.stl", binary_stl() + "end", "a.stl: ", "3 bytes"},
      {"a.stl", binary_stl().replace(133, 1, "\xFC"), "a.stl: ", "colours"},
  };
  for (const auto& odd : cases) {
    warnings.clear();
    EXPECT_EQ(read(odd.name, odd.bytes).faces.size(), odd.faces) << odd.words;
    EXPECT_THAT(warnings, AllOf(HasSubstr(odd.where), HasSubstr(odd.words)));
    EXPECT_EQ(warnings.find("warning:"), warnings.rfind("warning:")) << warnings;
  }
}

TEST_F(MeshFile, PlyPicksAnImageByTexnumber) {
  write_image("red.png", {{{1, 0, 0}}});
  write_image("blue.png", {{{0, 0, 1}}});
  const MeshModel mesh = read("a.ply", R"(ply
comment TextureFile red.png
comment TextureFile blue.png
element vertex 3
property float x
property float y
property float z
element face 2
property list uchar int vertex_indices
property list uchar float texcoord
property int texnumber
end_header
0 0 0
1 0 0
0 1 0
3 0 1 2 6 0 0 1 0 0 1 1
3 0 1 2 6 0 0 1 0 0 1 0)");
  EXPECT_THAT(mesh.face_textures, ElementsAre(Index3::all(1), Index3::all(0)));
  EXPECT_NEAR(shown_at(mesh, 0.5).pigment.colour.x, 1, 1e-5);
}

// Single precision has steps of half a metre there.
TEST_F(MeshFile, SurveyCoordinatesKeepTheirMillimetres) {
  const std::string a = "512345.001 5412345.002 300", b = "512345.103 5412345.002 300",
                    c = "512345.001 5412345.107 300";
  folder.write("a.obj", fmt::format("v 0 0 0\nv {}\nv {}\nv {}\nf 2 3 4", a, b, c));
  folder.write("a.m", fmt::format("Vertex 1 {}\nVertex 2 {}\nVertex 3 {}\nFace 1 1 2 3", a, b, c));
  folder.write("a.stl",
               fmt::format("solid\nfacet outer loop vertex {} vertex {} vertex {} endloop\nendsolid", a, b, c));
  folder.write("a.ply",
               fmt::format("ply\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                           "element face 1\nproperty list int int vertex_index\nend_header\n{}\n{}\n{}\n3 0 1 2",
                           a, b, c));
  folder.write("a.pov", R"(camera { location <512345, 5412345, 299> } mesh { "a.obj" pigment { checker } })");
  const std::string render = ", 'a.png', 8, 8, {512345, 5412345, 301}, {0, 0, -1}, {0, 1, 0}, 40, {1, 1, 1}, {})";
  folder.write("file.lua", "gr.render(gr.mesh('m', 'a.obj')" + render);
  folder.write("tables.lua", "gr.render(gr.mesh('m', readobj('a.obj'))" + render);
  for (const char* name : {"a.obj", "a.m", "a.stl", "a.ply", "a.pov", "file.lua", "tables.lua"}) {
    const Scene scene = std::move(read_scene(folder / name, context).at(0).scene);
    Bounds3d box;
    const Index3 face = scene.geometry.triangles.at(0).vertices;
    for (const Index vertex : {face.x, face.y, face.z})
      box.add(scene.settings.in_file(widen(scene.geometry.vertices[vertex])));
    EXPECT_LT(length(box.low - Vec3d{512345.001, 5412345.002, 300}), 1e-5) << name;
    EXPECT_LT(length(box.size() - Vec3d{0.102, 0.105, 0}), 1e-5) << name;
  }
}

}  // namespace
}  // namespace wfrt
