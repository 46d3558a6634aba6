// Runs the real program as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <array>
#include <cmath>
#include <set>

#include "io/image/image.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {

struct Outcome {
  int status = 0;
  std::string out, err;
};

using Levels = std::array<int, 4>;

// With no assumed_gamma a colour times 255 is its level.
inline constexpr const char* flat_scene = "background { rgb <0.2, 0.4, 0.6> }\n";

inline constexpr const char* ball_scene = R"(
  #version 3.7;
  global_settings { assumed_gamma 1 }
  camera { location <0, 1.5, -4> look_at 0 }
  light_source { <-4, 6, -3> rgb 1 }
  plane { y, -1 pigment { checker rgb 1, rgb 0.2 } }
  sphere { x * clock, 1 pigment { rgb <1, 0.3, 0.1> } finish { reflection 0.3 } }
)";

class CommandTest : public testing::Test, public ScratchFolder {
 public:
  CommandTest() {
    create_symlink(WFRT_PROGRAM, notes_ / "wfrt");
    create_symlink(WFRT_PROGRAM, notes_ / "povray");
  }

  // `wfrt` and `povray` both name the program under test.
  Outcome run(const std::string& script) const {
    const std::string notes = notes_.path();
    notes_.write("script", "cd " + path().string() + "\nunset POVINI\nexport HOME=" + notes + " PATH=" + notes +
                               ":$PATH\n" + script);
    const int status = std::system(("cd " + notes + " && timeout 120 bash script </dev/null >out 2>err").c_str());
    return {WEXITSTATUS(status), notes_.read("out"), notes_.read("err")};
  }

  Outcome succeed(const std::string& script) const {
    Outcome outcome = run(script);
    EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
    return outcome;
  }

  void expect_failure(const std::string& script, int status, const std::string& words) const {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.status, status) << script << "\n" << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words)) << script;
  }

  std::shared_ptr<const Image> image(const std::string& name) const { return read_image(path() / name, {}); }

  std::pair<int, int> size_of(const std::string& name) const { return {image(name)->width, image(name)->height}; }

  Levels levels(const std::string& name, int x = 0, int y = 0) const {
    Levels found{};
    for (int channel = 0; channel < 4; ++channel) found[channel] = std::lround(image(name)->value(x, y, channel) * 255);
    return found;
  }

  bool same_bytes(const std::string& one, const std::string& other) const {
    return !read(one).empty() && read(one) == read(other);
  }

  std::set<std::string> files_with(const std::string& extension) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path()))
      if (entry.path().extension() == extension) names.insert(entry.path().lexically_relative(path()));
    return names;
  }

 private:
  ScratchFolder notes_;
};

}  // namespace wfrt
