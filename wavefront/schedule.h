// Runs waves of rays through the stages until no ray is left. This is host code, the same for every backend.
//
// A Runner does its work in order, and may return before it is done, except for `download`:
//   std::shared_ptr<void> allocate(bytes)   aligned to 64 bytes; zeroed if it runs the unused lanes of a block
//   void clear(memory, bytes), copy(to, from, bytes), upload(to, host, bytes), download(host, from, bytes)
//   void run(stage, count), trace(stage, count)
#pragma once

#include "wavefront/stages/generate.h"
#include "wavefront/stages/intersect.h"
#include "wavefront/stages/light.h"
#include "wavefront/stages/reflect_refract.h"
#include "wavefront/stages/shade.h"
#include "wavefront/stages/shadow.h"
#include "wavefront/stages/surfaces.h"
#include "wavefront/stats.h"
#include "wavefront/storage.h"

namespace wfrt {

// Calls `use` with the form as a compile-time constant.
template <class Use>
void with_form(Form form, Use&& use) {
  if (form == Form::lean)
    use(std::integral_constant<Form, Form::lean>{});
  else
    use(std::integral_constant<Form, Form::full>{});
}

template <class Runner>
class Schedule {
 public:
  Schedule(Runner& runner, const RenderPlan& plan, const Settings& settings, Index wave_size)
      : runner_(runner),
        plan_(plan),
        settings_(settings),
        storage_(runner),
        wave_size_(blocks_for(wave_size) * block_lanes),
        pool_capacity_(plan.most_bounces > 0 ? wave_size_ * (plan.most_bounces + 2) : 0),
        gathering_capacity_(wave_size_ * plan.most_gatherings) {
    make(wave.rays, wave_size_);
    make(pool_, pool_capacity_);
    storage_.make(wave.hits, wave_size_);
    storage_.make(wave.points, wave_size_);
    storage_.make(wave.incidences, wave_size_);
    storage_.make(wave.shadowings, wave_size_);
    storage_.make(wave.contacts, wave_size_);
    storage_.make(wave.radiances, wave_size_);
    storage_.make_list(wave.samples, wave_size_, plan.most_layers);
    storage_.make_list(wave.layers, wave_size_, plan.most_layers);
    storage_.make_list(wave.bounces, wave_size_, plan.most_bounces);
    storage_.make(wave.gatherings, gathering_capacity_, plan.features.radiosity);
    wave.counters = storage_.template array<Counters>(1);
    area_samples_ = storage_.template array<AreaSample>(plan.area_samples.size());
    if (!plan.area_samples.empty())
      runner.upload(area_samples_, plan.area_samples.data(), plan.area_samples.size() * sizeof(AreaSample));
  }

  // Adds the first `samples` of a source, and all rays that they lead to, to the film. For a survey, only their
  // indirect light is added.
  template <class Source>
  void expose(const Source& source, std::uint64_t samples, bool survey = false) {
    // Full waves are the most efficient, so rays wait until there are enough of them or nothing else is left.
    for (std::uint64_t next = 0; next < samples || pool_size_ > 0 || wave.gatherings_top > 0;) {
      const bool fresh = next < samples;
      const Index room = rays_with_room();
      if (pool_size_ >= wave_size_ || (!fresh && wave.gatherings_top == 0)) {
        const Index count = min(pool_size_, room);
        pool_size_ -= count;
        runner_.run(TakeRays{wave.rays, pool_, pool_size_}, count);
        trace(count);
      } else if (wave.gatherings_top >= blocks_for(wave_size_) || !fresh) {
        const Index blocks = min(wave.gatherings_top, blocks_for(room));
        wave.gatherings_top -= blocks;
        runner_.run(GenerateGathering{wave}, blocks * block_lanes);
        tally.rays.gathering += blocks * block_lanes;
        trace(blocks * block_lanes);
      } else {
        const auto count = static_cast<Index>(min<std::uint64_t>(samples - next, room));
        generate(source, static_cast<Index>(next / block_lanes), count);
        next += count;
        trace(count, survey);
      }
    }
  }

  Wave wave;  // its owner sets the film and the survey
  Workload tally;

 private:
  void make(RayQueue& queue, Index capacity) {
    storage_.make(queue.rays, capacity);
    storage_.make(queue.paths, capacity);
    storage_.make(queue.interiors, capacity, plan_.needs_interiors);
    storage_.make(queue.responses, capacity, plan_.needs_responses);
  }

