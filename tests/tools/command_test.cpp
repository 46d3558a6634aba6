// The long options, the exit statuses and the subcommands that describe.
#include <nlohmann/json.hpp>

#include "backends/cuda/cuda_backend.h"
#include "tests/support/command_test.h"
#include "tools/cli/subcommand.h"
#include "tools/job/progress.h"

namespace wfrt {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Command : public CommandTest {
 public:
  Command() {
    write("flat.pov", flat_scene);
    write("ball.pov", ball_scene);
  }

  // The pixels of the middle row that are neither black nor nearly full.
  int blurred_pixels(const std::string& name, int full) const {
    int count = 0;
    for (int x = 0; x < image(name)->width; ++x) {
      const int level = levels(name, x, image(name)->height / 2)[0];
      count += level > 0 && level < full - 4 ? 1 : 0;
    }
    return count;
  }
};

TEST_F(Command, WritesAPngBesideTheSceneAndSaysSoInOneLine) {
  write("a földer/T=300.POV", flat_scene);
  const Outcome outcome = succeed("wfrt 'a földer/T=300.POV'");
  EXPECT_EQ(size_of("a földer/T=300.png"), std::pair(800, 600));
  EXPECT_EQ(levels("a földer/T=300.png"), (Levels{51, 102, 153, 255}));
  EXPECT_THAT(outcome.out, IsEmpty());
  EXPECT_THAT(outcome.err, HasSubstr("a földer/T=300.png: 800x600, 480000 rays on cpu (bvh)"));
  const Outcome quiet = succeed("wfrt ball.pov --width 8 --height 6 --quiet");
  EXPECT_THAT(quiet.err + quiet.out, IsEmpty());
}

TEST_F(Command, ReadsStandardInputAndWritesStandardOutput) {
  succeed("wfrt render - -o - --width=4 --height 3 <flat.pov >piped.png");
  EXPECT_EQ(size_of("piped.png"), std::pair(4, 3));
}

TEST_F(Command, TakesTheFormatFromTheExtensionAndAcceptsAFolder) {
  succeed("mkdir out; wfrt flat.pov +FT -o a.PPM --width 2 --height 1 && wfrt flat.pov -o out --width 2 --height 1");
  EXPECT_EQ(read("a.PPM"), "P6\n2 1\n255\n\x33\x66\x99\x33\x66\x99");
  EXPECT_THAT(files_with(".png"), ElementsAre("out/flat.png"));
}

TEST_F(Command, RefusesBadUsageWithStatus2) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "no scene"},
      {"info flat.pov ball.pov", "ball.pov"},
      {"flat.pov --widht 3", "--widht"},
      {"flat.pov --width", "expected a value"},
      {"flat.pov --width 0", "from 1 to 65535"},
      {"flat.pov --width 2.5", "whole number"},
      {"flat.pov --width 60000 --height 60000", "limits"},
      {"flat.pov --samples nan", "--samples"},
      {"flat.pov --backend opencl", "auto, cpu, cuda or cuda-sim"},
      {"flat.pov --backend cuda-sim --accel bvh", "only on the CPU"},
      {"flat.pov --declare X", "NAME=VALUE"},
      {"flat.pov -o a.doc", ".png"},
      {"flat.pov -depth 3", "unknown switch"},
      {"flat.pov Widht=3", "unknown key 'Widht'"},
      {"+I flat.pov", "no space"},
      {"flat.pov +SC9 +EC3", "no columns"},
      {"flat.pov +KFF3 +SF5", "no frames"},
      {"- --frames 2", "standard input"},
  };
  for (const auto& [arguments, words] : cases) expect_failure(std::string("wfrt ") + arguments, 2, words);
  EXPECT_THAT(files_with(".png"), IsEmpty());
}

TEST_F(Command, KeepsTheEarlierPictureWhenTheSceneIsBad) {
  write("bad.pov", "\nsphere { 0, Radius }");
  write("bad.png", "earlier");
  expect_failure("wfrt bad.pov", 1, "bad.pov:2:13: error:");
  expect_failure("wfrt absent.pov -o bad.png", 1, "absent.pov");
  expect_failure("ulimit -f 4; wfrt ball.pov -o bad.png", 1, "cannot write 'bad.png'");
  EXPECT_EQ(read("bad.png"), "earlier");
  EXPECT_THAT(files_with(".tmp"), IsEmpty());
}

TEST_F(Command, ReportsAnUnwritableOutputBeforeReading) {
  write("endless.pov", "#while (1) #end");
  expect_failure("wfrt endless.pov -o nowhere/a.png", 1, "cannot write 'nowhere/a.png'");
  expect_failure("wfrt endless.pov --stats nowhere/a.json", 1, "cannot write 'nowhere/a.json'");
}

