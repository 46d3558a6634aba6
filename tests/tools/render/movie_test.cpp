// Movies, turntables, rows of scene files and WFRT_OPTIONS, as users call them.
#include <nlohmann/json.hpp>

#include "tests/support/command_test.h"
#include "tests/support/movies.h"

namespace wfrt {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A red and a green ball at either side of the centre, lit from the camera.
constexpr const char* pair_scene = R"(
  #debug "read\n"
  camera { orthographic location -10 * z look_at 0 right 6 * x up 3 * y }
  light_source { -1e4 * z rgb 1 }
  #default { finish { ambient 0 diffuse 1 } }
  sphere { -1.5 * x, 1 pigment { rgb x } }
  sphere { 1.5 * x, 1 pigment { rgb y } }
)";

class MovieTest : public CommandTest {
 public:
  MovieTest() {
    write("pair.pov", pair_scene);
    write("clock.pov", "background { rgb <clock, 0.4, 0.6> }");
    write("md1.pov", "background { rgb <0.2, 0, 0> }");
    write("md2.pov", "background { rgb <0, 0.4, 0> }");
    write("md10.pov", "background { rgb <0, 0, 0.6> }");
  }
};

TEST_F(MovieTest, AnAnimationBecomesOneFile) {
  succeed("wfrt clock.pov --frames 3 --fps 12.5 +W15 +H9 -o '-a:%d.mp4' --stats s.json");
  const DecodedMovie movie = decoded_movie(path() / "-a:%d.mp4");
  EXPECT_EQ(movie.rate, "25/2");
  ASSERT_EQ(movie.frames(), 3);
  EXPECT_THAT(movie.at(1, 3, 3), shows_levels(128, 102, 153));
  EXPECT_THAT(movie.at(2, 3, 3), shows_levels(255, 102, 153));
  EXPECT_EQ(nlohmann::json::parse(read("s.json"))["pictures"], 3);
  EXPECT_TRUE(files_with(".png").empty());
}

TEST_F(MovieTest, EachRenderOfALuaSceneIsAFrame) {
  write("a.lua", R"(for i = 1, 4 do
    gr.render(gr.node('root'), i .. '.png', 8, 8, {0, 0, 5}, {0, 0, -1}, {0, 1, 0}, 50, {1, 1, 1}, {}) end)");
  succeed("wfrt a.lua -o a.gif --width 10");
  EXPECT_EQ(decoded_movie(path() / "a.gif").frames(), 4);
}

TEST_F(MovieTest, ATurntableReadsOnceAndTakesTheLightAlong) {
  EXPECT_EQ(succeed("wfrt - -o t.png --turntable 4 +W60 +H30 --quiet <pair.pov").err, "read\n");
  EXPECT_THAT(files_with(".png"), ElementsAre("t1.png", "t2.png", "t3.png", "t4.png"));
  EXPECT_THAT(levels("t1.png", 15, 15), shows_levels(255, 0, 0));
  EXPECT_THAT(levels("t3.png", 15, 15), shows_levels(0, 255, 0));
  EXPECT_THAT(levels("t2.png", 15, 15), shows_levels(0, 0, 0));
  EXPECT_GT(std::abs(levels("t2.png", 30, 15)[0] - levels("t4.png", 30, 15)[0]), 250);

  succeed("mv t3.png three.png; echo finished >t1.png; wfrt pair.pov -o t.png --turntable 4 +W60 +H30 +C");
  EXPECT_TRUE(same_bytes("t3.png", "three.png"));
  EXPECT_EQ(read("t1.png"), "finished\n");
}

TEST_F(MovieTest, SeveralScenesAreFramesInTheOrderGiven) {
  EXPECT_THAT(succeed("LC_ALL=C; wfrt md*.pov -o md.webm +W8 +H8").err, HasSubstr("'md10.pov' comes before 'md2.pov'"));
  const DecodedMovie movie = decoded_movie(path() / "md.webm");
  ASSERT_EQ(movie.frames(), 3);
  EXPECT_THAT(movie.at(1, 3, 3), shows_levels(0, 0, 153));

  succeed("wfrt md2.pov clock.pov +W8 +H8; wfrt md1.pov md2.pov -o x.png +W8 +H8");
  EXPECT_THAT(files_with(".png"), ElementsAre("clock.png", "md2.png", "x1.png", "x2.png"));
  EXPECT_EQ(levels("clock.png")[0], 0);
  EXPECT_TRUE(same_bytes("x2.png", "md2.png"));
}

