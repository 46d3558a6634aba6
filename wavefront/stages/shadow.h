#pragma once

#include "core/air.h"
#include "core/light_filter.h"
#include "wavefront/plan.h"

namespace wfrt {

// Where a point of an area light's grid lies, in units of the light's axes from its centre.
struct AreaGrid {
  Vec3f step, start;
  float circular;  // 1 or 0

  explicit AreaGrid(const LightArea& area) : circular(area.circular || area.orient ? 1 : 0) {
    const Vec3<int> counts{area.count_a, area.count_b, area.count_c};
    for (int axis = 0; axis < 3; ++axis) {
      step.at(axis) = counts[axis] > 1 ? 1 / static_cast<float>(counts[axis] - 1) : 0;
      start.at(axis) = counts[axis] > 1 ? -0.5F : 0;
    }
  }

  WFRT_HD Vec3f square_place(Vec3f index) const { return index * step + start; }
  WFRT_HD Vec3f place(Vec3f index) const {
    const Vec3f p = square_place(index) + Vec3f{0.001F, 0.001F, 0} * circular;
    const float squeeze = max(std::abs(p.x), std::abs(p.y)) / std::sqrt(max(p.x * p.x + p.y * p.y, 1e-20F));
    return p * mix(1.0F, squeeze, circular);
  }
};

// Sums the current light's visibility at each lit point over the light's samples. The lean form knows neither solids
// nor translucent surfaces.
//
// operator() does all of it for one point. A backend with packets calls the steps itself, for a block at a time.
template <Form form>
class Shadow {
 public:
  static constexpr const char* name = "shadow";
  static constexpr StageKind kind = StageKind::shadow;

  Shadow(const Wave& queues, const LightPlan& plan, const AreaSample* area_samples, Index light_index, float t_min)
      : wave(queues),
        area_(plan.light.area),
        grid_(area_),
        samples_(area_samples + plan.samples.first),
        count_(plan.samples.count),
        first_count_(plan.first_samples),
        first_weight_(plan.first_weight),
        projector_(plan.light.projected_through),
        light_index_(light_index),
        t_min_(t_min),
        jitter_(area_.jitter ? 1 : 0),
        orient_(area_.orient ? 1 : 0),
        parallel_(plan.light.parallel ? 1 : 0),
        target_distance_(plan.light.target_distance),
        fogged_(plan.light.dimmed_by_fog) {}

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Slot slot) const {
    if (!wave.is_lit(slot)) return;
    Index n = 0;
    for (; n < rays_per_point() && needs_rays(slot); ++n) {
      const AreaSample point = sample(n);
      Ray ray = !soft() ? hard_ray(slot) : round() ? round_ray(slot, point, n) : square_ray(slot, point, n);
      const Occlusion found =
          passes_projector(scene, ray) ? tracer.template occlusion<form>(scene, ray) : Occlusion::blocked;
      record(slot, point.weight,
             found == Occlusion::filtered ? filtered(scene, tracer, slot, ray)
                                          : Rgb::all(found == Occlusion::clear ? 1 : 0));
      if (may_settle_after(n)) settle(slot);
    }
    if (n > 0) count_up(&wave.counters->shadow_rays, n);
  }

  WFRT_HD bool needs_rays(Slot slot) const { return wave.shadowings[slot].reach > 0; }
  WFRT_HD bool soft() const { return count_ > 0; }
  WFRT_HD bool round() const { return grid_.circular != 0; }
  WFRT_HD Index rays_per_point() const { return max(count_, 1U); }
  WFRT_HD AreaSample sample(Index n) const { return soft() ? samples_[n] : AreaSample{{}, 1}; }
  WFRT_HD bool may_settle_after(Index n) const { return n + 1 == first_count_ && first_count_ < count_; }
  WFRT_HD bool projected() const { return form == Form::full && projector_ != no_index; }

  // These three give a t_max of 0 or less where the point needs no ray.
  WFRT_HD Ray hard_ray(Slot slot) const {
    return ray_along(slot, wave.incidences[slot].to_light, wave.shadowings[slot].reach);
  }

  WFRT_HD Ray square_ray(Slot slot, const AreaSample& sample, Index n) const {
    return ray_aside(slot, area_.axes().vector(grid_.square_place(jittered(slot, sample, n))));
  }

  WFRT_HD Ray round_ray(Slot slot, const AreaSample& sample, Index n) const {
    const Vec3f place = grid_.place(jittered(slot, sample, n)), to_light = wave.incidences[slot].to_light;
    const Vec3f across =
        normalize(cross(to_light, select(std::abs(to_light.z) > 0.99F, Vec3f{0, 1, 0}, Vec3f{0, 0, 1}))) *
        length(area_.axis_a);
    const Vec3f oriented = across * place.x + cross(to_light, across) * place.y;
    return ray_aside(slot, area_.axes().vector(place) * (1 - orient_) + oriented * orient_);
  }

