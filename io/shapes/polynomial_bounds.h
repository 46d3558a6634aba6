#pragma once

#include "core/base/tables.h"
#include "core/math/bounds.h"

namespace wfrt {

struct PolynomialExtent {
  Bounds3d surface = Bounds3d::everything();
  bool encloses_inside = false;  // the polynomial is positive outside the box
};

// A box about a polynomial's zeros, if its terms of highest degree show that they end. Terms are in the order of
// PolynomialShape.
PolynomialExtent polynomial_extent(int order, const Vector<double>& terms);

}  // namespace wfrt
