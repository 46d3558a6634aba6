#pragma once

#include "core/math/colour.h"

namespace wfrt {

// Before the output curve, with colour multiplied by alpha. Without RenderOptions::alpha, alpha is 1.
struct Pixel {
  Rgb colour;
  float alpha = 1;
};

// Counted from the picture's top left.
struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  WFRT_HD int area() const { return width * height; }
};

// Takes a picture piece by piece. Pieces never overlap, come roughly from the top down, and may come from several
// threads at once.
class PixelSink {
 public:
  virtual ~PixelSink() = default;
  // `pixels` holds the rectangle row by row.
  virtual void put(const Rect& rect, const Pixel* pixels) = 0;
  // Hears how far a pass is that comes before the first pixel.
  virtual void report_prepass(const char* /*name*/, double /*share*/) {}
};

}  // namespace wfrt
