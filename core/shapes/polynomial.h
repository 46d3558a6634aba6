#pragma once

#include "core/shapes/quadric.h"

namespace wfrt {

// The surface on which a polynomial in x, y and z is zero. Inside it is negative.
struct PolynomialShape : ShapeRecord {
  static constexpr int max_order = 35;

  RecordArray<double> terms;  // by falling powers of x, within those of y, within those of z
  int order;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    if (order <= 4) return hit_within<4>(ray, hit);
    return order <= 8 ? hit_within<8>(ray, hit) : hit_within<max_order>(ray, hit);
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const { return value_at(point).value < 0; }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    return flat_normals(value_at(point).gradient);
  }

 private:
  struct PointValue {
    double value = 0;
    Vec3d gradient;
  };

  // Horner's rule, nested three deep.
  WFRT_OUTLINE PointValue value_at(Vec3d p) const {
    const auto step = [](PointValue& sum, double factor, Vec3d axis, const PointValue& term) {
      sum = {sum.value * factor + term.value, sum.gradient * factor + axis * sum.value + term.gradient};
    };
    const double* term = items_of(*this, terms).data();
    PointValue in_x;
    for (int i = 0; i <= order; ++i) {
      PointValue in_y;
      for (int j = 0; j <= i; ++j) {
        PointValue in_z;
        for (int k = 0; k <= j; ++k) step(in_z, p.z, {0, 0, 1}, {*term++});
        step(in_y, p.y, {0, 1, 0}, in_z);
      }
      step(in_x, p.x, {1, 0, 0}, in_y);
    }
    return in_x;
  }

  // The same with polynomials in s, for the points o + s * d.
  template <int capacity>
  WFRT_HD Polynomial<capacity> along_line(Vec3d o, Vec3d d) const {
    const double* term = items_of(*this, terms).data();
    const auto raised = [](const Polynomial<capacity>& p, int degree, double start, double rate) {
      Polynomial<capacity> product{{p.c[0] * start}};
      for (int n = 1; n <= degree; ++n) product.c[n] = p.c[n] * start + p.c[n - 1] * rate;
      return product;
    };
    Polynomial<capacity> in_x;
    for (int i = 0; i <= order; ++i) {
      Polynomial<capacity> in_y;
      for (int j = 0; j <= i; ++j) {
        Polynomial<capacity> in_z;
        for (int k = 0; k <= j; ++k) in_z = raised(in_z, k, o.z, d.z) + *term++;
        in_y = raised(in_y, j, o.y, d.y) + in_z;
      }
      in_x = raised(in_x, i, o.x, d.x) + in_y;
    }
    return in_x;
  }

  // Quartics are by far the most used, so for them the same loops are written out by the compiler.
  template <int depth, int degree>
  WFRT_HD static Polynomial<degree> nested(const double*& term, const Polynomial<1>* lines) {
    if constexpr (degree == 0) {
      return {{*term++}};
    } else {
      const Polynomial<degree> higher = nested<depth, degree - 1>(term, lines) * lines[depth];
      if constexpr (depth == 2) {
        return higher + *term++;
      } else {
        return higher + nested<depth + 1, degree>(term, lines);
      }
    }
  }

  template <int capacity>
  WFRT_OUTLINE bool hit_within(const ShapeRay& ray, ShapeHit& hit) const {
    // Coefficients are smallest from the line's closest approach to the origin.
    const double speed = length(ray.direction), start = -dot(ray.origin, ray.direction) / square(speed);
    const Vec3d o = ray.at(start), d = ray.direction / speed;
    Polynomial<capacity> p;
    if (capacity == 4 && order == 4) {
      const double* term = items_of(*this, terms).data();
      const Polynomial<1> lines[] = {{{o.x, d.x}}, {{o.y, d.y}}, {{o.z, d.z}}};
      p = p + nested<0, 4>(term, lines);
    } else {
      p = along_line<capacity>(o, d);
    }
    // The search starts a little late, since roots vary with it by rounding and the last must not be found again.
    double low = (ray.t_min - start) * speed, high = (ray.t_max - start) * speed;
    low += 1e-8 * (1 + std::abs(low));
    if (!(high - low < 1e3)) {
      const double reach = reach_of_roots(p);
      low = max(low, -reach);
      high = min(high, reach);
    }
    if (!(low < high)) return false;
    NearestCrossing nearest(ray, hit);
    for (const double s : roots_between(p, low, high)) nearest.offer(start + s / speed);
    return nearest.found();
  }

  // No root lies where the leading term outweighs all the others.
  template <int capacity>
  WFRT_HD static double reach_of_roots(const Polynomial<capacity>& p) {
    int degree = capacity;
    while (degree > 0 && p.c[degree] == 0) --degree;
    double reach = 1;
    for (; reach < farthest_root; reach *= 4) {
      double rest = 0;
      for (int i = 0; i < degree; ++i) rest = (rest + std::abs(p.c[i])) * (1 / reach);
      if (std::abs(p.c[degree]) > rest) break;
    }
    return reach;
  }
};

}  // namespace wfrt
