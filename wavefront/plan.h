// What a scene and the options ask of the stages, worked out once before the first ray.
#pragma once

#include <vector>

#include "core/math/point_tree.h"
#include "wavefront/backend.h"
#include "wavefront/light_plan.h"
#include "wavefront/photon_plan.h"

namespace wfrt {

// Feature switches, passed by value to the stages. POV-Ray's +Q turns most of them off.
struct ShadingSwitches {
  bool lit = true;  // if not, pigments show as they are
  bool transmission = true;
  bool reflection = true;
  bool bumps = true;
  bool fog = true;
  bool media = false;
  bool dispersion = false;
  bool caustics = false;  // there are photons on surfaces
  bool shooting = false;  // the rays are photons
  bool radiosity = false;
  bool alpha = false;
  bool patterns = false;  // hits need their exact points
};

// How many of each thing a ray or its hit has room for.
struct QueueCapacities {
  Index layers = 1;
  Index bounces = 0;
  Index interiors = 0;
  Index sites = 2;    // for irradiance records
  Index photons = 0;  // that a whole job stores
};

// How the light that a pixel's rays share is sampled.
enum class LightSampling { dense, sparse };

struct AreaLightPlan {
  Index light;
  AreaPlan dense, sparse;

  const AreaPlan& with(LightSampling sampling) const { return sampling == LightSampling::dense ? dense : sparse; }
};

// Adaptive focal blur needs this many samples to estimate a variance.
inline constexpr Index least_blur_samples = 4;

struct RenderPlan {
  // The scene is in the host's memory.
  RenderPlan(const SceneView& as_read, const RenderOptions& render_options);

  RenderOptions options;
  Settings settings;
  ShadingSwitches switches;
  Features features = 0;                // that the kernels need
  std::vector<Index> camera_interiors;  // the last entered first
  Index pixel_samples = 1;              // before anti-aliasing; with focal blur, the most
  bool adaptive_blur = false;
  bool needs_path_extras = false;
  bool reflects = false, transmits = false;
  bool scatters = false;       // some medium does
  Index rays_per_bounce = 1;   // at most, by dispersion
  QueueCapacities capacities;  // to start with

  std::vector<PlannedLight> lights;
  std::vector<AreaLightPlan> area_lights;
  AreaTables area_tables;
  PhotonPlan photons;
  PointTree camera_faces;  // over the uv coordinates of a mesh camera that needs them

  Rect region() const { return options.region.value_or(Rect{0, 0, options.width, options.height}); }
  // How many pixels wider and higher than a batch the area is that must be traced for it, at most.
  int batch_margin() const;
};

// A rough count for the whole picture, so that every region of it gets the same accelerator.
double expected_rays(const SceneView& as_read, const RenderOptions& options);

}  // namespace wfrt
