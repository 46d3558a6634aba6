// wfrt compare, bench and heatmap.
#include <nlohmann/json.hpp>

#include "tests/support/command_test.h"

namespace wfrt {
namespace {

class Study : public CommandTest {
 protected:
  Study() { write("ball.pov", ball_scene); }
};

TEST_F(Study, ComparesTwoBackends) {
  const Outcome outcome = succeed("wfrt compare ball.pov --backend cuda-sim --accel grid --width 64 --height 48");
  EXPECT_THAT(outcome.out, testing::AllOf(testing::HasSubstr("cpu+bvh"), testing::HasSubstr("cuda-sim+grid"),
                                          testing::HasSubstr("The pictures agree")));
  EXPECT_EQ(size_of("ball-difference.png"), std::pair(64, 48));
  EXPECT_EQ(levels("ball-difference.png", 32, 24), (Levels{0, 0, 0, 255}));
}

TEST_F(Study, RefusesSetupsThatCannotBe) {
  expect_failure("wfrt compare ball.pov --reference cuda-sim+bvh", 2, "only on the CPU");
  expect_failure("wfrt bench ball.pov --backend cuda-sim --accel bvh", 2, "only on the CPU");
  expect_failure("wfrt bench ball.pov --threads 1,,2", 2, "--threads");
  expect_failure("wfrt bench ball.pov --size 64", 2, "640x480");
  expect_failure("wfrt bench ball.pov --json missing/out.json", 1, "missing/out.json");
  expect_failure("wfrt heatmap ball.pov --accel bvh", 2, "Embree");
}

TEST_F(Study, TimesEveryCombination) {
  write("a<b.pov", ball_scene);
  const Outcome outcome = succeed(
      "wfrt bench 'a<b.pov' --backend cpu,cuda-sim --threads 1,2 --size 32x24,16x12 --repeats 2 --json out.json --html "
      "out.html");
  const auto json = nlohmann::json::parse(read("out.json"));
  ASSERT_EQ(json["pictures"].size(), 2U);
  const auto& rows = json["pictures"][1]["rows"];
  ASSERT_EQ(rows.size(), 5U);  // two accelerators on one and two threads, and the simulator's octree
  for (const auto& row : rows) {
    EXPECT_EQ(row["agrees"], true);
    EXPECT_EQ(row["stages"][0]["items"], 16 * 12);
    EXPECT_LE(row["seconds"]["trace"]["least"], row["seconds"]["trace"]["median"]);
  }
  EXPECT_EQ(rows[1]["threads"], 2);
  EXPECT_EQ(rows[4]["hardware"], "simulator");
  EXPECT_THAT(outcome.out,
              testing::AllOf(testing::HasSubstr("simulator, not a GPU"), testing::HasSubstr("data structure:"),
                             testing::Not(testing::HasSubstr("hardware:"))));
  EXPECT_THAT(read("out.html"),
              testing::AllOf(testing::HasSubstr("a&lt;b.pov"), testing::HasSubstr("<div>cpu+octree x2</div>"),
                             testing::Not(testing::HasSubstr("<div>cuda-sim"))));
  EXPECT_THAT(read("out.html"), testing::AllOf(testing::HasSubstr("data:image/png,%89%50%4e%47"),
                                               testing::HasSubstr("fastest at 16x12: cpu+")));
}

TEST_F(Study, SaysWhichRowsItMadeSmaller) {
  EXPECT_THAT(succeed("wfrt bench ball.pov --size 640x480 --run-seconds 0").out,
              testing::HasSubstr("made smaller: 10x7"));
  EXPECT_THAT(succeed("wfrt bench ball.pov --size 64x48 --run-seconds 0 --full").out,
              testing::Not(testing::HasSubstr("made smaller")));
}

TEST_F(Study, GivesEachRowItsOwnPeakMemory) {
  // 256 x 256 x 256 densities take 64 MiB in the scene's tables.
  write("large.df3", std::string("\1\0\1\0\1\0", 6) + std::string(1 << 24, 'a'));
  write("large.pov", "sphere { 3 * z, 1 pigment { density_file df3 \"large.df3\" } }");
  succeed("wfrt bench ball.pov large.pov ball.pov --accel grid --size 8x6 --repeats 1 --json out.json");
  const auto pictures = nlohmann::json::parse(read("out.json"))["pictures"];
  const auto mebibytes = [&](int i) { return pictures[i]["rows"][0]["peak_bytes"]["host"].get<double>() / (1 << 20); };
  EXPECT_GT(mebibytes(1), mebibytes(0) + 60);
  EXPECT_NEAR(mebibytes(2), mebibytes(0), 8);
}

TEST_F(Study, RunsTheKnotScenes) {
  succeed("wfrt bench --accel bvh --size 8x6 --full --repeats 1 --warm-ups 0 --json out.json");
  const auto pictures = nlohmann::json::parse(read("out.json"))["pictures"];
  ASSERT_EQ(pictures.size(), 12U);
  EXPECT_EQ(pictures[11]["scene"], "grid_functions");
  EXPECT_EQ(pictures[5]["scene"], "knot_triangles");
  EXPECT_EQ(pictures[5]["samples"], 4);
  EXPECT_GT(pictures[5]["rows"][0]["rays"], 8 * 6 * 16 * 16);
}

// Each ray tests the boxes of all three spheres; the two middle rays of four meet one box and its sphere.
TEST_F(Study, CountsStepsForEachPixel) {
  write("row.pov", R"(camera { orthographic location -5 * z right 4 * x up y }
                      sphere { 0, 0.9 } sphere { 9 * y, 1 } sphere { -9 * y, 1 })");
  const Outcome outcome = succeed("wfrt heatmap row.pov --accel none --width 4 --height 1");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("camera +4 +3.00 +0.50 +4\n"));
  EXPECT_EQ(levels("row-heat.png", 1, 0), (Levels{255, 255, 255, 255}));
  EXPECT_LT(levels("row-heat.png", 0, 0)[2], 100);
}

}  // namespace
}  // namespace wfrt
