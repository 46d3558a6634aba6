#include "core/math/spline.h"

#include "core/math/vector.h"

namespace wfrt {

WFRT_HD_NOINLINE double spline_at(Span<SplineKnot> knots, SplineKind kind, double time, int component) {
  if (knots.size() < 3) kind = SplineKind::linear;
  const Index first = kind == SplineKind::cubic ? 1 : 0, last = knots.size() - 1 - first;
  const auto value = [&](Index i) { return knots[i].value[component]; };
  const auto slope = [&](Index i) { return (value(i + 1) - value(i)) / (knots[i + 1].time - knots[i].time); };
  if (!(time > knots[first].time)) return value(first);
  if (time >= knots[last].time) return value(last);

  Index i = first;
  for (Index above = last; above - i > 1;) {
    const Index middle = (i + above) / 2;
    (knots[middle].time <= time ? i : above) = middle;
  }
  const double width = knots[i + 1].time - knots[i].time;
  const double s = (time - knots[i].time) / width, r = 1 - s;
  // Each kind is the chord plus a term that vanishes at both knots.
  const double chord = mix(value(i), value(i + 1), s);
  switch (kind) {
    case SplineKind::quadratic: {
      const Index j = i == 0 ? 0 : i - 1;
      return chord - s * r * width * width * (slope(j + 1) - slope(j)) / (knots[j + 2].time - knots[j].time);
    }
    case SplineKind::cubic:
      return chord + s * r * width * (r * (slope(i - 1) - slope(i)) + s * (slope(i) - slope(i + 1))) / 2;
    case SplineKind::natural: {
      const double bend = (1 + r) * knots[i].curvature[component] + (1 + s) * knots[i + 1].curvature[component];
      return chord - s * r * width * width * bend / 6;
    }
    case SplineKind::linear: break;
  }
  return chord;
}

}  // namespace wfrt
