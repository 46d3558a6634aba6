// Polynomials of one variable, and their real roots.
#pragma once

#include "core/vector.h"

namespace wfrt {

template <int degree>
struct Polynomial {
  double c[degree + 1] = {};  // c[i] multiplies x^i

  WFRT_HD double operator()(double x) const {
    double sum = c[degree];
    WFRT_UNROLL
    for (int i = degree - 1; i >= 0; --i) sum = sum * x + c[i];
    return sum;
  }
  WFRT_HD Polynomial<degree - 1> derivative() const {
    Polynomial<degree - 1> result;
    WFRT_UNROLL
    for (int i = 1; i <= degree; ++i) result.c[i - 1] = i * c[i];
    return result;
  }
  // The polynomial q(x) = p(start + x * width).
  WFRT_HD Polynomial over(double start, double width) const;

  friend WFRT_HD Polynomial operator*(Polynomial p, double factor) {
    WFRT_UNROLL
    for (int i = 0; i <= degree; ++i) p.c[i] *= factor;
    return p;
  }
  friend WFRT_HD Polynomial operator+(Polynomial p, double constant) {
    p.c[0] += constant;
    return p;
  }
  friend WFRT_HD Polynomial operator-(const Polynomial& p, double constant) { return p + -constant; }
};

template <int m, int n>
WFRT_HD inline Polynomial<max(m, n)> operator+(const Polynomial<m>& p, const Polynomial<n>& q) {
  Polynomial<max(m, n)> sum;
  WFRT_UNROLL
  for (int i = 0; i <= m; ++i) sum.c[i] = p.c[i];
  WFRT_UNROLL
  for (int i = 0; i <= n; ++i) sum.c[i] += q.c[i];
  return sum;
}
template <int m, int n>
WFRT_HD inline Polynomial<max(m, n)> operator-(const Polynomial<m>& p, const Polynomial<n>& q) {
  return p + q * -1.0;
}
template <int m, int n>
WFRT_HD inline Polynomial<m + n> operator*(const Polynomial<m>& p, const Polynomial<n>& q) {
  Polynomial<m + n> product;
  WFRT_UNROLL
  for (int i = 0; i <= m; ++i) {
    WFRT_UNROLL
    for (int j = 0; j <= n; ++j) product.c[i + j] += p.c[i] * q.c[j];
  }
  return product;
}

template <int degree>
WFRT_HD Polynomial<degree> Polynomial<degree>::over(double start, double width) const {
  Polynomial q = *this;
  WFRT_UNROLL
  for (int pass = 0; pass < degree; ++pass) {
    WFRT_UNROLL
    for (int i = degree - 1; i >= pass; --i) q.c[i] += start * q.c[i + 1];
  }
  double power = 1;
  WFRT_UNROLL
  for (int i = 1; i <= degree; ++i) q.c[i] *= power *= width;
  return q;
}

template <int capacity>
struct Roots {
  double x[capacity];  // ascending
  int count = 0;

