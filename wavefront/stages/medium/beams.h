// Where rays pass through the beams of lights.
#pragma once

#include "wavefront/light_plan.h"
#include "wavefront/queues/queue.h"

namespace wfrt::inline WFRT_TARGET {

// The range of t in which a light can reach a ray. It is empty if `to` is not above `from`.
struct BeamSpan {
  Float from = -infinity, to = infinity;
};

// In doubles, since a narrow beam from afar is a small difference of large squares.
WFRT_INLINE BeamSpan beam_span(const PlannedLight& light, const RayLanes& ray) {
  const bool cone = light.beam == Beam::spot;
  if (light.beam == Beam::all_round || light.soft_edge.x < 0) return {};
  const Double3 origin = widen(ray.origin) - light.position, direction = widen(ray.direction);
  const Vec3d axis = normalize(widen(light.axis));
  const Double height = dot(origin, axis), climb = dot(direction, axis);
  // Within the beam, a t^2 + 2 b t + c is positive.
  const double slant = cone ? square(double{light.soft_edge.x}) : 1, radius = cone ? 0 : light.falloff;
  const Double a = square(climb) - slant * dot(direction, direction),
               b = climb * height - slant * dot(direction, origin),
               c = square(height) - slant * dot(origin, origin) + square(radius);
  const Double discriminant = b * b - a * c, root = sqrt(max(discriminant, Double(0)));
  const Float first = Float((root - b) / a), second = Float((-root - b) / a);
  const Float near = min(first, second), far = max(first, second);
  const BeamSpan missed{0, 0};
  BeamSpan span{near, far};
  assign_where(discriminant < 0 || (cone && height - climb * b / a < 0), span, missed);
  // A ray that runs along the beam never leaves it.
  constexpr double parallel = -1e-12;
  const Mask along = a > parallel, away = climb > 0;
  if (cone)
    assign_where(along, span, {select(away, far, -infinity), select(away, infinity, near)});
  else
    assign_where(along, span, {select(c > 0, -infinity, 0.0F), select(c > 0, infinity, 0.0F)});
  return span;
}

// A part of a ray that is wholly within beams, or wholly without.
struct Stretch {
  Float end;
  Mask lit;
};

// `spans` has a row for each light. The stretch ends at `limit` at the latest.
WFRT_INLINE Stretch stretch_from(const QueueList<BeamSpan>& spans, Index slot, Float start, Float limit, Mask active) {
  Float lit_until = start, next_beam = limit;
  while (any(active)) {
    const Float before = lit_until;
    for (Index n = 0; n < spans.length; ++n) {
      const BeamSpan span = spans[n].load(slot);
      lit_until = select(span.from <= lit_until, max(lit_until, span.to), lit_until);
      next_beam = select(span.from > start && span.to > span.from, min(next_beam, span.from), next_beam);
    }
    active &= lit_until > before && lit_until < limit;
  }
  return {select(lit_until > start, min(lit_until, limit), next_beam), lit_until > start};
}

}  // namespace wfrt::inline WFRT_TARGET
