// A loop's expressions are compiled after some rounds. They must give what the same text gives when it is written out.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <regex>

#include "tests/support/scene_output.h"

namespace wfrt {
namespace {

// Over the floats A and B, the vector C, the arrays Row and Grid, the function Fn, the spline Sp and some macros.
class RandomExpressions {
 public:
  std::string number(int depth) {
    static const std::vector<std::string> leaves = {"A", "B", "2.5", "1", "pi", "C.y", "rand(R)", "Row[1]", "Sum(A)"};
    static const std::vector<std::string> forms = {"f + f",
                                                   "f - f",
                                                   "f * f",
                                                   "f / f",
                                                   "-f",
                                                   "!f",
                                                   "(f < f)",
                                                   "(f >= f)",
                                                   "(f != f | f)",
                                                   "(f & f = f)",
                                                   "(f ? f : f)",
                                                   "sin(f)",
                                                   "sqrt(abs(f))",
                                                   "acos(B / 2)",
                                                   "ln(A)",
                                                   "atan2(A, f)",
                                                   "pow(2, f)",
                                                   "mod(f, 3)",
                                                   "div(f, 2)",
                                                   "radians(f)",
                                                   "min(f, f)",
                                                   "select(f, f, f)",
                                                   "vlength(v)",
                                                   "vdot(v, f)",
                                                   "(v).z",
                                                   "(v).gray",
                                                   "Fn(f, f)",
                                                   "Row[B]",
                                                   "Grid[1][B - 1]",
                                                   "max(f, f, 0, f, f, 1)",
                                                   "select(f, f, 7, f)",
                                                   "Sum(f)",
                                                   "Pick(f, f)",
                                                   "Count(f)",
                                                   "Maybe(f)",
                                                   "Growing(f)",
                                                   "Third(Row)",
                                                   "Twice(B)",
                                                   "Twice(+B)",
                                                   "Outer(f)",
                                                   "Twice(Row[0])"};
    return depth == 0 ? pick(leaves) : filled(pick(forms), depth);
  }

  std::string vector(int depth) {
    static const std::vector<std::string> leaves = {"C", "x", "u", "<1, 2, 3>", "Sp(A)", "Wrapped(C)"};
    static const std::vector<std::string> forms = {"v + v",
                                                   "v * (f)",
                                                   "(f) - v",
                                                   "v / (v + 9)",
                                                   "-v",
                                                   "<f, f, f>",
                                                   "<f, f>",
                                                   "(f ? v : v)",
                                                   "vnormalize(v)",
                                                   "vcross(v, v)",
                                                   "vrotate(v, v)",
                                                   "(v < v)",
                                                   "vaxis_rotate(v, y, f)",
                                                   "Wrapped(v)",
                                                   "Sum(v)"};
    return depth == 0 ? pick(leaves) : filled(pick(forms), depth);
  }

 private:
  const std::string& pick(const std::vector<std::string>& from) { return from[random_() % from.size()]; }

  // A lone f or v stands for a float or a vector.
  std::string filled(const std::string& form, int depth) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
      const bool lone = (i == 0 || std::isalpha(form[i - 1]) == 0) && std::isalpha(form[i + 1]) == 0;
      const int inner = static_cast<int>(random_() % depth);
      text += lone && form[i] == 'f' ? number(inner) : lone && form[i] == 'v' ? vector(inner) : std::string{form[i]};
    }
    return text;
  }

  std::mt19937 random_{7};
};

// What a scene prints, then its error. Of each message only the column and the text are kept.
std::string transcript(const std::string& text) {
  const auto summary = [](const std::string& message) {
    static const std::regex file_and_line("^[^:]*:[0-9]+");
    return std::regex_replace(message.substr(0, message.find('\n')), file_and_line, "");
  };
  std::string output;
  ReadContext context;
  context.diagnostics.print = [&](const std::string& piece) { output += piece; };
  context.diagnostics.print_warning = [&](const std::string& message) { output += summary(message); };
  const std::string error = failure_of([&] { read_pov_text(text, "scene.pov", context); });
  return output + summary(error);
}

