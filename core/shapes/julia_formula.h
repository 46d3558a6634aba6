// The functions of quaternions and hypercomplex numbers that Julia fractals iterate.
#pragma once

#include "core/base/lanes.h"
#include "core/math/vector.h"

namespace wfrt::inline WFRT_TARGET {

// Real is double or Double.
template <class Real>
struct BasicNumber4 {
  Real x = 0, y = 0, z = 0, w = 0;

  WFRT_INLINE friend BasicNumber4 operator+(const BasicNumber4& a, const BasicNumber4& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  }
  WFRT_INLINE friend BasicNumber4 operator*(const BasicNumber4& a, Real s) {
    return {a.x * s, a.y * s, a.z * s, a.w * s};
  }
  WFRT_INLINE friend Real dot(const BasicNumber4& a, const BasicNumber4& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  }
};
using Number4 = BasicNumber4<double>;
using Number4Lanes = BasicNumber4<Double>;

// std::complex has no lanes, and is not available on the device. The functions have C's names.
struct Complex {
  Double re = 0, im = 0;

  WFRT_INLINE friend Complex operator+(const Complex& a, const Complex& b) { return {a.re + b.re, a.im + b.im}; }
  WFRT_INLINE friend Complex operator-(const Complex& a, const Complex& b) { return {a.re - b.re, a.im - b.im}; }
  WFRT_INLINE friend Complex operator*(const Complex& a, const Complex& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  WFRT_INLINE Double norm() const { return re * re + im * im; }
  WFRT_HD Complex inverse() const { return {re / norm(), -im / norm()}; }
  WFRT_HD Complex turned() const { return {-im, re}; }
  WFRT_HD Complex turned_back() const { return {im, -re}; }
  WFRT_HD Complex cexp() const { return Complex{exp(re)} * Complex{cos(im), sin(im)}; }
  WFRT_HD Complex clog() const { return {0.5 * log(norm()), atan2(im, re)}; }
  WFRT_HD Complex csqrt() const { return (clog() * Complex{0.5}).cexp(); }
  WFRT_HD Complex csin() const { return {sin(re) * cosh(im), cos(re) * sinh(im)}; }
  WFRT_HD Complex ccos() const { return {cos(re) * cosh(im), -sin(re) * sinh(im)}; }
  WFRT_HD Complex ctan() const { return csin() * ccos().inverse(); }
  WFRT_HD Complex casinh() const { return (*this + (*this * *this + Complex{1}).csqrt()).clog(); }
  WFRT_HD Complex cacosh() const { return (*this + (*this * *this - Complex{1}).csqrt()).clog(); }
  WFRT_HD Complex catanh() const {
    return ((Complex{1} + *this) * (Complex{1} - *this).inverse()).clog() * Complex{0.5};
  }
};

enum class JuliaFunction : std::uint8_t {
  sqr,
  cube,
  exp,
  reciprocal,
  sin,
  asin,
  sinh,
  asinh,
  cos,
  acos,
  cosh,
  acosh,
  tan,
  atan,
  tanh,
  atanh,
  ln,
  pwr
};

struct JuliaFormula {
  Vec2d exponent;  // of pwr
  JuliaFunction function = JuliaFunction::sqr;
  bool hypercomplex = false;  // quaternions have only sqr and cube

  WFRT_INLINE Number4Lanes operator()(const Number4Lanes& h) const {
    if (hypercomplex) {
      // A hypercomplex number is a pair of complex ones, on which functions act separately.
      const Complex a = of_complex({h.x - h.w, h.y + h.z}), b = of_complex({h.x + h.w, h.y - h.z});
      return Number4Lanes{a.re + b.re, a.im + b.im, a.im - b.im, b.re - a.re} * 0.5;
    }
    const Double real = h.x * h.x, rest = h.y * h.y + h.z * h.z + h.w * h.w;
    const bool squared = function == JuliaFunction::sqr;
    const Double factor = squared ? 2 * h.x : 3 * real - rest;
    return {squared ? real - rest : h.x * (real - 3 * rest), h.y * factor, h.z * factor, h.w * factor};
  }

  // In proportion to how the result moves as h moves along `move`, whose size is about 1 or less.
  WFRT_HD Number4Lanes moved(const Number4Lanes& h, const Number4Lanes& move) const {
    constexpr double nudge = 1e-5;
    return (*this)(h + move * nudge) + (*this)(h + move * -nudge) * -1;
  }

 private:
  WFRT_INLINE Complex of_complex(const Complex& z) const {
    // POV-Ray 3.7 squares a hypercomplex number when it is asked for the cube.
    return function <= JuliaFunction::cube ? z * z : transcendental(z);
  }
  WFRT_HD_NOINLINE Complex transcendental(Complex z) const {
    switch (function) {
      case JuliaFunction::exp: return z.cexp();
      case JuliaFunction::reciprocal: return z.inverse();
      case JuliaFunction::sin: return z.csin();
      case JuliaFunction::asin: return z.turned().casinh().turned_back();
      case JuliaFunction::sinh: return z.turned().csin().turned_back();
      case JuliaFunction::asinh: return z.casinh();
      case JuliaFunction::cos: return z.ccos();
      case JuliaFunction::acos: return z.cacosh().turned_back();
      case JuliaFunction::cosh: return z.turned().ccos();
      case JuliaFunction::acosh: return z.cacosh();
      case JuliaFunction::tan: return z.ctan();
      case JuliaFunction::atan: return z.turned().catanh().turned_back();
      case JuliaFunction::tanh: return z.turned().ctan().turned_back();
      case JuliaFunction::atanh: return z.catanh();
      case JuliaFunction::ln: return z.clog();
      case JuliaFunction::pwr: {
        const Complex power = (z.clog() * Complex{exponent.x, exponent.y}).cexp();
        const Mask zero = z.norm() == 0;
        return {select(zero, z.re, power.re), select(zero, z.im, power.im)};
      }
      case JuliaFunction::sqr:
      case JuliaFunction::cube: break;
    }
    return z * z;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
