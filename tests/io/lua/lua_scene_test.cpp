#include <gmock/gmock.h>

#include "io/lua/graph.h"
#include "io/read.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LuaScene : public testing::Test {
 protected:
  // `shoot(node)` renders from the origin. It shares the first line with the code.
  std::vector<RenderRequest> run(const std::string& code) {
    context.diagnostics.print = [this](const std::string& text) { printed += text; };
    const std::string shoot =
        "function shoot(node, name) gr.render(node, name or 'a.png', 40, 20, {0,0,0}, {0,0,-3}, {0,1,0}, 90, {0,0,0}, "
        "{}) end ";
    return read_scene(folder.write("Assets/scene.lua", shoot + code), context);
  }

  float sphere_x(const std::string& code) {
    const Scene scene = run(code).at(0).scene;
    return static_cast<float>(scene.geometry.spheres.at(0).centre.x + scene.settings.origin.x);
  }

  ScratchFolder folder;
  ReadContext context;
  std::string printed;
};

TEST_F(LuaScene, ChoosesTheTransformOrderByDialectThenMeshesThenVotes) {
  folder.write("Assets/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  // The new order scales the translation too, to 6; the old one does not.
  const std::string old_style = "s = gr.sphere('s') s:translate(3,0,0) s:scale(2,2,2) ";
  const std::string new_style = "n = gr.node('n') n:scale(1,1,1) n:translate(0,0,0) ";
  const std::string tables = "gr.mesh('m', readobj('a.obj')) ", file = "gr.mesh('m', 'Assets/a.obj') ";
  EXPECT_EQ(sphere_x(old_style + "shoot(s)"), 3);
  EXPECT_EQ(sphere_x(old_style + new_style + "shoot(s)"), 6);
  EXPECT_EQ(sphere_x(old_style + new_style + tables + "shoot(s)"), 3);
  EXPECT_EQ(sphere_x(old_style + tables + file + "shoot(s)"), 6);
  context.options.dialect = Dialect::cs488_old;
  EXPECT_EQ(sphere_x(old_style + file + "shoot(s)"), 3);
  context.options.dialect = Dialect::cs488_new;
  EXPECT_EQ(sphere_x(old_style + "shoot(s)"), 6);
}

TEST_F(LuaScene, ChildrenInheritTransformsAndMaterialsAsTheyAreAtTheRender) {
  const Scene scene = run(R"(
    root = gr.joint('root', {0,0,0}, {0,0,0})
    root:add_child(gr.nh_sphere('s', {2,0,0}, 0.5))
    root:rotate('Z', 90)
    root:set_material(gr.material({1,0.5,0}, {0.25,0,0}, 30, 0.125, 0.75, 1.25))
    shoot(root))")
                          .at(0)
                          .scene;
  EXPECT_LT(length(widen(scene.geometry.spheres.at(0).centre) + scene.settings.origin - Vec3d{0, 2, 0}), 1e-6);
  const Material& material = scene.materials[scene.geometry.sphere_materials[0]];
  const Texture& texture = scene.texturing.textures[material.texture];
  const Finish& finish = scene.texturing.finishes[texture.finish];
  EXPECT_EQ(texture.colour, (Rgbft{{1, 0.5F, 0}, 0, 0.75F}));
  EXPECT_EQ(finish.highlight_tint * finish.phong, (Rgb{0.25F, 0, 0}));
  EXPECT_EQ(finish.reflection_max, Rgb::all(0.125F));
  EXPECT_EQ(scene.interiors[material.interior].ior, 1.25F);
}

TEST(LuaMaterial, TellsExtraNumbersApartByTheirValues) {
  const std::pair<std::vector<double>, Vec3f> cases[] = {{{}, {0, 0, 1.5}},
                                                         {{0.5}, {0.5, 0, 1.5}},
                                                         {{2}, {0, 1, 2}},
                                                         {{0.25, 0.5}, {0.25, 0.5, 1.5}},
                                                         {{0.25, 2}, {0.25, 0.75, 2}},
                                                         {{0.25, 2, 0.5}, {0.25, 0.5, 2}},
                                                         {{0.25, 0.5, 2, 9}, {0.25, 0.5, 2}},
                                                         {{3, -1, 0}, {1, 0, 1}}};
  for (const auto& [numbers, expected] : cases) {
    LuaMaterial material;
    material.set_optics(numbers);
    EXPECT_EQ((Vec3f{material.reflection, material.transparency, material.ior}), expected);
  }
}

TEST_F(LuaScene, TheFieldOfViewIsVerticalAndTheCommandLineOverridesTheSize) {
  const std::string code = "shoot(gr.node('n')) shoot(gr.node('n'), 'b')";
  const auto requests = run(code);
  ASSERT_EQ(requests.size(), 2);
  EXPECT_EQ(requests[1].output, "b.png");
  EXPECT_EQ(requests[0].scene.settings.camera.up, (Vec3f{0, 2, 0}));
  EXPECT_EQ(requests[0].scene.settings.camera.right, (Vec3f{4, 0, 0}));

  context.options.one_picture = true;
  context.options.width = 10;
  const auto last = run(code);
  ASSERT_EQ(last.size(), 1);
  EXPECT_EQ(last[0].output, "b.png");
  EXPECT_EQ(last[0].scene.settings.camera.right, (Vec3f{1, 0, 0}));
}

TEST_F(LuaScene, ASharedNodeIsStoredOnce) {
  const Scene scene = run(R"(
    crowd, root = gr.node('crowd'), gr.node('root')
    for i = 1, 2000 do crowd:add_child(gr.nh_sphere('s', {i,0,0}, 0.5)) end
    for i = 1, 500 do
      local row = gr.node('row')
      row:translate(0, i, 0)
      row:add_child(crowd)
      root:add_child(row)
    end
    shoot(root))")
                          .at(0)
                          .scene;
  EXPECT_EQ(scene.geometry.spheres.size(), 2000);
  EXPECT_EQ(scene.geometry.instances.size(), 500);
}

TEST_F(LuaScene, RunsOldLuaAndFindsFilesNearTheScene) {
  folder.write("parts.lua", "\xEF\xBB\xBFruns = (runs or 0) + 1\r\n");
  folder.write("Assets/data.txt", "7 8\n");
  run(R"(require('parts') require('parts') dofile('parts.lua') require('readobj')
    local words = {}
    for word in string.gfind(io.open('elsewhere/data.txt'):read('*l'), '%d') do words[table.getn(words) + 1] = word end
    print(runs, math.mod(7, 4), loadstring('return 5')(), math.random(1.5), unpack(words))
    shoot(gr.node('n')))");
  EXPECT_THAT(printed, AllOf(HasSubstr("warning: there is no '" + (folder / "Assets/parts.lua").string()),
                             HasSubstr("elsewhere/data.txt'; reading '" + (folder / "Assets/data.txt").string()),
                             testing::EndsWith("\n2\t3\t5\t1\t7\t8\n")));
  EXPECT_EQ(context.files.size(), 3);
}

TEST_F(LuaScene, RandomNumbersRepeat) {
  const std::string code = "shoot(gr.nh_sphere('s', {math.random(), 0, 0}, 1))";
  const float first = sphere_x(code);
  EXPECT_EQ(sphere_x(code), first);
}

TEST_F(LuaScene, ErrorsNameTheFileAndLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"x = = 1", "unexpected symbol"},
      {"x = 2 * speling", "speling"},
      {"error({})", "a table"},
      {"gr.torus('t')", "gr.torus is not supported"},
      {"gr.node('n'):set_bump(1)", "set_bump is not supported"},
      {"gr.nh_sphere('s', {1, 2}, 1)", "the centre must be a table of three numbers"},
      {"gr.nh_sphere('s', {1, 2, 0/0}, 1)", "finite"},
      {"gr.node('n'):add_child(gr.material({1,1,1}, {1,1,1}, 1))", "must be a node, not material"},
      {"gr.node('n').translate(1, 2, 3)", "colon"},
      {"gr.node('n'):rotate('w', 1)", "'w'"},
      {"gr.mesh('m', {{0,0,0}, {1,0,0}, {0,1,0}}, {{1,2,3}})", "index 3"},
      {"gr.mesh('m', 'cow.obj')", "cow.obj"},
      {"gr.textmaterial('earth.png', {0,0,0}, 1)", "earth.png"},
      {"require('socket')", "socket.lua"},
      {"n = gr.node('loop') n:add_child(n) shoot(n)", "'loop'"},
      {"local function f() return 1 + f() end f()", "stack overflow"},
      {"x = ('x'):rep(1e3):rep(2e6)", "memory"},
      {"os.execute('true')", "os.execute is not allowed"},
      {"os.getenv('HOME')", "os.getenv is not allowed"},
      {"io.popen('true')", "io.popen is not allowed"},
      {"package.loadlib('libm.so.6', 'sin')", "not allowed"},
      {"assert(load(string.dump(shoot), 'x', 'b'))", "binary chunk"},
      {"debug.getregistry()", "debug"},
  };
  for (const auto& bad : cases)
    EXPECT_THAT(failure_of([&] { run("\n" + bad.first); }), AllOf(HasSubstr("scene.lua:2"), HasSubstr(bad.second)));
  EXPECT_THAT(failure_of([&] { run(""); }), HasSubstr("never calls gr.render"));
}