TEST(CompiledExpressions, GiveTheValuesAndMessagesOfTheInterpreter) {
  const std::string start = R"(
    #macro Sum(P) P + 1 #end
    #macro Wrapped(P) #local Q = P * 2; (Q - z) #end
    #macro Pick(P, Q) #if (P < Q) P #elseif (P > 2) (P - Q) #else Q * 2 #end #end
    #macro Count(P) #local N = 0; #while (N < 9 & rand(R) < 0.7) #local N = N + 1; #end (N * P) #end
    #macro Maybe(P) #if (P > 6) #local A = 2; #end A #end
    #macro Growing(P) #local N = 0; #while (N < 3) #local N = N + 1; #local A = A + P; #end A #end
    #macro Third(List) List[2] #end
    #macro Twice(P) #local P = 3 - P; P #end
    #macro Inner() (A - B) #end
    #macro Outer(B) #local A = 7; Inner() #end
    #declare R = seed(3); #declare Row = array[3] { 4, 5, 6 } #declare Grid = array[2][2] { { 1, 2 }, { 3, 4 } }
    #declare Fn = function(P, Q) { P - 2 * Q } #declare Sp = spline { 0, x, 50, <1, 2, 3> }
    #declare A = 0.5; #declare B = 1; #declare C = <3, 1, 2>;
  )";
  // Each comes late, when the loop has been compiled.
  const std::vector<std::string> surprises = {"#declare A = -1;",
                                              "#declare B = 0;",
                                              "#declare B = 3;",
                                              "#declare A = y;",
                                              "#declare C = 0;",
                                              "#declare C = rgb 1;",
                                              "#declare B = \"text\";",
                                              "#undef A",
                                              "#undef Row[1]",
                                              "#declare Fn = 2;",
                                              "#declare deprecated B = 1;",
                                              "#undef B #macro B() 1 #end",
                                              "#macro Sum(P) P - 1 #end",
                                              "#version 1.0;",
                                              "#declare R = 5;",
                                              "#declare Row = array[3] { x, y, z }"};
  constexpr int rounds = 40;
  RandomExpressions make;
  int finished = 0;
  for (std::size_t trial = 0; trial < 400; ++trial) {
    const std::string first = make.number(3), second = make.vector(3), third = make.number(2);
    const std::string body = fmt::format(
        "#declare Round = Round + 1; #if (Round = {}) {} #end\n"
        "#declare D = {}; #if ({}) #debug vstr(5, {}, \",\", 0, 17) #end #debug vstr(5, D + rand(R), \",\", 0, 17)\n"
        "#declare A = A + 0.25;\n",
        rounds - 2, surprises[trial % surprises.size()], first, third, second);
    std::string written_out = start + "#declare Round = 0;\n";
    const std::string looped = written_out + fmt::format("#for (I, 1, {})\n{}#end", rounds, body);
    for (int i = 0; i < rounds; ++i) written_out += body;
    const std::string expected = transcript(written_out);
    ASSERT_EQ(transcript(looped), expected) << body;
    finished += expected.ends_with("no error") ? 1 : 0;
  }
  EXPECT_GT(finished, 50);
  EXPECT_LT(finished, 390);
}

TEST(CompiledExpressions, MeetTheDeadline) {
  const std::string text = "#macro Wait(N) #while (N > 999) #end N #end #for (I, 1, 1000) #declare A = Wait(I); #end";
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  EXPECT_THAT(failure_of([&] { output_of(text, {.deadline = deadline}); }), testing::HasSubstr("the time limit"));
}

TEST(CompiledExpressions, LeaveAMacrosTextOpenToWhatFollows) {
  EXPECT_EQ(output_of("#macro Open(A) A + 2 #end #macro Minus(A) -A #end #macro More() * 3 #end #declare S = 0; "
                      "#for (I, 1, 100) #declare S = S + (Open(1) * 10) + (1 + 1 More()) + Minus(<I, 7>).y; #end F(S)"),
            "1800 ");
}

}  // namespace
}  // namespace wfrt
