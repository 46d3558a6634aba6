// Indirect light. Before a batch is rendered, a survey gathers a little of it at the centre of every pixel, with other
// directions at each. A visible hit then averages the nearby pixels that saw the same surface, which together have
// sampled the hemisphere finely (interleaved sampling, after Keller and Heidrich). Other hits gather for themselves.
#pragma once

#include "core/surface.h"
#include "wavefront/plan.h"

namespace wfrt {

WFRT_HD inline void ask_gathering(const Wave& wave, Gathering request, Index blocks) {
  request.outer *= 1 / static_cast<float>(blocks * block_lanes);
  for (Index block = 0; block < blocks; ++block, request.first += block_lanes) {
    wave.gatherings.store(wave.gatherings_top + take_place(&wave.counters->gatherings), request);
  }
}

// Takes the place of the shade stage for the survey's camera rays: notes their surfaces and asks for gathering rays.
struct StartSurvey {
  static constexpr const char* name = "start_survey";
  static constexpr StageKind kind = StageKind::shade;

  Wave wave;
  Index rays;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const {
    const Path path = wave.rays.paths[slot];
    const Hit hit = wave.hits[slot];
    if (path.cell == no_index || !hit.found()) return;
    const Ray ray = wave.rays.rays[slot];
    SurfaceDetail surface;
    find_surface(scene, ray, hit, surface);
    if (!is_diffuse(scene, surface, ray.direction)) return;
    const Vec3f normal = dot(surface.normal, ray.direction) > 0 ? -surface.normal : surface.normal;
    const PixelGrid grid{wave.surveyed};
    const int x = grid.x(path.cell), y = grid.y(path.cell);
    wave.surveys[(y - grid.rect.y) * grid.rect.width + x - grid.rect.x] = {surface.position, normal, {}};
    // Any 8 x 8 pixels use consecutive stretches of one sequence, and so do their halves and quarters.
    const auto first = rays * (interleave(x) * 2 + interleave(x ^ y));
    const Vec3f origin = surface.position + lift_off(surface, ray.direction, scene.settings.surface_offset);
    ask_gathering(
        wave, {origin, normal, white(), 1, path.cell, path.level, first, 0, path.seed, wave.rays.interiors_at(slot)},
        blocks_for(rays));
  }

 private:
  static WFRT_HD Index interleave(int n) { return static_cast<Index>((n & 1) | (n & 2) << 1 | (n & 4) << 2); }

  static WFRT_HD bool is_diffuse(const SceneView& scene, const SurfaceDetail& surface, Vec3f direction) {
    LayerSamples layers;
    const int count = sample_surface(scene, surface, direction, false, layers.items);
    for (int i = 0; i < count; ++i) {
      const LayerSample& layer = layers.items[i];
      if (scene.texturing.finishes[layer.finish].gathered_diffuse != 0 && layer.pigment.transmit < 1) return true;
    }
    return false;
  }
};

// Moves the gathered light from the film into the survey. An item is a pixel of it, row by row.
struct FinishSurvey {
  static constexpr const char* name = "finish_survey";
  static constexpr StageKind kind = StageKind::film;

  Wave wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const Rect& rect = wave.surveyed;
    const auto pixel = static_cast<int>(slot.index());
    wave.surveys[pixel].light =
        wave.film.mean(PixelGrid{rect}.cell(rect.x + pixel % rect.width, rect.y + pixel / rect.width).index(), 1)
            .colour;
  }
};

// The mean light of the pixels about `pixel` that lie on the same smooth surface. False if they are too few.
WFRT_HD inline bool surveyed_light(const Wave& wave, Index pixel, Vec3f position, Vec3f normal, Rgb& light) {
  if (pixel == no_index) return false;
  const int width = wave.surveyed.width, x = static_cast<int>(pixel) % width, y = static_cast<int>(pixel) / width;
  if (!contains(grown({0, 0, width, wave.surveyed.height}, -survey_radius), x, y)) return false;
  // A box of 8 convolved with a box of 4, so that every phase of the 8 x 8 pattern has the same weight.
  const auto window = [](int offset) {
    return static_cast<float>(min(survey_radius + 1 - (offset < 0 ? -offset : offset), 4));
  };
  constexpr float whole_window = 32 * 32;
  Rgb sum;
  float total = 0;
  for (int dy = -survey_radius; dy <= survey_radius; ++dy) {
    for (int dx = -survey_radius; dx <= survey_radius; ++dx) {
      const Survey& other = wave.surveys[(y + dy) * width + x + dx];
      const Vec3f apart = other.position - position;
      const float alike = dot(normal, other.normal) - 0.85F;
      if (alike <= 0 || square(dot(normal + other.normal, apart)) > 0.1F * dot(apart, apart)) continue;
      const float weight = window(dx) * window(dy) * min(alike * 10, 1.0F);
      sum += other.light * weight;
      total += weight;
    }
  }
  light = sum / max(total, 1.0F);
  return total > whole_window / 8;
}

}  // namespace wfrt