TEST_F(Command, NeverReplacesATextureByDefault) {
  write("wall.pov", R"(plane { z, 1 pigment { image_map { png "wall.png" } } })");
  succeed("wfrt flat.pov -o wall.png +W2 +H2");
  expect_failure("wfrt wall.pov", 1, "would replace");
  EXPECT_EQ(size_of("wall.png"), std::pair(2, 2));
}

TEST_F(Command, NamesTheCauseOfAnEmptySceneAnUnknownFormatAndUtf16) {
  write("empty.pov", "");
  EXPECT_THAT(succeed("wfrt empty.pov +W1 +H1").err, HasSubstr("empty.pov: warning: the scene has no objects"));
  write("model.fbx", "; FBX 7.4.0 project file");
  expect_failure("wfrt model.fbx", 1, "the format .fbx is not supported; wfrt reads .pov");
  write("scene.txt", ball_scene);
  succeed("wfrt scene.txt +W1 +H1");
  write("reads.lua", "io.open('wide.ini')");
  expect_failure("wfrt reads.lua", 1, "never calls");
  for (const std::string name : {"wide.pov", "wide.ini", "wide.lua", "wide.obj"}) {
    write(name, std::string("\xFF\xFE#\0", 4));
    expect_failure("wfrt " + name, 1, "UTF-16");
  }
  write("wide.mtl", read("wide.obj"));
  write("m.obj", "mtllib wide.mtl\nf 1 2 3");
  expect_failure("wfrt m.obj", 1, "wide.mtl:1: error: the file is in UTF-16");
  expect_failure("wfrt reads.lua", 1, "wide.ini:1: error: the file is in UTF-16");
}

TEST_F(Command, NamesADensityFileThatIsCutShort) {
  write("short.df3", std::string("\0\2\0\2\0\2abc", 9));
  write("cloud.pov", "media { emission 1 density { density_file df3 \"short.df3\" } }");
  expect_failure("wfrt cloud.pov", 1, "short.df3");
}

TEST_F(Command, SaysWhyThereIsNoGpuWithStatus3) {
  const GpuList list = list_gpus();
  if (!list.gpus.empty()) GTEST_SKIP() << "this machine has a GPU";
  expect_failure("wfrt flat.pov --backend cuda", 3, list.why_none);
  EXPECT_THAT(succeed("wfrt devices").out, HasSubstr("not available: " + list.why_none));
}

TEST_F(Command, StopsAtTheTimeLimit) {
  write("endless.pov", "#while (1) #end");
  expect_failure("wfrt endless.pov --time-limit 0.1", 1, "endless.pov:1:");
  expect_failure("wfrt ball.pov --time-limit 0.2 --samples 8 --width 20000 --height 20000", 1, "time limit");
  expect_failure("mkfifo silent; wfrt - --time-limit 0.01 <>silent", 1, "time limit");
  EXPECT_THAT(files_with(".png"), IsEmpty());
}

TEST_F(Command, PassesValuesAndLibraryPathsToTheScene) {
  write("lib/blue.inc", "#declare Blue = 0.8;");
  write("s.pov", "#include \"blue.inc\"\nbackground { rgb <Red, -clock, Blue> }");
  succeed("wfrt s.pov --declare Red=1 --declare Red=0.2 --clock -0.4 --library-path lib +W1 +H1");
  EXPECT_EQ(levels("s.png"), (Levels{51, 102, 204, 255}));
}

TEST_F(Command, DepthCountsTheSurfacesBetweenTwoMirrors) {
  write("hall.pov", R"(#default { pigment { rgb 1 } finish { ambient 0.04 diffuse 0 reflection 1 } }
                       plane { z, 1 } plane { z, -1 })");
  succeed("wfrt hall.pov +W1 +H1 --depth 10");
  EXPECT_EQ(levels("hall.png")[0], 102);
}

TEST_F(Command, ShadowRuleChangesWhatGlassLetsThrough) {
  write("s.pov", R"(light_source { <0, 0, -10> rgb 1 }
                    plane { z, -5 pigment { rgbt <1, 1, 1, 0.4> } }
                    plane { z, 1 pigment { rgb 1 } finish { ambient 0 diffuse 1 } })");
  succeed("wfrt s.pov +W1 +H1 -o filtered.png && wfrt s.pov +W1 +H1 -o opaque.png --shadows opaque");
  EXPECT_EQ(levels("filtered.png")[0], 102);
  EXPECT_EQ(levels("opaque.png")[0], 0);
}

