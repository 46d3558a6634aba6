#include <gmock/gmock.h>

#include <random>

#include "core/scene/scene.h"
#include "io/flatten/function_evaluator.h"
#include "io/flatten/texture_builder.h"
#include "io/function/formula.h"
#include "io/function/internal_functions.h"
#include "tests/support/scene_output.h"

namespace wfrt {
namespace {

using testing::HasSubstr;

double call_of(const std::string& function, const std::string& call, const std::string& before = "") {
  return value_of("f" + call, before + " #declare f = function" + function);
}

TEST(Function, HasItsOwnOperators) {
  EXPECT_EQ(call_of("(a) { a | 0 & 0 }", "(2)"), 1);
  EXPECT_EQ(call_of("(a) { (a = 1) + 2 * (a > 1) + 4 * (a >= 1) + 8 * (a != 1) + 16 * (a <= 1) }", "(1 + 1e-12)"), 14);
  EXPECT_EQ(call_of("(u, v) { x - -y * pow(u, -2) + mod(-v, 5) }", "(2, 8)"), 1);
  EXPECT_EQ(call_of("{ select(x, 1, 2, 3) + 10 * select(y, 1, 2, 3) + 100 * select(z, 1, 2, 3) }", "(-1, 0, 1)"), 321);
  EXPECT_EQ(call_of("(a) { a * K[1] + Twice(4) }", "(5)", "#declare K = array[2] { 0, 3 } #macro Twice(a) 2 * a #end"),
            23);
}

TEST(Function, SumsAndMultiplies) {
  EXPECT_EQ(call_of("(n) { prod(i, 1, n, i) }", "(5)"), 120);
  EXPECT_EQ(call_of("(n) { sum(i, 1, n, sum(j, i, n, n * i + j)) + n }", "(3)"), 47);
  EXPECT_EQ(call_of("(n) { sum(i, 2, n, 1) + prod(i, 2, n, 0) }", "(1)"), 1);
  EXPECT_EQ(call_of("(n) { sum(i, 1, n, g(i)) }", "(3)", "#declare g = function(m) { sum(i, 1, m, i) }"), 10);
}

TEST(Function, WrapsTransformsSplinesAndTextures) {
  EXPECT_NEAR(call_of("{ transform { rotate z * 90 translate y } }", "(2, 0, 0).y"), 3, 1e-12);
  EXPECT_EQ(call_of("(a) { g(a * 2).v }", "(0.25)", "#declare g = function { spline { 0, <0, 2> 1, <1, 6> } }"), 4);
  EXPECT_NEAR(call_of("{ pattern { gradient y scale 2 } }", "(0, 0.5, 0)"), 0.25, 1e-4);
  const std::string pigment = "#declare g = function { pigment { checker rgb <1, 0.5, 0>, rgbt 1 } }";
  EXPECT_NEAR(call_of("{ g(x, y, z).gray + g(x + 1, y, z).transmit }", "(0.5, 0.5, 0.5)", pigment), 1.5915, 1e-6);
}

// The machine must agree with the reader's own arithmetic, whatever the compiler shares, moves and fuses.
TEST(Function, AgreesWithPlainExpressions) {
  std::mt19937 random(7);
  const std::function<std::string(int)> expression = [&](int depth) -> std::string {
    const char* const leaves[] = {"A", "B", "C", "0", "1", "2.5", "(A*B)", "sin(C)"};
    const char* const forms[] = {"(@+@)",      "(@-@)",    "(@*@)",  "(@*@+@)",       "(-@)",
                                 "min(@,@,@)", "max(@,@)", "abs(@)", "select(@,@,@)", "select(@,@,@,@)",
                                 "cos(@)",     "pow(@,2)", "(@<@)",  "(@/(2+abs(@)))"};
    if (depth == 0) return leaves[random() % std::size(leaves)];
    std::string text;
    for (const char* c = forms[random() % std::size(forms)]; *c; ++c)
      text += *c == '@' ? expression(depth - 1) : std::string{*c};
    return text;
  };
  for (int i = 0; i < 300; ++i) {
    const std::string text = expression(1 + i % 5);
    const std::string values = "#declare A = -0.7; #declare B = 1.3; #declare C = 0.4;";
    const double expected = value_of(text, values);
    EXPECT_NEAR(call_of("(A, B, C) { " + text + " }", "(-0.7, 1.3, 0.4)"), expected, 1e-9 * (1 + std::abs(expected)))
        << text;
  }
}

TEST(Function, MayBeLong) {
  EXPECT_EQ(call_of("{ 0 #for (I, 1, 20000) + (x - I) * y #end }", "(20000, 2, 0)"), 19999.0 * 20000);
  EXPECT_EQ(call_of("{ min(1e9 #for (I, 1, 2000), abs(x - I) + I #end) }", "(50, 0, 0)"), 50);
}

TEST(Function, FoldsConstantsAndIsAddedOnce) {
  FormulaBuilder builder(3);
  const std::array<Term, 5> arguments{builder.parameter(0), 0, 0, Term(1) + 2, 0.5};
  const FunctionRef torus = builder.finish(builder.call(*internal_function(70), arguments));
  EXPECT_EQ(FunctionEvaluator(*torus)({-5, 0, 0}), 1.5);
  EXPECT_LE(torus->code.size(), 7U);
  Scene scene;
  Diagnostics diagnostics;
  TextureBuilder tables(scene, diagnostics);
  EXPECT_EQ(tables.add(*torus), tables.add(*torus));
  EXPECT_EQ(scene.functions.programs.size(), 1U);
}

TEST(Function, RefusesWhatWouldNotEnd) {
  EXPECT_THAT(error_of("#declare f = function { f(x, y, z) }"), HasSubstr("'f', which is not declared"));
  EXPECT_THAT(error_of("#declare f = function { sum(i, 0, 1e12, x) }"), HasSubstr("at most"));
  EXPECT_TRUE(std::isnan(call_of("(n) { sum(i, 0, n, 1) }", "(1e300)")));
  EXPECT_THAT(error_of("#declare f = function { sin(x) } #for (I, 1, 40) #declare g = f #undef f "
                       "#declare f = function { g(g(x, y, z), y, z) } #end"),
              HasSubstr("more than 1000000 steps"));
}

// What POV-Ray 3.7.0.10 gives for these arguments.
TEST(InternalFunction, EqualsPovRays) {
  struct Case {
    int number, parameters;
    double value;
  };
  // clang-format off
  const Case cases[] = {
      {0, 5, 0.1965583}, {1, 5, -0.6165774}, {2, 5, -0.3801425}, {3, 5, -0.1040908}, {4, 2, -10},
      {5, 2, -0.2800875}, {6, 5, -0.3718103}, {7, 4, -0.9178208}, {8, 2, -10}, {9, 1, -0.05072867},
      {10, 4, -0.5775556}, {11, 1, 0.54432}, {12, 1, 0.09825}, {13, 1, 0.2614125}, {14, 1, 0.0070575},
      {15, 6, -0.5495457}, {16, 6, -0.7969934}, {17, 3, 1.128107}, {18, 1, 0.1130739}, {19, 4, -2.800634},
      {20, 3, 0.15393}, {21, 6, -1.676521}, {22, 1, -0.284682}, {23, 1, 0.2331502}, {24, 10, -0.9871768},
      {25, 7, -1.539445}, {26, 7, -1.866223}, {27, 1, 0.5397114}, {28, 1, 0.03480762}, {29, 6, 1.424658},
      {30, 1, 10}, {31, 3, -1.965787}, {32, 4, -0.4998686}, {33, 3, -3.207}, {34, 6, -7.396514},
      {35, 1, -0.7680802}, {36, 1, -0.8259375}, {37, 4, 0.2309175}, {38, 1, -0.19272}, {39, 6, 5.712747},
      {40, 5, 0.7564633}, {41, 1, 0.0404325}, {42, 1, -0.54825}, {43, 1, 0.2614125}, {44, 4, -10},
      {45, 1, -0.696}, {46, 3, -5.032987}, {47, 0, 2.4661}, {48, 1, -0.3381525}, {49, 1, 0.26832},
      {50, 7, -0.2709352}, {51, 5, -0.3788249}, {52, 6, 0.9035611}, {53, 1, 1.14391}, {54, 1, -0.55164},
      {55, 1, -0.5478}, {56, 3, 10}, {57, 0, 0.5766281}, {58, 6, -0.81888}, {59, 6, 0.02751503},
      {60, 4, -0.400001}, {61, 1, -0.6233719}, {62, 5, 1.762354}, {63, 4, -1.237083}, {64, 6, -1.645781},
      {65, 1, -0.00351}, {66, 4, -0.546888}, {67, 7, -0.6279752}, {68, 2, 0.2013845}, {69, 0, 0.9827937},
      {70, 2, -1.147546}, {71, 3, 0.0247725}, {72, 1, -10}, {73, 1, -0.1296}, {74, 2, 3.7242},
      {75, 6, 5.512511}, {76, 0, 0.6231411}, {78, 1, 0.7196708}};
  // clang-format on
  const double arguments[] = {0.3, -0.45, 0.2, 1.2, 2.1, 2.5, 0.6, 0.8, 0.7, 1.3, 2, 0.9, 0.4};
  for (const Case& known : cases) {
    const FunctionRef function = internal_function(known.number);
    ASSERT_EQ(function->parameters, 3 + known.parameters) << known.number;
    double value = 0;
    FunctionEvaluator(*function).call(arguments, &value);
    EXPECT_NEAR(value, known.value, 1e-5) << known.number;
  }
}

}  // namespace
}  // namespace wfrt
