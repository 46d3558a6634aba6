// Reads a .pov text for what it prints.
#pragma once

#include <string>

#include "io/read.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {

// All #debug text and warnings. The macros F(float) and V(vector) print their argument and a space.
inline std::string output_of(const std::string& text, const ReadOptions& options = {},
                             const std::filesystem::path& name = "scene.pov") {
  std::string output;
  ReadContext context{options};
  context.diagnostics.print = [&](const std::string& piece) { output += piece; };
  read_pov_text(
      "#macro F(A) #debug concat(str(A, 0, 0), \" \") #end "
      "#macro V(A) #debug concat(vstr(5, A, \",\", 0, 1), \" \") #end sphere { 0, 1 }\n" +
          text,
      name, context);
  return output;
}

inline double value_of(const std::string& expression, const std::string& before = "") {
  return std::stod(output_of(before + "\n#debug str(" + expression + ", 0, 15)"));
}

inline std::string error_of(const std::string& text) {
  return failure_of([&] { output_of(text); });
}

}  // namespace wfrt