TEST_F(Command, SoftShadowsMatchSixtyFourLights) {
  const std::string stage = R"(camera { location <0, 6, -0.1> look_at 0 } plane { y, 0 pigment { rgb 1 } }
                               box { <-0.5, 1, -0.5>, <0.5, 1.1, 0.5> pigment { rgb 1 } })";
  write("one.pov", stage + "light_source { <3, 4, 0> rgb 1 }");
  write("many.pov", stage + R"(#for (I, 0, 3) #for (J, 0, 3) #for (K, 0, 3)
                               light_source { <3, 4, 0> + (<I, J, K> / 3 - 0.5) * 1.5 rgb 1 / 64 } #end #end #end)");
  succeed("wfrt one.pov --soft-shadows 1.5 +W40 +H31 && wfrt many.pov +W40 +H31");
  // An area light multiplies its mean light by its mean visibility, which costs a few levels in the penumbra.
  for (int x = 0; x < 40; ++x) EXPECT_NEAR(levels("one.png", x, 15)[0], levels("many.png", x, 15)[0], 5) << x;
}

TEST_F(Command, ApertureBlursByTheLensDiameter) {
  // A lens 2 / 2 wide, focused at 5, blurs an edge at 10 over 1 unit there: 10 of the 100 pixels that span 10 units.
  write("edge.pov", R"(camera { right x } box { <0, -9, 10>, <9, 9, 10.01> pigment { rgb 1 } finish { ambient 1 } })");
  succeed("wfrt edge.pov +W100 +H1 --aperture 2 --focus 5 -o near.png");
  succeed("wfrt edge.pov +W100 +H1 --aperture 2 --focus 10 -o sharp.png");
  EXPECT_NEAR(blurred_pixels("near.png", 255), 10, 2);
  EXPECT_EQ(blurred_pixels("sharp.png", 255), 0);
}

TEST_F(Command, StatsCountRaysAndTimeStages) {
  succeed("wfrt ball.pov --width 20 --height 10 --samples 2 --accel grid --gi --stats s.json");
  const auto stats = nlohmann::json::parse(read("s.json"));
  EXPECT_EQ(stats["backend"], "cpu");
  EXPECT_EQ(stats["accel"], "grid");
  EXPECT_GE(stats["rays"]["camera"], 800);
  for (const char* kind : {"shadow", "reflected", "gathering"}) EXPECT_GT(stats["rays"][kind], 0) << kind;
  for (const char* phase : {"read", "build", "trace", "write", "total"}) EXPECT_GT(stats["seconds"][phase], 0) << phase;
  EXPECT_EQ(stats["stages"][0]["name"], "generate");
  EXPECT_GT(stats["stages"][0]["seconds"], 0);
}

TEST_F(Command, InfoListsWhatTheSceneHoldsAndLacks) {
  write("layered.pov", std::string(ball_scene) +
                           "#declare T = texture {} #for (I, 1, 9) #declare T = texture { average texture_map { [1 T] "
                           "[1 T] [1 T] [1 T] } } #end "
                           "box { 0, 1 texture { T } }");
  const Outcome outcome = succeed("wfrt info layered.pov");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("spheres +1\nplanes +1\n"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("not supported +.*layers.*layered.pov:8"));
  EXPECT_THAT(files_with(".png"), IsEmpty());
  expect_failure("wfrt layered.pov +W4 +H3", 1, "not supported");
  EXPECT_THAT(succeed("wfrt layered.pov +W4 +H3 --lenient").err, HasSubstr("warning:"));
}

TEST_F(Command, EveryOptionIsInTheHelpTheManualPageAndTheDocs) {
  const std::string texts[] = {succeed("wfrt --help").out,
                               succeed("tr -d '\\\\' <'" WFRT_SOURCE_DIR "/packaging/wfrt.1'").out,
                               succeed("cat '" WFRT_SOURCE_DIR "/docs/command-line.md'").out};
  for (const Option& option : joined({render_command_options(), tracing_options(), scene_options()}))
    for (const std::string& text : texts) EXPECT_THAT(text, HasSubstr(option.names.substr(option.names.find("--"))));
  EXPECT_THAT(texts[0], Not(HasSubstr("povray-word")));
}

TEST(ProgressBar, ExtrapolatesTheTimeLeft) {
  EXPECT_EQ(progress_bar(0.5, 3), "[###############...............]  50%  3 s left");
  EXPECT_THAT(progress_bar(0.25, 65), HasSubstr("3 min 15 s left"));
  EXPECT_THAT(progress_bar(0.125, 1200), HasSubstr("2 h 20 min left"));
  EXPECT_THAT(progress_bar(0, 1), Not(HasSubstr("left")));
}

}  // namespace
}  // namespace wfrt
