// The quick pictures that stand in for the final one while the view moves.
#pragma once

#include <vector>

#include "api/engine/load_scene.h"

namespace wfrt {

// Directed options without the effects that take long: anti-aliasing, focal blur, soft shadows and photons, and with
// rough radiosity. A `bare` draft also lacks radiosity, media and subsurface scattering.
class Draft {
 public:
  Draft(const RenderOptions& directed, bool bare);
  Draft(const Draft&) = delete;

  RenderOptions options;     // their lights are in the draft
  bool much_faster = false;  // than the final picture

 private:
  std::vector<Light> lights_;
};

// Chooses the size of the next coarse picture from the time that the last one took.
class Pacer {
 public:
  PictureSize coarse_size(PictureSize full) const;
  // Whether drafts have proved too slow at any size, unless they are bare.
  bool bare() const { return bare_; }
  void record(PictureSize size, double seconds);

 private:
  double pixels_ = 20'000;
  double lateness_ = 0;  // in seconds, summed
  bool bare_ = false;
};

}  // namespace wfrt
