#include "io/shapes/polynomial_bounds.h"

#include <algorithm>
#include <array>

namespace wfrt {
namespace {

constexpr int most_bounded_order = 8;

// A polynomial in x, y and z, as a cube of coefficients.
class Trivariate {
 public:
  explicit Trivariate(int order) : order_(order) {}

  double& at(Vec3<int> powers) { return c_[(powers.x * (order_ + 1) + powers.y) * (order_ + 1) + powers.z]; }

  // The value at the box's centre, and the most that it can differ from that within the box.
  Vec2d range_over(const Bounds3d& box) const {
    std::array<double, capacity> c;
    const int side = order_ + 1, strides[] = {side * side, side, 1};
    std::copy_n(c_.begin(), side * side * side, c.begin());
    double spread = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double centre = box.centre()[axis], half = box.size()[axis] / 2;
      const int stride = strides[axis];
      for (int i = 0; i <= order_; ++i) {
        for (int j = 0; i + j <= order_; ++j) {
          double* line = &c[i * strides[(axis + 1) % 3] + j * strides[(axis + 2) % 3]];
          const int degree = order_ - i - j;
          double power = 1;
          for (int n = 0; n <= degree; ++n, power *= half) {
            for (int k = degree - 1; k >= n; --k) line[k * stride] += centre * line[(k + 1) * stride];
            line[n * stride] *= power;
            if (axis == 2 && i + j + n > 0) spread += std::abs(line[n * stride]);
          }
        }
      }
    }
    return {c[0], spread};
  }

 private:
  static constexpr int capacity = (most_bounded_order + 1) * (most_bounded_order + 1) * (most_bounded_order + 1);
  int order_;
  std::array<double, capacity> c_{};
};

// The value nearest to zero that a form of even degree can take on the cube of side 2, or 0 if it may vanish there.
double least_on_cube(const Trivariate& form) {
  constexpr int cells = 12;
  double low = infinity, high = -infinity;
  for (int cell = 0; cell < 3 * cells * cells; ++cell) {
    const int axis = cell % 3, column = cell / 3 % cells, row = cell / 3 / cells;
    Vec3d corner, size = Vec3d::all(2.0 / cells);
    corner.at(axis) = 1;
    size.at(axis) = 0;
    corner.at((axis + 1) % 3) = 2.0 * column / cells - 1;
    corner.at((axis + 2) % 3) = 2.0 * row / cells - 1;
    const Vec2d range = form.range_over({corner, corner + size});
    low = min(low, range.x - range.y);
    high = max(high, range.x + range.y);
    if (!(low > 0 || high < 0)) return 0;
  }
  return low > 0 ? low : high;
}

// Grows `found` to hold each smallest cell of the box in which the polynomial may vanish.
void cover_zeros(const Trivariate& polynomial, const Bounds3d& box, int halvings, Bounds3d& found) {
  if (found.contains(box.low) && found.contains(box.high)) return;
  const Vec2d range = polynomial.range_over(box);
  if (std::abs(range.x) > range.y * 1.001) return;
  if (halvings == 0) return found.add(box);
  const int axis = halvings % 3;
  Bounds3d first = box, second = box;
  first.high.at(axis) = second.low.at(axis) = box.centre()[axis];
  // The outer half first, since it may make the inner one needless.
  if (box.centre()[axis] > found.centre()[axis]) std::swap(first, second);
  cover_zeros(polynomial, first, halvings - 1, found);
  cover_zeros(polynomial, second, halvings - 1, found);
}

}  // namespace

PolynomialExtent polynomial_extent(int order, const Vector<double>& terms) {
  if (order % 2 != 0 || order > most_bounded_order) return {};
  Trivariate whole(order), leading(order);
  std::array<double, most_bounded_order + 1> size_of_degree{};
  const double* term = terms.data();
  for (int i = 0; i <= order; ++i) {
    for (int j = 0; j <= i; ++j) {
      for (int k = 0; k <= j; ++k, ++term) {
        whole.at({order - i, i - j, j - k}) = *term;
        if (k == 0) leading.at({order - i, i - j, j}) = *term;
        size_of_degree[order - k] += std::abs(*term);
      }
    }
  }
  const double least = least_on_cube(leading);
  if (least == 0) return {};

  // Fujiwara's bound: beyond it the leading terms outweigh all others.
  double reach = 1e-30;
  for (int degree = 0; degree < order; ++degree) {
    reach = max(reach, 2 * std::pow(size_of_degree[degree] / std::abs(least), 1.0 / (order - degree)));
  }
  if (!(reach < 1e30)) return {};
  Bounds3d box = Bounds3d{{}, {}}.padded(reach);
  for (int round = 0; round < 8 && !box.empty(); ++round) {
    Bounds3d found;
    cover_zeros(whole, box, 12, found);
    const bool settled = min_component(found.size() / box.size()) > 0.8;
    box = found;
    if (settled) break;
  }
  return {box, least > 0};
}

}  // namespace wfrt
