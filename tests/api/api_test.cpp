// Uses only the public header, as a program outside the project would.
#include <gtest/gtest.h>
#include <wfrt/wfrt.h>

#include <clocale>
#include <cmath>
#include <locale>

#include "tests/support/public_api.h"
#include "tests/support/scratch_folder.h"

namespace wfrt::api {
namespace {

TEST(Api, EachBuiltShapeIsLitByLambertsLaw) {
  // Each has a surface at the origin that faces the camera, and the light stands 60 degrees off its normal.
  const Material matt{.colour = {1, 0.5, 0}, .ambient = 0, .diffuse = 1};
  const Vector facing{0, 0, -1};
  SceneBuilder stage;
  stage.camera({0, 0, -5}, {0, 0, 0}).light({10 * std::sqrt(3), 0, -10});
  const SceneBuilder scenes[] = {
      SceneBuilder(stage).sphere({0, 0, 1}, 1, matt),
      SceneBuilder(stage).cylinder({0, -1, 1}, {0, 1, 1}, 1, matt),
      SceneBuilder(stage).box({-1, -1, 0}, {1, 1, 1}, matt),
      SceneBuilder(stage).plane(facing, 0, matt),
      SceneBuilder(stage).mesh({{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, {{0, 1, 2}}, matt, {facing, facing, facing}),
  };
  for (const char* backend : {"cpu", "cuda-sim"}) {
    Renderer renderer(backend);
    for (const SceneBuilder& scene : scenes) {
      const Picture picture = renderer.render(scene.build(sized(1, 1)));
      EXPECT_NEAR(picture.rgba()[0], 0.5, 1e-4) << scene.text();
      EXPECT_NEAR(picture.rgba()[1], 0.25, 1e-4);
      EXPECT_EQ(picture.statistics().backend, backend);
      EXPECT_EQ(picture.statistics().rays.at("shadow"), 1);
    }
  }
}

TEST(Api, LoadsAFileWithOptionsAndSavesThePicture) {
  const ScratchFolder folder;
  std::string heard;
  LoadOptions options = sized(2, 1);
  options.declares["Red"] = "0.2";
  options.clock = 0.4;
  options.on_message = [&](const std::string& text) { heard += text; };
  const Scene scene =
      Scene::load(folder.write("a.pov", "#debug \"hello\" background { rgb <Red, clock, 0.6> }"), options);
  const Picture picture = Renderer().render(scene);
  picture.save(folder / "a.ppm");
  EXPECT_TRUE(heard.starts_with("hello"));
  EXPECT_EQ(picture.rgba8(), (std::vector<std::uint8_t>{51, 102, 153, 255, 51, 102, 153, 255}));
  EXPECT_EQ(folder.read("a.ppm"), "P6\n2 1\n255\n\x33\x66\x99\x33\x66\x99");
}

// The whole program writes 1,5 for one and a half, as after setlocale(LC_ALL, "") in Germany.
class GermanHost : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(std::system(("localedef -i de_DE -f ISO-8859-1 " + (folder / "de_DE").string()).c_str()), 0)
        << "this test needs the definitions of locales (Debian: locales)";
    setenv("LOCPATH", folder.path().c_str(), 1);
    std::locale::global(std::locale("de_DE"));
    ASSERT_EQ(std::to_string(1.5), "1,500000");
  }
  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

  ScratchFolder folder;
};

TEST_F(GermanHost, ChangesNoNumberOfASceneAndKeepsItsLocale) {
  std::string heard;
  LoadOptions options = sized(1000, 1);
  options.clock = 0.25;
  options.on_message = [&](const std::string& text) {
    heard += text;
    EXPECT_EQ(std::to_string(1.5), "1,500000");
  };
  const Scene scene =
      Scene::parse(R"(sphere { 0, 1 } #debug concat(str(val("1.5") + clock, 0, 2), datetime(61, " %B ")))", options);
  Scene::load(folder.write("a.lua",
                           "print(tonumber('1.5') * 3, ('%.2f'):format(0.25), tonumber('1,5')) "
                           "gr.render(gr.sphere('s'), 'a', 1, 1, {0,0,5}, {0,0,-1}, {0,1,0}, 40, {0,0,0}, {})"),
              options);
  EXPECT_EQ(heard, "1.75 March 4.5\t0.25\tnil\n");
  Renderer().render(scene).save(folder / "a.ppm");
  EXPECT_TRUE(folder.read("a.ppm").starts_with("P6\n1000 1\n"));
  EXPECT_EQ(Renderer().render(SceneBuilder().background({0.25, 0, 0}).build(sized(1, 1))).rgba()[0], 0.25F);
  EXPECT_EQ(std::to_string(1.5), "1,500000");
}

TEST(Api, ALargeSceneThatIsRewrittenWhileItIsReadIsAnError) {
  const ScratchFolder folder;
  const std::string start = "#debug \"now\" //", filler(3 << 20, ' ');
  for (const std::string& rewritten : {std::string(), start + std::string(6 << 20, ' ')}) {
    LoadOptions options;
    options.on_message = [&](const std::string&) { folder.write("large.pov", rewritten); };
    const Error error = error_of([&] { Scene::load(folder.write("large.pov", start + filler), options); });
    EXPECT_NE(std::string(error.what()).find("the file changed while it was read"), std::string::npos) << error.what();
  }
}

TEST(Api, ProgressEndsAtOneAndCanStopTheRender) {
  const Scene scene = SceneBuilder().build(sized(200, 100));
  Renderer renderer;
  const auto stop = [](double) { throw std::logic_error("enough"); };
  EXPECT_EQ(failure_of([&] { renderer.render(scene, {.on_progress = stop}); }), "enough");
  double share = 0;
  renderer.render(scene, {.on_progress = [&](double now) { share = now; }});
  EXPECT_EQ(share, 1);
}

TEST(Api, ErrorsHaveTheKindsOfTheExitStatuses) {
  const Error bad_text = error_of([] { Scene::parse("\nsphere { 0, R }"); });
  EXPECT_EQ(bad_text.kind(), Error::Kind::file);
  EXPECT_TRUE(std::string(bad_text.what()).starts_with("text:2:13: error:")) << bad_text.what();
  EXPECT_EQ(error_of([] { Scene::parse("#while (1) #end", {.time_limit = 0.05}); }).kind(), Error::Kind::file);
  EXPECT_EQ(error_of([] { Scene::parse("", sized(0, 1)); }).kind(), Error::Kind::usage);
  EXPECT_EQ(error_of([] { return Renderer("opencl"); }).kind(), Error::Kind::usage);
  EXPECT_EQ(error_of([] { Renderer().render(Scene::parse(""), {.samples = -1}); }).kind(), Error::Kind::usage);
}

}  // namespace
}  // namespace wfrt::api
