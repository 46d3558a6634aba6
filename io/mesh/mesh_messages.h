#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "io/base/error.h"

namespace wfrt {

// The warnings and errors of one mesh or material library, at the source location that `here` gives.
class MeshMessages {
 public:
  MeshMessages(Diagnostics& diagnostics, std::function<SourceLocation()> here)
      : diagnostics_(diagnostics), here_(std::move(here)) {}

  // Each text is printed once, since what is odd about one face is mostly odd about thousands.
  void warn(std::string_view what) {
    if (given_.size() > most_warnings || given_.contains(what)) return;
    given_.emplace(what);
    diagnostics_.warn(
        here_(), given_.size() > most_warnings ? "further warnings about this file are left out" : std::string(what));
  }
  [[noreturn]] void fail(const std::string& what) const { throw SceneError(here_(), what); }

 private:
  static constexpr std::size_t most_warnings = 30;

  Diagnostics& diagnostics_;
  std::function<SourceLocation()> here_;
  std::set<std::string, std::less<>> given_;
};

}  // namespace wfrt
