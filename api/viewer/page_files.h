#pragma once

#include <span>
#include <string_view>

namespace wfrt {

struct PageFile {
  std::string_view name, type, text;
};

// The files of page/, which CMake embeds.
extern const std::span<const PageFile> page_files;

}  // namespace wfrt
