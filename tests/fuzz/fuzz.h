#pragma once

#include <cstdint>
#include <string>

#include "io/base/error.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {

// Gives the input to `read` in a working folder of its own, where a scene's #fopen can do no harm. A SceneError is the
// right answer to bad input; any other exception is a fault, and ends the program.
template <class Read>
int fuzz(const std::uint8_t* data, std::size_t size, Read read) {
  static const ScratchFolder folder;
  const std::filesystem::path home = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  try {
    read(std::string(data, data + size));
  } catch (const SceneError&) {
  }
  for (const auto& written : std::filesystem::directory_iterator(".")) remove_all(written.path());
  std::filesystem::current_path(home);
  return 0;
}

}  // namespace wfrt
