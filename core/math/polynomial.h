// Polynomials of one variable. Real is double or Double.
#pragma once

#include "core/math/vector.h"

namespace wfrt {

template <class Real>
struct ValueAndSlope {
  Real value;
  Real slope;
};

// These two serve polynomials of any degree. c[i] multiplies x^i.

template <class Coefficient, class Real>
WFRT_INLINE ValueAndSlope<Real> evaluate_with_slope(const Coefficient* c, int degree, Real x) {
  ValueAndSlope<Real> sum{c[degree], 0};
  for (int i = degree - 1; i >= 0; --i) sum = {mul_add(sum.value, x, Real(c[i])), mul_add(sum.slope, x, sum.value)};
  return sum;
}

// Turns p(x) into p(start + x * width).
template <class Real>
WFRT_INLINE void substitute(Real* c, int degree, Real start, Real width) {
  for (int pass = 0; pass < degree; ++pass) {
    for (int i = degree - 1; i >= pass; --i) c[i] = mul_add(start, c[i + 1], c[i]);
  }
  Real power = 1;
  for (int i = 1; i <= degree; ++i) c[i] *= power *= width;
}

template <int degree, class Real = double>
struct Polynomial {
  Real c[degree + 1] = {};

  template <class X>
  WFRT_INLINE auto operator()(X x) const {
    using Result = decltype(c[0] * x);
    Result sum = c[degree];
    for (int i = degree - 1; i >= 0; --i) sum = mul_add(sum, Result(x), Result(c[i]));
    return sum;
  }
  WFRT_INLINE Polynomial<degree - 1, Real> derivative() const {
    Polynomial<degree - 1, Real> result;
    for (int i = 1; i <= degree; ++i) result.c[i - 1] = i * c[i];
    return result;
  }
  // The polynomial q(x) = p(start + x * width).
  WFRT_INLINE Polynomial over(Real start, Real width) const {
    Polynomial q = *this;
    substitute(q.c, degree, start, width);
    return q;
  }
  template <class To>
  WFRT_INLINE Polynomial<degree, To> as() const {
    Polynomial<degree, To> copy;
    for (int i = 0; i <= degree; ++i) copy.c[i] = c[i];
    return copy;
  }

  WFRT_INLINE friend Polynomial operator*(Polynomial p, Real factor) {
    for (int i = 0; i <= degree; ++i) p.c[i] *= factor;
    return p;
  }
  WFRT_INLINE friend Polynomial operator+(Polynomial p, Real constant) {
    p.c[0] += constant;
    return p;
  }
  WFRT_INLINE friend Polynomial operator-(const Polynomial& p, Real constant) { return p + -constant; }
};

template <int m, int n, class Real>
WFRT_INLINE Polynomial<max(m, n), Real> operator+(const Polynomial<m, Real>& p, const Polynomial<n, Real>& q) {
  Polynomial<max(m, n), Real> sum;
  for (int i = 0; i <= m; ++i) sum.c[i] = p.c[i];
  for (int i = 0; i <= n; ++i) sum.c[i] = i <= m ? sum.c[i] + q.c[i] : q.c[i];
  return sum;
}
template <int m, int n, class Real>
WFRT_INLINE Polynomial<max(m, n), Real> operator-(const Polynomial<m, Real>& p, const Polynomial<n, Real>& q) {
  return p + q * -1.0;
}
template <int m, int n, class Real>
WFRT_INLINE Polynomial<m + n, Real> operator*(const Polynomial<m, Real>& p, const Polynomial<n, Real>& q) {
  Polynomial<m + n, Real> product;
  for (int i = 0; i <= m; ++i) {
    for (int j = 0; j <= n; ++j) product.c[i + j] = mul_add(p.c[i], q.c[j], product.c[i + j]);
  }
  return product;
}

}  // namespace wfrt
