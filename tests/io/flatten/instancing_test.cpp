// What scenes use many times is made once.
#include <gmock/gmock.h>

#include "tests/support/flattened.h"
#include "tests/support/scene_output.h"

namespace wfrt {
namespace {

// The widths are those that POV-Ray's max_extent gives.
TEST(Text, StartsAtTheOriginAndIsKerned) {
  const std::string texts = R"(#declare A = text { ttf "timrom.ttf" "AV" 2, 0 }
                               #declare B = text { internal 1 "II" 1, <1, 2, 0> })";
  const std::pair<const char*, double> cases[] = {
      {"min_extent(A).x", 0},     {"min_extent(A).y", -0.016}, {"min_extent(A).z", 0},     {"max_extent(A).x", 1.278},
      {"max_extent(A).y", 0.696}, {"max_extent(A).z", 2},      {"max_extent(B).x", 1.638}, {"max_extent(B).y", 2.68}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(value_of(expression, texts), value, 1e-3) << expression;
}

TEST(Text, GlyphsThatOverlapAreUnited) {
  EXPECT_EQ(value_of("inside(T, <0.15, 0.3, 0.5>)", R"(#declare T = text { internal 1 "II" 1, -.342 * x })"), 1);
}

TEST(Text, SharesItsGlyphs) {
  const Scene one = flattened(R"(text { internal 1 "ab" 1, 0 })");
  const Scene many = flattened(R"(#for (I, 1, 9) text { internal 1 "ba ab" I, 0 translate I * y } #end)");
  EXPECT_EQ(many.shapes.words.size(), one.shapes.words.size());
  EXPECT_EQ(many.geometry.solids.size(), 9U * 4);
}

TEST(HeightField, IsSharedByStatementsThatSayTheSame) {
  const ScratchFolder folder;
  const auto file = folder.write("ground.pgm", "P2 2 2 255 0 64 128 255\n");
  const auto words = [&](const std::string& second) {
    const std::string field = "height_field { pgm \"" + file.string() + "\" ";
    return flattened(field + "} " + (second.empty() ? "" : field + second + " }")).shapes.words.size();
  };
  EXPECT_EQ(words("smooth translate x"), words(""));
  EXPECT_EQ(words("gamma 2"), 2 * words(""));
  EXPECT_EQ(words("water_level 0.2"), 2 * words(""));
}

TEST(Probes, FollowTheTransformsOfCopies) {
  EXPECT_EQ(output_of(R"(
    #declare M = mesh { triangle { -x - y, x - y, y } }
    #declare U = union { box { -1, 1 } sphere { 5 * x, 1 } }
    #declare N = x;
    #for (I, 1, 2)
      #local A = object { M translate I * z }
      #local B = object { U scale <1, 1, I> rotate 90 * z translate z }
      #local C = object { U inverse }
      F(trace(A, -9 * z, z).z) F(trace(B, 5 * y - 9 * z, z, N).z) F(N.z) F(inside(B, 5 * y + 2.5 * z)) F(inside(C, 9))
    #end)"),
            "1 0 -1 0 1 2 -1 -1 1 1 ");
}

TEST(Probes, AndFunctionsOutliveTheManyThatAreThrownAway) {
  EXPECT_EQ(output_of(R"(
    #declare Kept = box { 0, 2 }
    #declare Twice = function(A) { 2 * A }
    #declare Sum = 0;
    #for (I, 1, 30000)
      #local Passing = sphere { 0, I }
      #local Own = function(A) { A + I }
      #declare Sum = Sum + trace(Passing, 0, x).x + trace(Kept, 1, x).x + Twice(1) + Own(0) - 2 * I;
    #end
    F(Sum))"),
            "120000 ");
}

TEST(Strings, AreCutByCharactersHoweverLong) {
  const std::string text = "#declare S = \"" + std::string(150, 'a') + "\xc3\xa9" + std::string(150, 'b') + "c\"; ";
  EXPECT_EQ(
      output_of(text + "F(strlen(S)) #debug substr(S, 150, 3) #debug substr(S, 301, 2) F(strlen(substr(S, 2, 300)))"),
      "302 a\xc3\xa9"
      "bbc300 ");
}

}  // namespace
}  // namespace wfrt
