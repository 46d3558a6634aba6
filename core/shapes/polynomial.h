#pragma once

#include "core/shapes/quadric.h"

namespace wfrt {

// The surface on which a polynomial in x, y and z is zero. Inside it is negative.
struct PolynomialShape : ShapeRecord {
  static constexpr int max_order = 35;

  RecordArray<double> terms;  // by falling powers of x, within those of y, within those of z
  int order;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    constexpr int usual_order = 7;
    return order <= usual_order ? hit_within<usual_order>(ray, hit) : hit_within<max_order>(ray, hit);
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
  WFRT_HD void along_line(Vec3d o, Vec3d d, double* in_x) const {
    // Takes `sum` from degree - 1 to `degree`.
    const auto raise = [](double* sum, int degree, double start, double rate) {
      sum[degree] = 0;
      for (int n = degree; n > 0; --n) sum[n] = sum[n] * start + sum[n - 1] * rate;
      sum[0] *= start;
    };
    const double* term = items_of(*this, terms).data();
    double in_y[capacity + 1], in_z[capacity + 1];
    for (int i = 0; i <= order; ++i) {
      for (int j = 0; j <= i; ++j) {
        for (int k = 0; k <= j; ++k) {
          raise(in_z, k, o.z, d.z);
          in_z[0] += *term++;
        }
        raise(in_y, j, o.y, d.y);
        for (int n = 0; n <= j; ++n) in_y[n] += in_z[n];
      }
      raise(in_x, i, o.x, d.x);
      for (int n = 0; n <= i; ++n) in_x[n] += in_y[n];
    }
  }

  template <int capacity>
  WFRT_OUTLINE bool hit_within(const ShapeRay& ray, ShapeHit& hit) const {
    // Coefficients are smallest from the line's closest approach to the origin.
    const double scale = 1 / length(ray.direction), start = -dot(ray.origin, ray.direction) * scale * scale;
    double c[capacity + 1];
    along_line<capacity>(ray.at(start), ray.direction * scale, c);
    int degree = order;
    while (degree > 0 && c[degree] == 0) --degree;
    if (degree == 0) return false;

    // No root lies where the leading term outweighs all the others.
    const auto outweighs = [&](double s) {
      double rest = 0;
      for (int i = 0; i < degree; ++i) rest = (rest + std::abs(c[i])) * (1 / s);
      return std::abs(c[degree]) > rest;
    };
    double reach = 1;
    while (reach < farthest_root && !outweighs(reach)) reach *= 4;
    NearestCrossing nearest(ray, hit);
    for (const double s : roots_from_derivative<capacity>(c, degree, degree - 1, -reach, reach)) {
      nearest.offer(start + s * scale);
    }
    return nearest.found();
  }
};

}  // namespace wfrt
