#pragma once

#include "core/shapes/quadric.h"

namespace wfrt::inline WFRT_TARGET {

// The surface on which a polynomial in x, y and z is zero. Inside it is negative.
struct PolynomialShape : LaneShape {
  static constexpr int max_order = 35;

  RecordArray<double> terms;  // by falling powers of x, within those of y, within those of z
  int order;

  // Roots come much faster from a short interval, so the caller gives the one in which the surface can show.
  template <class Crossings>
  WFRT_HD void intersect(const IntervalLanes& near, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const Mask active = crossings.active && near.meets(ray);
    if (none(active)) return;
    // Coefficients are smallest from the line's closest approach to the origin.
    const Double per_speed = 1 / length(ray.direction), speed = dot(ray.direction, ray.direction) * per_speed;
    const Double start = -dot(ray.origin, ray.direction) * square(per_speed);
    const Double3 o = ray.at(start), d = ray.direction * per_speed;
    Double low = (near.search_start(ray) - start) * speed, high = (near.leave - start) * speed;
    const auto offer = [&](Double s, Mask lanes) {
      const Double t = start + s * per_speed;
      crossings.offer(t, 0, lanes);
      return lanes && !(crossings.active && t < ray.t_max);
    };
    if (order <= 4) {
      const double* term = items_of(*this, terms).data();
      const Polynomial<1, Double> lines[] = {{{o.x, d.x}}, {{o.y, d.y}}, {{o.z, d.z}}};
      Polynomial<4, Double> p;
      if (order == 4)
        p = nested<0, 4>(term, lines);
      else
        along_line<4>(o, d, p.c);
      limit_to_roots(p.c, active, low, high);
      visit_roots(p, low, high, active && low < high, offer);
    } else {
      Double c[max_order + 1];
      along_line<max_order>(o, d, c);
      limit_to_roots(c, active, low, high);
      visit_roots<max_order>(c, order, low, high, active && low < high, offer);
    }
  }
  WFRT_HD_NOINLINE Mask contains(const ShapeUse& /*use*/, const Double3& p, Mask /*active*/) const {
    const auto step = [&](Double& sum, int axis, Double term) { sum = mul_add(sum, p[axis], term); };
    return horner_in_xyz<Double>(step) < 0;
  }
  WFRT_HD_NOINLINE ShapeNormals normals(const ShapeUse& /*use*/, const Double3& p, UInt /*part*/,
                                        Mask /*active*/) const {
    struct WithGradient {
      Double value = 0;
      Double3 gradient;
    };
    const auto step = [&](WithGradient& sum, int axis, const WithGradient& term) {
      sum.gradient = sum.gradient * p[axis] + term.gradient;
      sum.gradient.at(axis) += sum.value;
      sum.value = mul_add(sum.value, p[axis], term.value);
    };
    return flat_normals(horner_in_xyz<WithGradient>(step).gradient);
  }

 private:
  // Horner's rule, nested three deep. step(sum, axis, term) multiplies the sum by that coordinate and adds the term.
  template <class Sum, class Step>
  WFRT_INLINE Sum horner_in_xyz(const Step& step) const {
    const double* term = items_of(*this, terms).data();
    Sum in_x{0};
    for (int i = 0; i <= order; ++i) {
      Sum in_y{0};
      for (int j = 0; j <= i; ++j) {
        Sum in_z{*term++};
        for (int k = 1; k <= j; ++k) step(in_z, 2, Sum{*term++});
        step(in_y, 1, in_z);
      }
      step(in_x, 0, in_y);
    }
    return in_x;
  }

  // The same with polynomials in s, for the points o + s * d. A degree of -1 stands for zero, which most sums stay.
  template <int capacity>
  WFRT_HD_NOINLINE void along_line(const Double3& o, const Double3& d, Double* in_x) const {
    const auto step = [&](Double* sum, int& degree, int axis, const Double* term, int term_degree) {
      if (degree >= 0) {
        sum[degree + 1] = sum[degree] * d[axis];
        for (int n = degree++; n > 0; --n) sum[n] = mul_add(sum[n], o[axis], sum[n - 1] * d[axis]);
        sum[0] *= o[axis];
      }
      for (int n = 0; n <= term_degree; ++n) sum[n] = n <= degree ? sum[n] + term[n] : term[n];
      degree = max(degree, term_degree);
    };
    const double* term = items_of(*this, terms).data();
    Double in_y[capacity + 1], in_z[capacity + 1];
    int x_degree = -1;
    for (int i = 0; i <= order; ++i) {
      int y_degree = -1;
      for (int j = 0; j <= i; ++j) {
        int z_degree = -1;
        for (int k = 0; k <= j; ++k, ++term) {
          const Double constant = *term;
          step(in_z, z_degree, 2, &constant, *term == 0 ? -1 : 0);
        }
        step(in_y, y_degree, 1, in_z, z_degree);
      }
      step(in_x, x_degree, 0, in_y, y_degree);
    }
    for (int n = x_degree + 1; n <= order; ++n) in_x[n] = 0;
  }

  // Quartics are by far the most used, so for them the same loops are written out by the compiler.
  template <int axis, int degree>
  WFRT_INLINE static Polynomial<degree, Double> nested(const double*& term, const Polynomial<1, Double>* lines) {
    if constexpr (degree == 0) {
      return {{*term++}};
    } else {
      const Polynomial<degree, Double> higher = nested<axis, degree - 1>(term, lines) * lines[axis];
      if constexpr (axis == 2) {
        return higher + *term++;
      } else {
        return higher + nested<axis + 1, degree>(term, lines);
      }
    }
  }

  // Shortens long intervals: no root lies where the leading term outweighs all the others.
  WFRT_HD_NOINLINE void limit_to_roots(const Double* c, Mask active, Double& low, Double& high) const {
    constexpr double short_enough = 1e3;
    active &= !(high - low < short_enough);
    for (double reach = 1; any(active); reach *= 4) {
      Double rest = 0;
      Mask outweighs = false;
      for (int i = 0; i <= order; ++i) {
        outweighs = select(c[i] == 0, outweighs, abs(c[i]) > rest);
        rest = (rest + abs(c[i])) * (1 / reach);
      }
      const Mask done = active && (outweighs || reach >= farthest_root);
      low = select(done, max(low, -reach), low);
      high = select(done, min(high, reach), high);
      active &= !done;
    }
  }
};

}  // namespace wfrt::inline WFRT_TARGET