  WFRT_HD void add(double root) { x[count++] = root; }
  WFRT_HD const double* begin() const { return x; }
  WFRT_HD const double* end() const { return x + count; }
};

// Of a x^2 + 2 half_b x + c, where a may be zero. A double root is no crossing and is left out.
WFRT_HD inline Roots<2> quadratic_roots(double a, double half_b, double c) {
  Roots<2> roots;
  const double discriminant = half_b * half_b - a * c;
  if (!(discriminant > 0)) return roots;
  const double q = -(half_b + std::copysign(std::sqrt(discriminant), half_b));
  if (a == 0) {
    roots.add(c / q);
  } else {
    const double first = q / a, second = c / q;
    roots.add(min(first, second));
    roots.add(max(first, second));
  }
  return roots;
}

struct ValueAndSlope {
  double value;
  double slope;
};

// The root of f between two points at which its signs differ, by Newton's method kept within the bracket.
template <class Function>
WFRT_HD inline double root_between(Function&& f, double low, double high, double at_low, double at_high) {
  double x = mix(low, high, at_low / (at_low - at_high));
  double last_step = high - low;
  for (int i = 0; i < 100; ++i) {
    const ValueAndSlope here = f(x);
    if (here.value == 0) break;
    ((here.value < 0) == (at_low < 0) ? low : high) = x;
    const double step = here.value / here.slope, next = x - step;
    const bool within = next >= low && next <= high;
    if (within && std::abs(step) < 1e-10 * (1 + std::abs(x))) return next;
    // Far from a root of high degree Newton's steps shrink more slowly than halving does.
    const bool newton = within && std::abs(step) < 0.6 * last_step;
    last_step = newton ? std::abs(step) : high - low;
    x = newton ? next : 0.5 * (low + high);
    if (x == low || x == high) break;
  }
  return x;
}

// Calls visit(root) in order until it returns true, for the roots of p between low and high, given those of its slope
// there. It may leave out those before `first`, which changes no other.
template <int degree, class Turns, class Visit>
WFRT_HD inline void visit_across_turns(const Polynomial<degree>& p, const Polynomial<degree - 1>& slope,
                                       const Turns& turns, double low, double high, double first, Visit&& visit) {
  const auto f = [&](double x) { return ValueAndSlope{p(x), slope(x)}; };
  double from = low, at_from = p(low);
  for (int i = 0; i <= turns.count; ++i) {
    const double to = i < turns.count ? turns.x[i] : high, at_to = p(to);
    const bool crosses = (at_from < 0) != (at_to < 0);
    if (crosses && (first <= from || (first < to && (p(first) < 0) != (at_to < 0))) &&
        visit(root_between(f, from, to, at_from, at_to)))
      return;
    from = to;
    at_from = at_to;
  }
}

template <int degree, class Turns>
WFRT_HD inline Roots<degree> roots_across_turns(const Polynomial<degree>& p, const Polynomial<degree - 1>& slope,
                                                const Turns& turns, double low, double high) {
  Roots<degree> roots;
  visit_across_turns(p, slope, turns, low, high, low, [&](double root) {
    roots.add(root);
    return false;
  });
  return roots;
}

// The roots at which p changes sign between low and high. Those of each derivative bracket those of the one before
// (Yuksel, "High-Performance Polynomial Root Finding for Graphics"), from that of order `simple` down.
template <int degree>
WFRT_HD inline Roots<degree> roots_from_derivative(const Polynomial<degree>& p, int simple, double low, double high) {
  Roots<degree> roots;
  if (simple < 0) return roots;
  if constexpr (degree <= 2) {
    for (const double x : quadratic_roots(degree == 2 ? p.c[degree] : 0, p.c[1] / 2, p.c[0])) {
      if (x >= low && x <= high) roots.add(x);
    }
  } else if constexpr (degree <= 10) {
    const Polynomial<degree - 1> slope = p.derivative();
    return roots_across_turns(p, slope, roots_from_derivative(slope, simple - 1, low, high), low, high);
  } else {
    // One derivative at a time, since all of them together would take too much of a GPU thread's stack.
    for (int order = simple; order >= 0; --order) {
      Polynomial<degree> derived;
      double binomial = 1;
      for (int i = 0; i + order <= degree; ++i) {
        derived.c[i] = p.c[i + order] * binomial;
        binomial = binomial * (i + order + 1) / (i + 1);
      }
      roots = roots_across_turns(derived, derived.derivative(), roots, low, high);
    }
  }
  return roots;
}

// The lowest order of derivative that has at most one root between 0 and 1, or -1 if p has none there. The signs of
// the Bernstein coefficients bound the number of roots, and their differences do the same for the derivatives.
template <int degree>
WFRT_HD inline int simple_order(const Polynomial<degree>& p) {
  double bernstein[degree + 1];
  double share = 1, noise = 0;
  WFRT_UNROLL
  for (int i = 0; i <= degree; ++i) {
    bernstein[i] = p.c[i] * share;
    noise += 1e-12 * std::abs(p.c[i]);
    share = share * (i + 1) / max(degree - i, 1);
  }
  WFRT_UNROLL
  for (int pass = 1; pass <= degree; ++pass) {
    WFRT_UNROLL
    for (int i = degree; i >= pass; --i) bernstein[i] += bernstein[i - 1];
  }
  WFRT_UNROLL
  for (int order = 0; order < degree; ++order) {
    // A sign that rounding decides proves nothing.
    bool sure = std::abs(bernstein[degree - order]) >= noise;
    int changes = 0;
    WFRT_UNROLL
    for (int i = 0; i < degree - order; ++i) {
      sure &= std::abs(bernstein[i]) >= noise;
      changes += static_cast<int>((bernstein[i] < 0) != (bernstein[i + 1] < 0));
      bernstein[i] = bernstein[i + 1] - bernstein[i];
    }
    if (sure && changes <= 1) return order - 1 + changes;
  }
  return degree - 1;
}

// The crossings between 0 and 1.
template <int degree>
WFRT_HD inline Roots<degree> unit_roots(const Polynomial<degree>& p) {
  return roots_from_derivative(p, simple_order(p), 0, 1);
}

// The same one by one, until visit(root) returns true. It may leave out those that are not between first and last.
template <int degree, class Visit>
WFRT_HD inline void visit_unit_roots(const Polynomial<degree>& p, double first, double last, Visit&& visit) {
  constexpr double margin = 1e-9;
  first = max(first - margin, 0.0);
  last = min(last + margin, 1.0);
  if (last - first < 1 && simple_order(p.over(first, last - first)) < 0) return;
  const int simple = simple_order(p);
  if (simple < 0) return;
  const Polynomial<degree - 1> slope = p.derivative();
  visit_across_turns(p, slope, roots_from_derivative(slope, simple - 1, 0, 1), 0, 1, first, visit);
}

template <int degree>
WFRT_HD inline Roots<degree> roots_between(const Polynomial<degree>& p, double low, double high) {
  return roots_from_derivative(p, simple_order(p.over(low, high - low)), low, high);
}

// The same as unit_roots, with a margin so that no root falls between two pieces of a curve.
template <int degree>
WFRT_HD inline Roots<degree> piece_roots(const Polynomial<degree>& p) {
  constexpr double margin = 1e-10;
  return roots_between(p, -margin, 1 + margin);
}

// The least and the greatest value between 0 and 1.
template <int degree>
WFRT_HD inline Vec2d unit_range(const Polynomial<degree>& p) {
  Vec2d range{min(p(0), p(1)), max(p(0), p(1))};
  for (const double x : unit_roots(p.derivative())) range = {min(range.x, p(x)), max(range.y, p(x))};
  return range;
}

}  // namespace wfrt