  // Ends the ray at the light's projector; false if it misses that.
  WFRT_HD bool passes_projector(const SceneView& scene, Ray& ray) const {
    if constexpr (form == Form::full) {
      if (projected()) ray.t_max = distance_to_tree(scene, projector_, ray) - nearest_blocker;
    }
    return !projected() || ray.t_max < infinity;
  }

  // Visits the translucent surfaces on the ray in order.
  template <class Tracer>
  WFRT_HD Rgb filtered(const SceneView& scene, const Tracer& tracer, Slot slot, Ray ray) const {
    Rgb passed = white();
    if constexpr (form == Form::full) {
      InteriorList interiors = wave.rays.interiors_at(slot);
      const bool starts_in_fog = fogged_ && interiors.all_hollow(scene);
      for (float last = 0; largest(abs(passed)) > 1e-5F;) {
        const Hit hit = tracer.template nearest<form>(scene, ray);
        if (fogged_ && interiors.all_hollow(scene) != starts_in_fog) {
          // DimByFog takes the whole ray to be as it starts.
          const Ray stretch{.origin = ray.origin + ray.direction * last, .direction = ray.direction};
          const Rgb fog = fog_along(scene, stretch, (hit.found() ? hit.t : ray.t_max) - last).passed;
          passed = starts_in_fog ? passed / max(fog, Rgb::all(1e-6F)) : passed * fog;
        }
        if (!hit.found()) break;
        const Rgb share = light_passing(scene, ray, hit, hit.t - last, interiors);
        passed = scene.settings.shadows == ShadowRule::darkest ? min(passed, share) : passed * share;
        last = max(hit.t, ray.t_min);
        ray.t_min = last + max(nearest_blocker, last * 4e-6F);
      }
    }
    return passed;
  }

  // Takes in what one sample let through. It changes nothing for a point that needs no ray.
  WFRT_HD void record(Slot slot, float weight, Rgb passed) const {
    Shadowing state = wave.shadowings[slot];
    const bool single = (wave.points[slot].lights & LitPoint::gathered) != 0;
    state.visibility += passed * (state.reach > 0 ? (single ? 1 : weight) : 0);
    state.reach = single ? 0 : state.reach;
    const float brightness = dot(passed, abs(wave.incidences[slot].energy));
    state.darkest = min(state.darkest, brightness);
    state.lightest = max(state.lightest, brightness);
    wave.shadowings.store(slot, state);
  }

  // Where an adaptive light's first samples agree, they stand for all.
  WFRT_HD void settle(Slot slot) const {
    Shadowing state = wave.shadowings[slot];
    const bool agree = (state.reach > 0) & (state.lightest - state.darkest <= 0.1F);
    state.visibility *= agree ? 1 / first_weight_ : 1;
    state.reach = agree ? 0 : state.reach;
    wave.shadowings.store(slot, state);
  }

  Wave wave;

 private:
  WFRT_HD Vec3f jittered(Slot slot, const AreaSample& sample, Index n) const {
    const Vec2f jitter =
        (unit_pair(derive(wave.points[slot].seed, light_index_ << 16 | n)) - Vec2f{0.5F, 0.5F}) * jitter_;
    return sample.index + Vec3f{jitter.x, jitter.y, 0};
  }

  // Towards a point at `offset` from the light's centre. For gathered light the centre will do.
  WFRT_HD Ray ray_aside(Slot slot, Vec3f offset) const {
    const Incidence incidence = wave.incidences[slot];
    const Vec3f path = incidence.to_light * (incidence.distance * (1 - parallel_) + target_distance_ * parallel_) +
                       offset * ((wave.points[slot].lights & LitPoint::gathered) != 0 ? 0.0F : 1.0F);
    const float reach = wave.shadowings[slot].reach;
    return ray_along(slot, normalize(path),
                     reach > 0 ? (length(path) - nearest_blocker) * (1 - parallel_) + reach * parallel_ : 0);
  }

  WFRT_HD Ray ray_along(Slot slot, Vec3f direction, float reach) const {
    const LitPoint point = wave.points[slot];
    return {start_off(point.position, point.lift, direction), t_min_, direction, reach, shadow_ray};
  }

  LightArea area_;
  AreaGrid grid_;
  const AreaSample* samples_;
  Index count_, first_count_;
  float first_weight_;
  Index projector_, light_index_;
  float t_min_, jitter_, orient_, parallel_, target_distance_;
  bool fogged_;
};

}  // namespace wfrt