  // The most rays, in whole blocks, whose children are sure to fit into the pool. Smaller waves keep memory small; but
  // below an eighth of a wave the pool grows, since nothing bounds the length of a path through clear surfaces.
  Index rays_with_room() {
    if (plan_.most_bounces == 0) return wave_size_;
    while ((pool_capacity_ - pool_size_) / plan_.most_bounces < max(wave_size_ / 8, block_lanes)) {
      pool_capacity_ *= 2;
      storage_.grow(pool_.rays, pool_size_, pool_capacity_);
      storage_.grow(pool_.paths, pool_size_, pool_capacity_);
      storage_.grow(pool_.interiors, pool_size_, pool_capacity_);
      storage_.grow(pool_.responses, pool_size_, pool_capacity_);
    }
    return min(wave_size_, (pool_capacity_ - pool_size_) / plan_.most_bounces / block_lanes * block_lanes);
  }

  template <class Source>
  void generate(const Source& source, Index first_block, Index count) {
    const Vec2f pixel_size{1 / static_cast<float>(plan_.options.width), 1 / static_cast<float>(plan_.options.height)};
    const bool lean = is_flat(plan_.camera);
    with_form(lean ? Form::lean : Form::full, [&](auto form) {
      runner_.run(Generate<form, Source>{wave, source, first_block, FlatCamera(plan_.camera), pixel_size}, count);
    });
    if (plan_.needs_interiors || plan_.needs_responses)
      runner_.run(StartExtras<Source>{wave, source, first_block, plan_.camera_interiors}, count);
    tally.count(StageKind::generate, count);
  }

  void trace(Index count, bool survey = false) {
    if (const Index needed = wave.gatherings_top + count * plan_.most_gatherings; needed > gathering_capacity_) {
      gathering_capacity_ = needed + needed / 2;
      storage_.grow(wave.gatherings, wave.gatherings_top, gathering_capacity_);
    }
    runner_.clear(wave.counters, sizeof(Counters));
    with_form(plan_.trace_form, [&](auto form) { runner_.trace(Intersect<form>{wave.rays.rays, wave.hits}, count); });
    if (survey) {
      runner_.run(StartSurvey{wave, plan_.features.survey_rays}, count);
    } else {
      with_form(plan_.shade_form, [&](auto form) {
        runner_.run(FindSurfaces<form>{wave, plan_.features}, count);
        runner_.run(Shade<form>{wave, plan_.features}, count);
      });
      light(count);
      runner_.run(Deposit{wave}, count);
      if (plan_.most_bounces > 0) runner_.run(ReflectRefract{wave, pool_, pool_size_}, count);
    }

    Counters counters;
    runner_.download(&counters, wave.counters, sizeof counters);
    pool_size_ += counters.bounces;
    wave.gatherings_top += counters.gatherings;
    tally.count(StageKind::intersect, count);
    tally.count(StageKind::shade, count);
    tally.count(StageKind::shadow, counters.shadow_rays);
    tally.count(StageKind::reflect_refract, counters.bounces);
    tally.rays.shadow += counters.shadow_rays;
    tally.rays.reflected += counters.reflected;
    tally.rays.gathering += counters.diffuse;
    tally.rays.refracted += counters.bounces - counters.reflected - counters.diffuse;
  }

  void light(Index points) {
    for (Index index = 0; index < plan_.lights.size(); ++index) {
      const LightPlan& planned = plan_.lights[index];
      const Light& source = planned.light;
      const auto add_light = [&] { runner_.run(LightLayers{wave, !source.shadowless}, points); };

      with_form(is_plain(source) ? Form::lean : Form::full,
                [&](auto form) { runner_.run(Illuminate<form>(wave, source, plan_.features.shadows), points); });
      if (plan_.features.shadows && !source.shadowless) {
        const float t_min = settings_.surface_offset > 0 ? 0 : nearest_blocker;
        with_form(plan_.shadow_form,
                  [&](auto form) { runner_.trace(Shadow<form>(wave, planned, area_samples_, index, t_min), points); });
      }
      if (plan_.features.fog && source.dimmed_by_fog) runner_.run(DimByFog{wave}, points);

      if (!source.area.illumination || planned.samples.count == 0) {
        add_light();
        continue;
      }
      const Illuminate<Form::full> whole(wave, source, false);
      for (Index n = planned.samples.first; n < planned.samples.end(); ++n) {
        const Vec3f offset = source.area.axes().vector(AreaGrid(source.area).place(plan_.area_samples[n].index));
        runner_.run(whole.moved(offset, 1 / static_cast<float>(planned.samples.count)), points);
        add_light();
      }
    }
  }

  Runner& runner_;
  const RenderPlan& plan_;
  const Settings& settings_;
  Storage<Runner> storage_;
  Index wave_size_;
  RayQueue pool_;  // waiting rays, last in, first out
  Index pool_size_ = 0;
  Index pool_capacity_;
  Index gathering_capacity_;
  AreaSample* area_samples_;
};

}  // namespace wfrt
