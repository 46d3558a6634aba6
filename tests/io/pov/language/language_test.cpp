// Texts start on line 2: see output_of.
#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/scene_output.h"

namespace wfrt {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string repeated(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(Expression, GivesKnownValues) {
  const std::pair<const char*, double> cases[] = {{"1 + 2 * 3 - 8 / 4 / 2", 6},
                                                  {"+-2 - -.5e1 + 007 + 1.", 11},
                                                  {"(1 | 0 & 0)", 0},
                                                  {"(1 + 1e-11 = 1)", 1},
                                                  {"(1 != 1 + 1e-9)", 1},
                                                  {"(2 < 1 ? 3 : 0 ? 4 : 5)", 5},
                                                  {"!0 + !3", 1},
                                                  {"(\"abc\" < \"abd\")", 1},
                                                  {"mod(-7, 2) + div(7, 2) * 10", 29},
                                                  {"int(-1.5) + floor(-1.5) + ceil(1.2)", -1},
                                                  {"log(1000) + ln(exp(2))", 5},
                                                  {"degrees(atan2(1, -1))", 135},
                                                  {"radians(180)", std::numbers::pi},
                                                  {"min(3, 1, 2) + max(3, 7)", 8},
                                                  {"select(0, 1, 2) + select(4, 10, 20, 30)", 32},
                                                  {"bitwise_and(12, 10) + bitwise_or(1, 2) + bitwise_xor(5, 1)", 15},
                                                  {"vlength(<3, 4>) + vdot(x + y, <2, 3, 4>)", 10},
                                                  {"vcross(x, y).z", 1},
                                                  {"vrotate(x, z * 90).y", 1},
                                                  {"vaxis_rotate(y, <5, 0, 0>, 90).z", 1},
                                                  {"vnormalize(<0, 3, 4>).z", 0.8},
                                                  {"<1, 2, 3, 4, 5>.gray", 1.817},
                                                  {"val(\"1e2 m\") + asc(\"A\") + strlen(\"caf\xc3\xa9\")", 169},
                                                  {"image_width / image_height", 4.0 / 3}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(value_of(expression), value, 1e-12) << expression;
}

TEST(Expression, PromotesFloatsAndPadsVectors) {
  EXPECT_EQ(output_of("V(1 + <1, 2>) V(<1, 2> + <1, 2, 3>) V(<1 -2 3>) V(<1,2,3>*2-1) V((<1, 2, 3> = <3, 2, 1>))"),
            "2.0,3.0,0.0,0.0,0.0 2.0,4.0,3.0,0.0,0.0 -1.0,3.0,0.0,0.0,0.0 1.0,3.0,5.0,0.0,0.0 0.0,1.0,0.0,0.0,0.0 ");
}

TEST(Expression, ReadsEachFormOfColour) {
  EXPECT_EQ(output_of("V(rgb 1) V(rgbt 0.5) V(rgb <1, 0, 0, 0.5>) V(colour 0.4) V(color blue 1 transmit 0.5)"),
            "1.0,1.0,1.0,0.0,0.0 0.5,0.5,0.5,0.0,0.5 1.0,0.0,0.0,0.5,0.0 0.4,0.4,0.4,0.4,0.4 0.0,0.0,1.0,0.0,0.5 ");
  EXPECT_EQ(output_of("#declare C = rgb <1, 2, 3>; #declare D = C red 7; V(D) V(C + green 1) F(C.blue)"),
            "7.0,2.0,3.0,0.0,0.0 1.0,3.0,3.0,0.0,0.0 3 ");
  EXPECT_NEAR(value_of("C.red", "global_settings { assumed_gamma 1 } #declare C = srgb 0.5;"), 0.214041, 1e-6);
}

TEST(Expression, DrawsFromSeparateRandomStreams) {
  const std::string streams = "#declare A = seed(0); #declare B = seed(1); #declare Skip = rand(A);";
  EXPECT_NEAR(value_of("rand(B)", streams), 1812445598 / 4294967295.0, 1e-14);
  EXPECT_NEAR(value_of("rand(A)", streams), (12345 * 1812433253ULL + 12345) % (1ULL << 32) / 4294967295.0, 1e-14);
}

TEST(Expression, AsksAboutObjects) {
  EXPECT_EQ(output_of("#declare S = sphere { <0, 0, 5>, 2 } #declare N = x; V(trace(S, 0, z * 9, N)) V(N) "
                      "F(inside(S, z * 4)) F(inside(S, 0)) V(max_extent(S)) V(trace(S, 0, x, N)) F(vlength(N))"),
            "0.0,0.0,3.0,0.0,0.0 0.0,0.0,-1.0,0.0,0.0 1 0 2.0,2.0,7.0,0.0,0.0 0.0,0.0,0.0,0.0,0.0 0 ");
}

TEST(Strings, AreBuiltAndEscaped) {
  EXPECT_EQ(output_of(R"(#debug concat(str(123.456, -9, 3), str(2, 4, 0), "|", substr("ABCDEF", 4, 2), strlwr("Q"),
                                       strupr("q"), chr(70), "\"\\\t\u00e9\w", datetime(31.5, "%d %b %H")))"),
            "00123.456   2|DEqQF\"\\\t\xc3\xa9\\w01 Feb 12");
}

TEST(Splines, InterpolateByTheirKind) {
  const std::string spline = "#declare S = spline { 3, 2 0, 0 1, 9 4, 7 6, 0 1, 1 }";
  EXPECT_NEAR(value_of("S(4.3).x", spline), 5.95, 1e-12);
  EXPECT_NEAR(value_of("S(3.3, quadratic_spline).x", spline), 3.185, 1e-12);
  EXPECT_NEAR(value_of("S(1.3, cubic_spline).x", spline), 1.11812, 1e-5);
  EXPECT_NEAR(value_of("S(0.3, cubic_spline).x", spline), 1, 1e-12);
  EXPECT_NEAR(value_of("S(2.3, natural_spline).x", spline), 0.4666, 1e-4);
}

TEST(Directives, TakeOneBranch) {
  const std::string body = "#if (I = 1) F(1) #if (0) F(8) #else F(9) #end #elseif (I = 2) F(2) #else F(3) #end ";
  EXPECT_EQ(output_of("#for (I, 1, 3) " + body + "#end #declare I = 2; " + body), "1 9 2 3 2 ");
  EXPECT_EQ(output_of("#for (I, 1, 5) #switch (I) #case (1) F(1) #range (2, 3) F(2) #break #case (4) F(4) "
                      "#else F(5) #end #end"),
            "1 2 2 2 4 5 5 ");
}

TEST(Directives, LoopAndBreak) {
  EXPECT_EQ(output_of("#declare I = 0; #while (I < 2) #for (J, 2, 1, -1) F(I * 10 + J) #end #declare I = I + 1; #end "
                      "#while (0) F(0) #end #for (K, 1, 0) F(0) #end F(J)"),
            "2 1 12 11 0 ");
  EXPECT_EQ(output_of("#macro M() #for (I, 1, 9) #if (I = 3) #break #end F(I) #end #break F(0) #end M() M()"),
            "1 2 1 2 ");
}

TEST(Macros, PassLoneIdentifiersByReference) {
  EXPECT_EQ(output_of("#macro Set(A) #declare A = 5; #end #declare B = 1; #declare C = 1; #declare D = array[1] { 1 } "
                      "Set(B) Set(+C) Set(D[0]) F(B) F(C) F(D[0]) F(defined(A))"),
            "5 1 5 0 ");
}

TEST(Macros, SeeTheLocalsOfTheirCallers) {
  EXPECT_EQ(output_of("#macro Inner() #declare A = A + 1; #declare New = 7; #end "
                      "#macro Outer() #local A = 10; Inner() F(A) #undef A F(A) #end #declare A = 1; Outer() F(New)"),
            "11 1 7 ");
}

TEST(Macros, RecurseAndReturnValues) {
  EXPECT_EQ(
      output_of("#macro Fib(N) #if (N < 2) #local R = N; #else #local R = Fib(N - 1) + Fib(N - 2); #end R #end "
                "F(Fib(15)) #macro Ball() #local O = box { 0, 3 } O #end #declare O = Ball(); F(max_extent(O).x)"),
      "610 3 ");
}

TEST(Declarations, EndAtTheNextDirective) {
  EXPECT_EQ(
      output_of("#version 3.1\n#declare A = 1 #declare B = A + 1 # declare C = red B declare D = C.red;; # #F(D)"),
      "2 ");
  EXPECT_EQ(output_of("#declare T = texture { pigment { rgb 1 } } #declare U = texture { T } "
                      "#declare N = #if (0) 3 #else 4 #end; F(N)"),
            "4 ");
  EXPECT_EQ(
      output_of("#macro Two() 2 #end #macro Use(A) sphere { 0, 1 texture { A } } #end #declare C = rgb Two(); "
                "#declare W = <1 Two()>; #declare T = texture {} Use(T) #version 3.1 #declare A = W.y F(A * C.red)"),
      "4 ");
  EXPECT_THAT(error_of("#declare A = 1\n#declare B = 2;"), HasSubstr("expected ';' after the value of A"));
  EXPECT_EQ(output_of(repeated("#declare S = sphere { 0, 1 } ", 5000) + "F(1)"), "1 ");
}

TEST(Arrays, AreCopiedAndNest) {
  EXPECT_EQ(output_of("#declare A = array[2][3] { { 1, 2, 3 }, { 4, 5, 6, } } #declare B = A #declare B[1][0] = 9; "
                      "#declare C = array[2] #declare C[1] = B; #declare C[1][0][0] = 8; F(A[1][0]) F(C[1][1][0]) "
                      "F(C[1][0][0]) F(B[0][0]) F(dimensions(A)) F(dimension_size(A, 2)) F(defined(C[0]))"),
            "4 9 8 1 2 3 0 ");
  EXPECT_EQ(output_of("#declare A = array[250000000] #declare A[249999999] = 3; F(A[249999999])"), "3 ");
}

TEST(Files, AreIncludedAsPeopleSaveThem) {
  const ScratchFolder folder;
  folder.write("New Parts/caf\xc3\xa9.inc",
               "\xef\xbb\xbf// \xe9\r\n#local L = 1; /* /* */ */ #declare N = N + L;\r\n\x1a");
  EXPECT_EQ(output_of("#declare N = 0; #for (I, 1, 4) #include \".\\new parts\\CAF\xc3\xa9\" #end F(N) F(defined(L))",
                      {}, folder / "scene.pov"),
            "4 0 ");
}

TEST(Files, OfManyPagesAreReadToTheirLastByte) {
  const ScratchFolder folder;
  const std::string last = "#declare N = 12;";
  folder.write("large.inc", std::string((4 << 20) - last.size(), '\n') + last);
  EXPECT_EQ(output_of("#include \"large.inc\" F(N)", {}, folder / "scene.pov"), "12 ");
}

TEST(Files, AreWrittenAndReadBack) {
  const ScratchFolder folder;
  const std::string name = '"' + (folder / "data").string() + '"';
  const auto run = [&](const std::string& text) { return output_of(text, {}, folder / "scene.pov"); };
  EXPECT_EQ(run("#fopen O " + name + R"( write #write (O, -3, ",", <1, 2>, ", \"text\"") #fclose O #fopen I )" + name +
                " read #read (I, A, B) F(defined(I)) #read (I, C) F(A) V(B) #debug C F(defined(I))"),
            "1 -3 1.0,2.0,0.0,0.0,0.0 text0 ");
  EXPECT_EQ(run("#for (I, 1, 3) #fopen O " + name + " write #write (O, \"F(\", I, \")\") #fclose O #include " + name +
                " #end"),
            "1 2 3 ");
  run("#fopen O " + name + " write #write (O, uint8 300, uint16be 258, sint16le -2)");
  EXPECT_EQ(folder.read("data"), "\xff\x01\x02\xfe\xff");
}

TEST(Files, AreNotWrittenOutsideTheAllowedFolders) {
  const ScratchFolder folder;
  const std::filesystem::path scene = folder.write("project/scene.pov", "");
  std::filesystem::create_symlink(folder / "outside", folder / "project/link");
  for (const char* name : {"project/../outside", "project/link"})
    EXPECT_THAT(failure_of([&] { output_of("#fopen O \"" + (folder / name).string() + "\" write", {}, scene); }),
                HasSubstr("refused"));
  EXPECT_FALSE(exists(folder / "outside"));
}

TEST(Options, DeclareValuesAndStopEndlessLoops) {
  EXPECT_EQ(output_of("F(Size) F(clock * 4) F(version * 10)",
                      {.declares = {{"Size", "2 * 3"}}, .version = 3.1, .clock = {.value = 0.5}}),
            "6 2 31 ");
  EXPECT_THAT(failure_of([] { output_of("#while (1) #end", {.deadline = std::chrono::steady_clock::now()}); }),
              HasSubstr("scene.pov:2:1: error: the time limit"));
}

TEST(Errors, ShowTheChainAndTheLikelyWord) {
  const ScratchFolder folder;
  folder.write("a.inc", "#macro Post(Height)\n  #local H = Hieght;\n#end\nPost(1)");
  EXPECT_THAT(failure_of([&] { output_of("\n#include \"a.inc\"", {}, folder / "scene.pov"); }),
              AllOf(HasSubstr("a.inc:2:14: error: "), HasSubstr("did you mean 'Height'?"),
                    testing::ContainsRegex("in macro Post, called from .*a.inc:4\n  included from .*scene.pov:3")));
}

TEST(Errors, NameTheFaultAndItsPlace) {
  const std::pair<std::string, const char*> cases[] = {
      {"/* /* */\n", ":2:1: error: this comment"},
      {"\n#debug \"a\\\"\n", ":3:8: error: this string"},
      {"union {\n", ":2:7: error: this union is never closed"},
      {"#if (1)\n", ":2:1: error: this #if has no #end"},
      {"#while (0)", "#while has no #end"},
      {"#end", "no open directive"},
      {"#delcare A = 1;", "did you mean 'declare'"},
      {"#declare size = 1;", "'size' is a reserved word"},
      {"F(1, 2)", "has 1 parameters, but is given 2"},
      {"#declare A = array[2] F(A[2])", "index 2 is outside the array A"},
      {"#declare A = array[2] F(A[1])", "array A has no value"},
      {"#declare A = array[1e5][1e5]", "an array must have"},
      {"F(sqrt(-1))", "sqrt of -1"},
      {"F(rand(0))", "stream"},
      {"sphere { 0, pow(-1, 0.5) }", "not a number"},
      {"sphere { 0, x }", "expected a float"},
      {"#debug substr(\"ab\", 2, 2)", "substr"},
      {"#version 3.8;", "not supported"},
      {"#error \"own text\"", "error: own text"},
      {"#for (I, 1, 2, 0) #end", "must not be zero"},
      {"\x89PNG", "the byte 0x89"},
      {"#include \"none.inc\"", "none.inc"},
      {"#macro M() M() #end M()", "deep at M"},
      {"#macro M() #local A = M(); #end M()", "deep"},
      {"#declare A = " + repeated("(", 100000), "deep"},
      {"#declare A = " + repeated("-<", 100000), "deep"},
      {"#declare S = \"a\" #while (1) #declare S = concat(S, S) #end", "a string may hold"},
      {"#declare A = array[1] #while (1) #declare A = array[1] { A } #end", "nest 64 deep"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of(text), HasSubstr(message)) << text.substr(0, 80);
}

TEST(StandardIncludes, AllLoad) {
  int loaded = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/usr/share/povray-3.7/include")) {
    if (entry.path().extension() != ".inc") continue;
    const std::string name = entry.path().filename().string();
    EXPECT_EQ(error_of("#version 3.7; #include \"colors.inc\" #include \"shapes.inc\" #include \"" + name + '"'),
              "no error")
        << name;
    ++loaded;
  }
  EXPECT_GT(loaded, 30);
}

}  // namespace
}  // namespace wfrt
