// What a scene and the options ask of the stages, worked out once before the first ray.
#pragma once

#include <vector>

#include "wavefront/backend.h"
#include "wavefront/wave.h"

namespace wfrt {

// A point of an area light's grid, as indices along its axes.
struct AreaSample {
  Vec3f index;
  float weight;
};

struct LightPlan {
  Light light;
  Range samples;            // in RenderPlan::area_samples; none for a point
  Index first_samples = 0;  // of an adaptive light: where these agree, the others are not traced
  float first_weight = 1;   // their sum
};

// The part that stages carry along.
struct Features {
  bool lit = true;  // if not, pigments show as they are
  bool shadows = true;
  bool transmission = true;
  bool reflection = true;
  bool bumps = true;
  bool fog = true;
  bool radiosity = false;
  bool alpha = false;
  bool patterns = false;
  bool part_textures = false;  // triangles or blobs may have textures of their own
  Index survey_rays = 0;       // gathering rays for each pixel
};

struct RenderPlan {
  RenderPlan(const SceneView& scene, const RenderOptions& render_options);

  RenderOptions options;
  Features features;
  Camera camera;
  InteriorList camera_interiors;
  Index pixel_samples = 1;
  bool blurred = false;

  Form trace_form = Form::lean;
  Form shadow_form = Form::lean;
  Form shade_form = Form::lean;
  bool needs_interiors = false;
  bool needs_responses = false;
  // The most that one hit can add to each queue.
  Index most_layers = 1;
  Index most_bounces = 0;
  Index most_gatherings = 0;

  std::vector<LightPlan> lights;
  std::vector<AreaSample> area_samples;

  Rect region() const { return options.region.value_or(Rect{0, 0, options.width, options.height}); }
  // A rough count for the whole picture, so that every region of it gets the same accelerator.
  double expected_rays() const;
  // How many pixels wider and higher than a batch the area is that must be traced for it.
  int batch_margin() const;
  // Memory for each ray of a wave and for each pixel of a batch, by which a backend sizes them.
  std::size_t bytes_per_ray() const;
  std::size_t bytes_per_pixel() const;
};

// Indirect light is averaged over the pixels within this distance.
inline constexpr int survey_radius = 5;
// The most blocks of gathering rays for a hit that the survey cannot serve.
inline constexpr Index most_own_gatherings = 16;

}  // namespace wfrt
