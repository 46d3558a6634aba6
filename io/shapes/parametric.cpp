#include "io/shapes/parametric.h"

#include <tbb/parallel_for.h>

#include "core/shapes/parametric.h"
#include "io/model/part_tree.h"

namespace wfrt {
namespace {

struct PointGrid {
  Index columns, rows;
  Vector<Vec3d> points;

  Vec3d at(Index column, Index row) const { return points[row * (columns + 1) + column]; }
};

bool is_finite_point(Vec3d p) { return std::isfinite(p.x + p.y + p.z); }

// How far the surface strays from the grid's lines along u and along v, by second differences within the container.
Vec2d grid_errors(const PointGrid& grid, const Bounds3d& container) {
  Vec2d errors;
  const auto error = [&](Vec3d before, Vec3d here, Vec3d after) {
    const Vec3d bend = before + after - here * 2.0;
    return is_finite_point(bend) && container.contains(here) ? length(bend) / 8 : 0;
  };
  for (Index row = 1; row < grid.rows; ++row) {
    for (Index column = 1; column < grid.columns; ++column) {
      const Vec3d here = grid.at(column, row), right = grid.at(column + 1, row), up = grid.at(column, row + 1);
      const Vec3d twist = here + grid.at(column + 1, row + 1) - right - up;
      // Only a twist out of the cell's plane parts the surface from its two triangles.
      const double lift = std::abs(dot(twist, normalize(cross(right - here, up - here)))) / 4;
      const double shared = std::isfinite(lift) && container.contains(here) ? lift : 0;
      errors = {max(max(errors.x, shared), error(grid.at(column - 1, row), here, right)),
                max(max(errors.y, shared), error(grid.at(column, row - 1), here, up))};
    }
  }
  return errors;
}

// Cells with a corner at which a function is undefined are left out.
Vector<Bounds3d> cell_bounds(const PointGrid& grid, const Bounds3d& container) {
  Vector<Bounds3d> boxes;
  for (Index row = 0; row < grid.rows; ++row) {
    for (Index column = 0; column < grid.columns; ++column) {
      Bounds3d box;
      bool defined = true;
      for (Index corner = 0; corner < 4; ++corner) {
        const Vec3d point = grid.at(column + corner % 2, row + corner / 2);
        defined = defined && is_finite_point(point);
        box.add(point);
      }
      box = box.overlap(container);
      boxes.push_back(defined && !box.empty() ? box : Bounds3d{});
    }
  }
  return boxes;
}

}  // namespace

ShapeModel make_parametric(const ParametricSurface& surface, const std::array<FunctionEvaluator, 3>& evaluators) {
  if (surface.accuracy <= 0) throw BadShape("the accuracy of a parametric surface must be positive");
  const Vec2d span = surface.last_uv - surface.first_uv;
  const auto sampled = [&](Index columns, Index rows) {
    PointGrid grid{columns, rows, Vector<Vec3d>((columns + 1) * (rows + 1))};
    tbb::parallel_for(Index{0}, rows + 1, [&](Index row) {
      for (Index column = 0; column <= columns; ++column) {
        const Vec3d uv{surface.first_uv.x + span.x * column / columns, surface.first_uv.y + span.y * row / rows, 0};
        grid.points[row * (columns + 1) + column] = {evaluators[0](uv), evaluators[1](uv), evaluators[2](uv)};
      }
    });
    return grid;
  };

  // The first counts are primes, so that no usual period falls in step with them and hides.
  constexpr Index most_cells = 1 << 20;
  PointGrid grid = sampled(61, 59);
  Bounds3d extent;
  for (const Bounds3d& box : cell_bounds(grid, surface.container.box)) extent.add(box);
  const double tolerance = extent.empty() ? surface.accuracy : min(surface.accuracy, 1e-4 * length(extent.size()));
  Vec2d errors = grid_errors(grid, surface.container.box);
  while (max(errors.x, errors.y) > tolerance && grid.columns * grid.rows <= most_cells / 4) {
    grid = sampled(grid.columns * (errors.x > tolerance ? 2 : 1), grid.rows * (errors.y > tolerance ? 2 : 1));
    errors = grid_errors(grid, surface.container.box);
  }

  auto shape = std::make_shared<PackedShape>(ShapeKind::parametric, sizeof(ParametricShape));
  const Vector<Bounds3d> boxes = cell_bounds(grid, surface.container.box);
  for (const Bounds3d& box : boxes) shape->bounds.add(box);
  shape->inside_bounds = {};
  shape->set_record(ParametricShape{.container = surface.container,
                                    .first_uv = surface.first_uv,
                                    .cell_size = {span.x / grid.columns, span.y / grid.rows},
                                    .points = shape->add_array(grid.points),
                                    .tree = shape->add_array(build_part_tree(boxes)),
                                    .columns = grid.columns,
                                    .tolerance = tolerance});
  for (std::size_t axis = 0; axis < 3; ++axis) {
    shape->functions.push_back({offsetof(ParametricShape, functions) + axis * sizeof(Index), surface.functions[axis]});
    if (surface.functions[axis]->unsupported) shape->unsupported = surface.functions[axis]->unsupported;
  }
  return {shape};
}

}  // namespace wfrt