TEST_F(LuaScene, AnErrorInAnotherFileShowsTheWayThere) {
  folder.write("Assets/parts.lua", "\n\nlocal x = nil .. 'a'");
  EXPECT_THAT(failure_of([&] { run("\nrequire('parts')"); }),
              AllOf(HasSubstr("parts.lua:3: error: attempt"), HasSubstr("scene.lua:2")));
}

TEST_F(LuaScene, WritesNothingButPicturesInItsOwnFolders) {
  const std::string kept = folder.write("kept.txt", "kept");
  for (const char* call :
       {"io.open(f, 'w')", "io.open(f, 'r+')", "io.output(f)", "os.remove(f)", "os.rename(f, f .. '2')"})
    EXPECT_THAT(failure_of([&] { run("f = '" + kept + "' " + call); }), HasSubstr("not allowed"));
  run("io.open('kept.txt'):write('lost') shoot(gr.node('n'))");
  EXPECT_EQ(folder.read("kept.txt"), "kept");

  const std::string inside = folder / "Assets/in.png", outside = folder / "out.png";
  EXPECT_EQ(run("shoot(gr.node('n'), '" + inside + "')")[0].output, inside);
  EXPECT_EQ(run("shoot(gr.node('n'), '" + outside + "')")[0].output, "out.png");
  EXPECT_THAT(printed, HasSubstr("may not write"));
}

TEST_F(LuaScene, TheTimeLimitStopsALoopThatCatchesErrors) {
  context.options.deadline = std::chrono::steady_clock::now();
  EXPECT_THAT(failure_of([&] { run("\nwhile true do pcall(coroutine.wrap(function() while true do end end)) end"); }),
              AllOf(HasSubstr("scene.lua:2"), HasSubstr("time limit")));
}

}  // namespace
}  // namespace wfrt
