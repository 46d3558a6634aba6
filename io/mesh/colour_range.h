#pragma once

#include "core/math/colour.h"

namespace wfrt {

// Tells colours of 0 to 255, which some programs write, from the usual ones of 0 to 1 and from those that are brighter.
class ColourRange {
 public:
  void add(Rgb colour) {
    highest_ = max(highest_, max_component(colour));
    for (int i = 0; i < 3; ++i) whole_ = whole_ && colour[i] == std::floor(colour[i]);
  }
  bool is_bytes() const { return highest_ > (whole_ ? 1 : brightest); }

 private:
  static constexpr float brightest = 10;  // that is still likely to mean what it says

  float highest_ = 0;
  bool whole_ = true;
};

}  // namespace wfrt
