// The real roots of polynomials. Real is double or Double.
//
// The roots of each derivative bracket those of the one before (Yuksel, "High-Performance Polynomial Root Finding for
// Graphics"). Only roots at which the sign changes count.
#pragma once

#include "core/math/polynomial.h"

namespace wfrt {

// Each lane has those entries whose mask it is in, in ascending order. With one lane, that is all of them.
template <int capacity, class Real = double>
struct Roots {
  Real x[capacity];
  MaskOf<Real> found[capacity];
  int count = 0;

  WFRT_INLINE void add(Real root, MaskOf<Real> lanes) {
    if (none(lanes)) return;
    x[count] = root;
    found[count++] = lanes;
  }
  WFRT_HD const Real* begin() const { return x; }
  WFRT_HD const Real* end() const { return x + count; }
};

template <class Real>
struct QuadraticRoots {
  Real low, high;  // one of them is infinite if the polynomial is linear
  MaskOf<Real> found;
};

// Of a x^2 + 2 half_b x + c.
template <class Real>
WFRT_INLINE QuadraticRoots<Real> solve_quadratic(Real a, Real half_b, Real c, MaskOf<Real> active) {
  const Real discriminant = half_b * half_b - a * c;
  const MaskOf<Real> found = active && discriminant > 0;
  if (none(found)) return {0, 0, found};
  const Real q = -(half_b + copysign(sqrt(discriminant), half_b)), first = q / a, second = c / q;
  return {min(first, second), max(first, second), found};
}

// The root of f between two points at which its signs differ, by Newton's method kept within the bracket.
template <class Real, class Function>
WFRT_INLINE Real root_between(Function&& f, Real low, Real high, Real at_low, Real at_high, MaskOf<Real> active) {
  constexpr int max_steps = 100;
  constexpr double tolerance = 1e-10;
  Real x = mix(low, high, at_low / (at_low - at_high)), last_step = high - low;
  const MaskOf<Real> rises = at_low < 0;
  for (int i = 0; i < max_steps && any(active); ++i) {
    const ValueAndSlope<Real> here = f(x);
    active &= here.value != 0;
    const MaskOf<Real> before = (here.value < 0) == rises;
    low = select(before, x, low);
    high = select(before, high, x);
    const Real step = here.value / here.slope, next = x - step;
    const MaskOf<Real> within = next >= low && next <= high, done = within && abs(step) < tolerance * (1 + abs(x));
    // Far from a root of high degree Newton's steps shrink more slowly than halving does.
    const MaskOf<Real> newton = done || (within && abs(step) < 0.6 * last_step);
    last_step = select(newton, abs(step), high - low);
    x = select(active, select(newton, next, 0.5 * (low + high)), x);
    active &= !done && x != low && x != high;
  }
  return x;
}

// The lowest order of derivative that has at most one root between 0 and 1, or -1 if the polynomial has none there. The
// signs of the Bernstein coefficients bound the number of roots, and their differences do the same for the derivatives.
// It overwrites the coefficients.
template <class Real>
WFRT_INLINE LanesLike<Real, int> simple_order(Real* c, int degree, MaskOf<Real> active) {
  using Order = LanesLike<Real, int>;
  Real noise = 0;
  double share = 1;
  for (int i = 0; i <= degree; ++i) {
    noise += abs(c[i]);
    c[i] *= share;
    share = share * (i + 1) / max(degree - i, 1);
  }
  noise *= 1e-12;
  for (int pass = 1; pass <= degree; ++pass) {
    for (int i = degree; i >= pass; --i) c[i] += c[i - 1];
  }
  Order result = select(active, degree - 1, -1);
  for (int order = 0; order < degree && any(active); ++order) {
    Real least = abs(c[degree - order]);
    Order changes = 0;
    for (int i = 0; i < degree - order; ++i) {
      least = min(least, abs(c[i]));
      changes = select((c[i] < 0) != (c[i + 1] < 0), changes + 1, changes);
      c[i] = c[i + 1] - c[i];
    }
    // A sign that rounding decides proves nothing.
    const MaskOf<Real> known = active && least >= noise && changes <= 1;
    result = select(known, changes + (order - 1), result);
    active &= !known;
  }
  return result;
}

// Calls visit(root, lanes) for the roots between low and high in order, given those of the slope. `visit` returns the
// lanes that want no more.
template <class Real, class Turns, class Visit>
WFRT_INLINE void visit_across_turns(const Real* c, int degree, const Turns& turns, Real low, Real high,
                                    MaskOf<Real> active, Visit&& visit) {
  const auto f = [&](Real x) { return evaluate_with_slope(c, degree, x); };
  Real from = low, at_from = f(from).value;
  for (int i = 0; i <= turns.count && any(active); ++i) {
    const Real to = i < turns.count ? turns.x[i] : high, at_to = f(to).value;
    const MaskOf<Real> ends = (i < turns.count ? active && turns.found[i] : active) && to > from;
    const MaskOf<Real> crosses = ends && (at_from < 0) != (at_to < 0);
    if (any(crosses)) active &= !visit(root_between(f, from, to, at_from, at_to, crosses), crosses);
    from = select(ends, to, from);
    at_from = select(ends, at_to, at_from);
  }
}

template <int capacity, class Real>
WFRT_INLINE auto collect_into(Roots<capacity, Real>& roots) {
  return [&roots](Real root, MaskOf<Real> lanes) {
    roots.add(root, lanes);
    return MaskOf<Real>(false);
  };
}

// The roots between low and high, for lanes whose simple_order there is `simple`.
template <int degree, class Real>
WFRT_HD Roots<degree, Real> roots_of_order(const Polynomial<degree, Real>& p, LanesLike<Real, int> simple, Real low,
                                           Real high) {
  Roots<degree, Real> roots;
  const MaskOf<Real> active = simple >= 0;
  if (none(active)) return roots;
  if constexpr (degree <= 2) {
    const auto pair = solve_quadratic(degree == 2 ? p.c[degree] : Real(0), p.c[1] * 0.5, p.c[0], active);
    roots.add(pair.low, pair.found && pair.low >= low && pair.low <= high);
    roots.add(pair.high, pair.found && pair.high >= low && pair.high <= high);
  } else {
    visit_across_turns(p.c, degree, roots_of_order(p.derivative(), simple - 1, low, high), low, high, active,
                       collect_into(roots));
  }
  return roots;
}

// Calls visit(root, lanes) for the roots between low and high, as visit_across_turns does.
template <int degree, class Real, class Visit>
WFRT_INLINE void visit_roots(const Polynomial<degree, Real>& p, Real low, Real high, MaskOf<Real> active,
                             Visit&& visit) {
  Polynomial<degree, Real> unit = p.over(low, high - low);
  const auto simple = simple_order(unit.c, degree, active);
  active = simple >= 0;
  if (any(active))
    visit_across_turns(p.c, degree, roots_of_order(p.derivative(), simple - 1, low, high), low, high, active, visit);
}

// The same for a degree up to `capacity` that is not known when compiling. It takes one derivative at a time, since all
// of them together would take too much of a GPU thread's stack.
template <int capacity, class Real, class Visit>
WFRT_INLINE void visit_roots(const Real* c, int degree, Real low, Real high, MaskOf<Real> active, Visit&& visit) {
  Real derived[capacity + 1];
  for (int i = 0; i <= degree; ++i) derived[i] = c[i];
  substitute(derived, degree, low, high - low);
  const auto simple = simple_order(derived, degree, active);
  Roots<capacity, Real> roots[2];
  for (int order = degree - 1; order > 0; --order) {
    roots[order % 2].count = 0;
    if (none(simple >= order)) continue;
    double binomial = 1;
    for (int i = 0; i + order <= degree; ++i) {
      derived[i] = c[i + order] * binomial;
      binomial = binomial * (i + order + 1) / (i + 1);
    }
    visit_across_turns(derived, degree - order, roots[1 - order % 2], low, high, simple >= order,
                       collect_into(roots[order % 2]));
  }
  visit_across_turns(c, degree, roots[1], low, high, simple >= 0, visit);
}

// The roots between 0 and 1, with a margin so that none falls between two pieces of a curve.
template <int degree, class Real>
WFRT_HD Roots<degree, Real> piece_roots(const Polynomial<degree, Real>& p, MaskOf<Real> active) {
  constexpr double margin = 1e-10;
  Polynomial<degree, Real> unit = p.over(-margin, 1 + 2 * margin);
  return roots_of_order(p, simple_order(unit.c, degree, active), Real(-margin), Real(1 + margin));
}

// The rest is for plain numbers.

// Of a x^2 + 2 half_b x + c, where a may be zero.
WFRT_HD inline Roots<2> quadratic_roots(double a, double half_b, double c) {
  const QuadraticRoots<double> pair = solve_quadratic(a, half_b, c, true);
  Roots<2> roots;
  roots.add(pair.low, pair.found && abs(pair.low) < infinity);
  roots.add(pair.high, pair.found && abs(pair.high) < infinity);
  return roots;
}

// The roots between 0 and 1.
template <int degree>
WFRT_HD Roots<degree> unit_roots(Polynomial<degree> p) {
  Roots<degree> roots;
  if constexpr (degree > 6) {
    visit_roots<degree>(p.c, degree, 0.0, 1.0, true, collect_into(roots));
  } else {
    Polynomial<degree> scratch = p;
    roots = roots_of_order(p, simple_order(scratch.c, degree, true), 0.0, 1.0);
  }
  return roots;
}

// The least and the greatest value between 0 and 1.
template <int degree>
WFRT_HD Vec2d unit_range(const Polynomial<degree>& p) {
  Vec2d range{min(p(0.0), p(1.0)), max(p(0.0), p(1.0))};
  for (const double x : unit_roots(p.derivative())) range = {min(range.x, p(x)), max(range.y, p(x))};
  return range;
}

}  // namespace wfrt
