// What the study makes of pictures that do not agree.
#include <gmock/gmock.h>

#include "tools/study/levels.h"
#include "tools/study/report.h"

namespace wfrt {
namespace {

// 200 pixels of backdrop but for the first 100, which are a ramp; the first `changed` are raised by `levels`.
PictureLevels ramp_picture(int changed, int levels) {
  std::vector<Pixel> pixels(200);
  for (int i = 0; i < 100; ++i) pixels[i].colour.y = static_cast<float>(100 + i + (i < changed ? levels : 0)) / 255;
  PictureLevels picture({.width = 20, .height = 10}, {.srgb = false});
  picture.put(picture.area, pixels.data());
  return picture;
}

TEST(PictureDifference, CountsPixelsThatAreOffAgainstThoseThatShowSomething) {
  const Difference four = difference_between(ramp_picture(0, 0), ramp_picture(4, 9));
  EXPECT_EQ(std::tuple(four.unequal, four.off, four.content, four.largest), std::tuple(4, 4, 100, 9));
  EXPECT_DOUBLE_EQ(four.mean, 4 * 9 / 200.0);
  EXPECT_FALSE(four.agrees());
  EXPECT_TRUE(difference_between(ramp_picture(0, 0), ramp_picture(3, 50)).agrees());
  EXPECT_TRUE(difference_between(ramp_picture(0, 0), ramp_picture(100, 8)).agrees());
}

TEST(BenchFindings, CompareOnlyRowsWhosePicturesAgree) {
  const auto row = [](BackendKind backend, Accel accel, std::vector<double> seconds) {
    return BenchRow{
        .setup = {backend, accel}, .stats = {.rays = {.camera = 1000}}, .trace = Timing::of(std::move(seconds))};
  };
  BenchPicture picture{.rows = {row(BackendKind::cpu, Accel::bvh, {9, 2, 1}),
                                row(BackendKind::cpu, Accel::octree, {5, 7}),
                                row(BackendKind::cuda, Accel::octree, {0.5})}};
  EXPECT_THAT(findings_of(picture), testing::ElementsAre(testing::HasSubstr("cpu+bvh has 3 times"),
                                                         testing::HasSubstr("cuda+octree has 12 times")));
  picture.rows[2].agrees = false;
  EXPECT_THAT(findings_of(picture), testing::ElementsAre(testing::HasSubstr("data structure")));
  EXPECT_THAT(as_text(picture), testing::HasSubstr("PICTURE DISAGREES"));
}

TEST(BenchFindings, CompareOnlyRowsOfOneSize) {
  const auto row = [](Accel accel, int width, double seconds) {
    return BenchRow{.setup = {BackendKind::cpu, accel},
                    .width = width,
                    .height = 1,
                    .stats = {.rays = {.camera = 1000}},
                    .trace = Timing::of({seconds})};
  };
  const auto speeds = [](const BenchPicture& picture) {
    const Table table = table_of_times(picture);
    const auto column = std::find(table[0].begin(), table[0].end(), "speed") - table[0].begin();
    std::vector<std::string> cells;
    for (std::size_t i = 1; i < table.size(); ++i) cells.push_back(table[i].at(column));
    return cells;
  };
  BenchPicture picture{.options = {.width = 8, .height = 1}, .rows = {row(Accel::bvh, 8, 1), row(Accel::octree, 4, 8)}};
  EXPECT_THAT(speeds(picture), testing::ElementsAre("1", "-"));
  EXPECT_THAT(findings_of(picture), testing::IsEmpty());

  picture.rows.push_back(row(Accel::bvh, 4, 2));
  EXPECT_THAT(speeds(picture), testing::ElementsAre("1", "0.25", "1"));
  EXPECT_THAT(findings_of(picture),
              testing::ElementsAre(testing::HasSubstr("4 times the rays a second of cpu+octree at 4x1")));
  EXPECT_THAT(as_page({.pictures = {picture}}), testing::AllOf(testing::HasSubstr("<h3>Million rays a second at 8x1"),
                                                               testing::HasSubstr("<h3>Million rays a second at 4x1")));
}

}  // namespace
}  // namespace wfrt
