// Pictures of Lua scenes, mesh files and the bundled scenes.
#include "io/image/picture_writer.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

class SceneFiles : public OnEveryBackend {
 protected:
  Scene read(const std::string& name, const std::string& text) {
    ReadContext context;
    return read_scene(folder.write(name, text), context).at(0).scene;
  }

  // The ray from (0, 0, 10) towards the origin, through the node `root`.
  Rgb probe_lua(const std::string& code, const std::string& ambient, const std::string& lights = "") {
    return probe(read("a.lua", code + " gr.render(root, 'a.png', 1, 1, {0,0,10}, {0,0,-1}, {0,1,0}, 30, " + ambient +
                                   ", {" + lights + "})"));
  }

  // Red and green above blue and white.
  void write_quarters() const {
    const Pixel pixels[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {white()}};
    const auto writer = open_picture({.path = folder / "quarters.png", .width = 2, .height = 2});
    writer->put({0, 0, 2, 2}, pixels);
    writer->commit();
  }

  ScratchFolder folder;
};
INSTANTIATE_TEST_SUITE_P(Backends, SceneFiles, testing::ValuesIn(test_backends()), backend_label);

TEST_P(SceneFiles, LuaLightsByPhongsModelWithFalloff) {
  // The light is 5 from the hit, so it is divided by 1 + 1 + 2. Both cosines are 0.8.
  const Rgb colour = probe_lua("root = gr.sphere('s') root:set_material(gr.material({1,0.5,0}, {0,0,1}, 2))",
                               "{0.1,0.1,0.1}", "gr.light({3,0,5}, {2,2,2}, {1,0.2,0.08})");
  EXPECT_TRUE(is_colour(colour, {0.5F, 0.25F, 0.32F}));
}

TEST_P(SceneFiles, LuaHighlightsOfShininessZeroEndAtRightAngles) {
  // The face leans 60 degrees, so the reflection points away from a light at the eye.
  const std::string face =
      "root = gr.mesh('m', {{-1,-1,0}, {1,-1,0}, {0,1,0}}, {{0,1,2}}) "
      "root:set_material(gr.material({0,0,0}, {1,1,1}, 0)) ";
  const std::string light = "gr.light({0,0,10}, {1,1,1}, {1,0,0})";
  EXPECT_TRUE(is_colour(probe_lua(face + "root:rotate('y', 60)", "{0,0,0}", light), {}));
  EXPECT_TRUE(is_colour(probe_lua(face + "root:rotate('y', 30)", "{0,0,0}", light), white()));
}

TEST_P(SceneFiles, LuaTexturesWrapAboutTheShapesOwnCentre) {
  write_quarters();
  const auto texel = [this](const std::string& centre) {
    return probe_lua("root = gr.nh_sphere('s', " + centre + ", 1) root:set_texture('quarters.png')", "{1,1,1}");
  };
  EXPECT_TRUE(is_colour(texel("{0.5,-0.5,-7}"), {1, 0, 0}));
  EXPECT_TRUE(is_colour(texel("{-0.5,-0.5,-7}"), {0, 1, 0}));
  EXPECT_TRUE(is_colour(texel("{0.5,0.5,-7}"), {0, 0, 1}));
}

TEST_P(SceneFiles, MeshesShowTheTexelAtTheirUv) {
  write_quarters();
  folder.write("a.mtl", "newmtl m\nmap_Kd quarters.png\n");
  const auto obj = folder.write(
      "a.obj", "mtllib a.mtl\nv -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3");
  EXPECT_TRUE(
      is_colour(probe_lua("root = gr.mesh('m', 'a.obj') root:set_texture('quarters.png')", "{1,1,1}"), {0, 0, 1}));
  // The material's ambient share is 0.1.
  EXPECT_TRUE(is_colour(probe("mesh { \"" + obj.string() + "\" }"), {0, 0, 0.1F}));
}

TEST_P(SceneFiles, FlushFacesOfMergedPartsAndOfCuttersStay) {
  const std::string parts = "cylinder { -z, 0.25 * z, 1 } box { -1, <1, 0.5, 0.25> }";
  // Shows how far along z the hit is.
  const std::string depth =
      " pigment { gradient z color_map { [0 rgb 0] [1 rgb 1] } scale 8 translate -4 * z } finish { emission 1 } }";
  EXPECT_TRUE(is_colour(probe("merge { " + parts + depth), Rgb::all(3 / 8.0F)));
  EXPECT_TRUE(is_colour(probe("difference { box { -0.5, 2 } " + parts + depth), Rgb::all(4.25F / 8)));
}

TEST(BundledScenes, AreReadWithoutAWord) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(WFRT_SOURCE_DIR "/scenes")) {
    const auto& path = entry.path();
    if (path.extension() != ".pov" && path.extension() != ".lua") continue;
    ReadContext context;
    if (path.stem() == "cpe473") context.options.dialect = Dialect::cpe473;
    context.diagnostics.print = [](const std::string& text) { ADD_FAILURE() << text; };
    EXPECT_FALSE(read_scene(path, context).at(0).scene.lights.empty()) << path;
    ++count;
  }
  EXPECT_GE(count, 16);
}

}  // namespace
}  // namespace wfrt
