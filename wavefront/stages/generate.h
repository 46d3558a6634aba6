// The stages that fill a wave with rays: from the camera, from the pool of waiting rays, or for radiosity.
#pragma once

#include "core/camera_ray.h"
#include "wavefront/wave.h"

namespace wfrt {

// A place on the picture to look through, in pixels from its top left corner.
struct Sample {
  Vec2f at;
  Vec2f lens;
  Index cell;  // no_index for none
  Seed seed;
  float effort;
};

// Every pixel of a grid, `count` times.
struct GridSamples {
  PixelGrid grid;
  Index count = 1;
  int side = 1;          // the samples form a square of this side...
  float centre = 0.5F;   // ...at this place in its cells,
  bool blurred = false;  // or are spread over the pixel and the lens

  WFRT_HD Sample operator()(Slot item) const { return blurred ? spread(item) : regular(item); }

  WFRT_HD Sample regular(Slot item) const {
    return placed(item, [&](Sample& sample, Seed /*pixel*/, Index n) {
      const int column = static_cast<int>(n) % side, row = static_cast<int>(n) / side;
      sample.at = sample.at + Vec2f{static_cast<float>(column) + centre, static_cast<float>(row) + centre} *
                                  (1 / static_cast<float>(side));
    });
  }

  WFRT_HD Sample spread(Slot item) const {
    return placed(item, [](Sample& sample, Seed pixel, Index n) {
      sample.at = sample.at + unit_pair(sample.seed);
      sample.lens = disc_point(even_point(n, pixel));
    });
  }

 private:
  // Starts the nth sample of a pixel at its corner, and lets `move` take it from there.
  template <class Move>
  WFRT_HD Sample placed(Slot item, const Move& move) const {
    const Index n = item.block / grid.blocks();
    const Slot cell(item.block % grid.blocks(), item.lane);
    const int x = grid.x(cell), y = grid.y(cell);
    const Seed pixel = pixel_seed(x, y);
    Sample sample{{static_cast<float>(x), static_cast<float>(y)},
                  {},
                  contains(grid.rect, x, y) ? cell.index() : no_index,
                  derive(pixel, n),
                  1 / static_cast<float>(count)};
    move(sample, pixel, n);
    return sample;
  }
};

// Writes the rays for samples [first, first + count) of a source. The lean form is for flat cameras.
template <Form form, class Source>
struct Generate {
  static constexpr const char* name = "generate";
  static constexpr StageKind kind = StageKind::generate;

  Wave wave;
  Source source;
  Index first_block;
  FlatCamera camera;
  Vec2f pixel_size;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, const Lanes& lanes) const {
    const auto item = [&](Slot slot) { return Slot(first_block + slot.block, slot.lane); };
    Each<Sample, Lanes> samples;
    if constexpr (!std::is_same_v<Source, GridSamples>)
      lanes.in_turn([&](Slot slot) { samples.store(slot, source(item(slot))); });
    else if (source.blurred)
      lanes.together([&](Slot slot) { samples.store(slot, source.spread(item(slot))); });
    else
      lanes.together([&](Slot slot) { samples.store(slot, source.regular(item(slot))); });

    const auto look_through = [&](Slot slot) { write_ray(scene, slot, samples[slot]); };
    if constexpr (form == Form::lean)
      lanes.together(look_through);
    else
      lanes.in_turn(look_through);
  }

 private:
  WFRT_HD void write_ray(const SceneView& scene, Slot slot, Sample sample) const {
    const Vec2f view{sample.at.x * pixel_size.x - 0.5F, 0.5F - sample.at.y * pixel_size.y};
    ViewRay ray;
    if constexpr (form == Form::lean) {
      ray = camera.ray(view, sample.lens);
    } else {
      if (scene.settings.camera.bokeh != no_index) sample.lens = bokeh_point(scene, sample.seed);
      ray = view_ray(scene, view, sample.lens);
      if (ray.direction == Vec3f{} && sample.cell != no_index) {
        wave.film.add_transparency(sample.cell, 1);
        sample.cell = no_index;
      }
    }
    wave.rays.rays.store(slot, {ray.origin, nearest_hit, normalize(ray.direction),
                                sample.cell == no_index ? -1 : farthest_hit, direct_ray});
    wave.rays.paths.store(slot, {.cell = sample.cell, .seed = sample.seed});
  }
};

// Gives those rays the parts that only some scenes need.
template <class Source>
struct StartExtras {
  static constexpr const char* name = "start_extras";
  static constexpr StageKind kind = StageKind::generate;

  Wave wave;
  Source source;
  Index first_block;
  InteriorList interiors;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    if (wave.rays.interiors) wave.rays.interiors.store(slot, interiors);
    if (!wave.rays.responses) return;
    const Sample sample = source(Slot(first_block + slot.block, slot.lane));
    const int x = static_cast<int>(std::floor(sample.at.x)), y = static_cast<int>(std::floor(sample.at.y));
    const Rect& rect = wave.surveyed;
    const Index pixel = contains(rect, x, y) ? static_cast<Index>((y - rect.y) * rect.width + x - rect.x) : no_index;
    wave.rays.responses.store(slot, {.effort = sample.effort, .surveyed = pixel});
  }
};

// Copies the rays from `first` on out of the pool, where this wave's children will overwrite them.
struct TakeRays {
  static constexpr const char* name = "take_rays";
  static constexpr StageKind kind = StageKind::reflect_refract;

  RayQueue wave, pool;
  Index first;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const Slot from(first + slot.index());
    wave.rays.store(slot, pool.rays[from]);
    wave.paths.store(slot, pool.paths[from]);
    if (pool.interiors) wave.interiors.store(slot, pool.interiors[from]);
    if (pool.responses) wave.responses.store(slot, pool.responses[from]);
  }
};

// Turns each request above the top of the gathering stack into a block of rays.
struct GenerateGathering {
  static constexpr const char* name = "generate_gathering";
  static constexpr StageKind kind = StageKind::generate;

  Wave wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const Gathering request = wave.gatherings[wave.gatherings_top + slot.block];
    const Vec3f direction = cosine_direction(request.normal, even_point(request.first + slot.lane, request.shift));
    wave.rays.rays.store(slot, {request.origin, nearest_hit, direction, farthest_hit, gathering_ray});
    wave.rays.paths.store(slot, {white(), 0, request.importance, request.cell, request.level,
                                 derive(request.seed, request.first + slot.lane)});
    wave.rays.store_extras(slot, request.interiors, {.outer = request.outer, .gatherings = 1});
  }
};

}  // namespace wfrt