TEST_F(MovieTest, ModelsKeepTheFirstOnesCamera) {
  write("large.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
  write("small.obj", "v -.1 -.1 0\nv .1 -.1 0\nv .1 .1 0\nv -.1 .1 0\nf 1 2 3 4\n");
  const std::string command = "wfrt large.obj small.obj +W40 +H40 --background none ";
  succeed(command + "-o all.png; " + command + "-o late.png +SF2; " + command);
  EXPECT_EQ(levels("all1.png", 14, 20)[3], 255);
  EXPECT_EQ(levels("all2.png", 14, 20)[3], 0);
  EXPECT_EQ(levels("small.png", 14, 20)[3], 255);
  EXPECT_TRUE(same_bytes("all2.png", "late2.png"));
}

TEST_F(MovieTest, WhatCannotWorkIsRefusedBeforeAnySceneIsRead) {
  write("b/pair.pov", "");
  const std::tuple<const char*, int, const char*> cases[] = {
      {"PATH=$HOME wfrt pair.pov --turntable 3 -o a.mp4", 1, "needs the program ffmpeg"},
      {"wfrt pair.pov none.pov -o a.mp4", 1, "none.pov"},
      {"wfrt pair.pov -o a.gif --fps 60", 1, "50 frames a second"},
      {"wfrt pair.pov -o a.mp4 --stats a.mp4", 1, "choose another name"},
      {"wfrt pair.pov -o a.avi", 2, ".mp4, .webm or .gif"},
      {"wfrt pair.pov md1.pov --turntable 3", 2, "one scene"},
      {"wfrt pair.pov --turntable 3 --frames 3", 2, "neither --frames"},
      {"wfrt pair.pov b/pair.pov -o b/", 2, "would both give"}};
  for (const auto& [command, status, words] : cases) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(words), testing::Not(HasSubstr("read\n")))) << command;
  }
}

TEST_F(MovieTest, AFailedOrKilledRunLeavesTheEarlierMovie) {
  write("a.mp4", "earlier");
  write("bad.pov", "sphere {");
  const long files = count();
  expect_failure("wfrt md1.pov bad.pov -o a.mp4 +W8 +H8", 1, "bad.pov:1");
  expect_failure("(ulimit -f 1; wfrt pair.pov --turntable 20 -o a.mp4 +W64 +H64 --quiet)", 1, "cannot write 'a.mp4'");
  EXPECT_EQ(run("timeout -s INT 0.5 wfrt pair.pov --turntable 1000000 -o a.mp4 +W8 +H8").status, 124);
  EXPECT_EQ(read("a.mp4"), "earlier");
  EXPECT_EQ(count(), files);
}

TEST_F(MovieTest, NoMovieReplacesAnImageOfItsScene) {
  write("a.pov", R"(sphere { 3 * z, 1 pigment { image_map { gif "a.gif" } } })");
  succeed("wfrt md1.pov -o a.gif +W8 +H8");
  expect_failure("wfrt md1.pov a.pov -o a.gif +W8 +H8", 1, "a file that this job reads");
}

TEST_F(MovieTest, TheEnvironmentAddsOptionsAndTheCommandLineWins) {
  const std::string variable = "export WFRT_OPTIONS=\" --declare 'Red = 1 / 5' --width 7 +H5 --watch\"; ";
  write("a.pov", "background { rgb <Red, 0, 0> }");
  succeed(variable + "wfrt info a.pov && wfrt devices && WFRT_OPTIONS=${WFRT_OPTIONS% *} povray +Ia.pov +H3");
  EXPECT_EQ(size_of("a.png"), std::pair(7, 3));
  EXPECT_EQ(levels("a.png")[0], 51);
  expect_failure("WFRT_OPTIONS=--wide wfrt md1.pov", 2, "WFRT_OPTIONS: unknown option '--wide'");
  expect_failure("WFRT_OPTIONS=md2.pov wfrt md1.pov", 2, "WFRT_OPTIONS: 'md2.pov' is no option");
}

}  // namespace
}  // namespace wfrt
