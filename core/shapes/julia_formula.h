// The functions of quaternions and hypercomplex numbers that Julia fractals iterate.
#pragma once

#include "core/math/vector.h"

namespace wfrt {

struct Number4 {
  double x = 0, y = 0, z = 0, w = 0;

  friend WFRT_HD Number4 operator+(Number4 a, Number4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
  friend WFRT_HD Number4 operator*(Number4 a, double s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
  friend WFRT_HD double dot(Number4 a, Number4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
};

// std::complex is not available on the device.
struct Complex {
  double re = 0, im = 0;

  friend WFRT_HD Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend WFRT_HD Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend WFRT_HD Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  WFRT_HD double norm() const { return re * re + im * im; }
  WFRT_HD Complex inverse() const { return {re / norm(), -im / norm()}; }
  WFRT_HD Complex turned() const { return {-im, re}; }
  WFRT_HD Complex turned_back() const { return {im, -re}; }
  WFRT_HD Complex exp() const { return Complex{std::exp(re)} * Complex{std::cos(im), std::sin(im)}; }
  WFRT_HD Complex log() const { return {0.5 * std::log(norm()), std::atan2(im, re)}; }
  WFRT_HD Complex sqrt() const { return (log() * Complex{0.5}).exp(); }
  WFRT_HD Complex sin() const { return {std::sin(re) * std::cosh(im), std::cos(re) * std::sinh(im)}; }
  WFRT_HD Complex cos() const { return {std::cos(re) * std::cosh(im), -std::sin(re) * std::sinh(im)}; }
  WFRT_HD Complex tan() const { return sin() * cos().inverse(); }
  WFRT_HD Complex asinh() const { return (*this + (*this * *this + Complex{1}).sqrt()).log(); }
  WFRT_HD Complex acosh() const { return (*this + (*this * *this - Complex{1}).sqrt()).log(); }
  WFRT_HD Complex atanh() const { return ((Complex{1} + *this) * (Complex{1} - *this).inverse()).log() * Complex{0.5}; }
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
  Complex exponent;  // of pwr
  JuliaFunction function = JuliaFunction::sqr;
  bool hypercomplex = false;  // quaternions have only sqr and cube

  WFRT_HD Number4 operator()(Number4 h) const {
    if (hypercomplex) {
      // A hypercomplex number is a pair of complex ones, on which functions act separately.
      const Complex a = of_complex({h.x - h.w, h.y + h.z}), b = of_complex({h.x + h.w, h.y - h.z});
      return Number4{a.re + b.re, a.im + b.im, a.im - b.im, b.re - a.re} * 0.5;
    }
    const double real = h.x * h.x, rest = h.y * h.y + h.z * h.z + h.w * h.w;
    const bool squared = function == JuliaFunction::sqr;
    const double factor = squared ? 2 * h.x : 3 * real - rest;
    return {squared ? real - rest : h.x * (real - 3 * rest), h.y * factor, h.z * factor, h.w * factor};
  }

  // In proportion to how the result moves as h moves along `move`, whose size is about 1 or less.
  WFRT_HD Number4 moved(Number4 h, Number4 move) const {
    constexpr double nudge = 1e-5;
    return (*this)(h + move * nudge) + (*this)(h + move * -nudge) * -1;
  }

 private:
  WFRT_HD Complex of_complex(Complex z) const {
    // POV-Ray 3.7 squares a hypercomplex number when it is asked for the cube.
    return function <= JuliaFunction::cube ? z * z : transcendental(z);
  }
  WFRT_HD_NOINLINE Complex transcendental(Complex z) const {
    switch (function) {
      case JuliaFunction::exp: return z.exp();
      case JuliaFunction::reciprocal: return z.inverse();
      case JuliaFunction::sin: return z.sin();
      case JuliaFunction::asin: return z.turned().asinh().turned_back();
      case JuliaFunction::sinh: return z.turned().sin().turned_back();
      case JuliaFunction::asinh: return z.asinh();
      case JuliaFunction::cos: return z.cos();
      case JuliaFunction::acos: return z.acosh().turned_back();
      case JuliaFunction::cosh: return z.turned().cos();
      case JuliaFunction::acosh: return z.acosh();
      case JuliaFunction::tan: return z.tan();
      case JuliaFunction::atan: return z.turned().atanh().turned_back();
      case JuliaFunction::tanh: return z.turned().tan().turned_back();
      case JuliaFunction::atanh: return z.atanh();
      case JuliaFunction::ln: return z.log();
      case JuliaFunction::pwr: return z.norm() == 0 ? z : (z.log() * exponent).exp();
      case JuliaFunction::sqr:
      case JuliaFunction::cube: break;
    }
    return z * z;
  }
};

}  // namespace wfrt
