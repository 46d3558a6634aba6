#include "io/shapes/spline_shapes.h"

#include "core/shapes/lathe.h"
#include "core/shapes/polygon.h"
#include "core/shapes/prism.h"
#include "core/shapes/sor.h"
#include "core/shapes/sphere_sweep.h"
#include "io/model/part_tree.h"

namespace wfrt {
namespace {

void need_points(const std::string& shape, std::size_t given, int least) {
  if (given >= static_cast<std::size_t>(least)) return;
  throw BadShape("this " + shape + " needs at least " + std::to_string(least) + " points, but has " +
                 std::to_string(given));
}

void need_whole_segments(CurveKind kind, std::size_t count) {
  if (kind == CurveKind::bezier && count % 4 != 0) throw BadShape("a bezier_spline needs 4 points for each segment");
}

bool same_point(Vec2d a, Vec2d b) { return std::abs(a.x - b.x) < 1e-10 && std::abs(a.y - b.y) < 1e-10; }

// Adds the loop whose points start at `first`, and returns where the next one's start.
std::size_t add_loop(OutlineBuilder& outline, CurveKind kind, Vector<Vec2d>& points, std::size_t first) {
  const std::size_t taken = control_count(kind), stride = kind == CurveKind::bezier ? 4 : 1;
  const std::size_t lead = kind == CurveKind::quadratic || kind == CurveKind::cubic ? 1 : 0;
  const std::size_t to_end = kind == CurveKind::bezier ? 3 : lead + 1;
  for (std::size_t at = first; at + taken <= points.size(); at += stride) {
    // Ends that nearly meet must meet exactly, or inside tests would leak between them.
    Vec2d& end = points[at + to_end];
    const bool closed = same_point(end, points[first + lead]);
    if (closed) end = points[first + lead];
    if (!closed && stride > 1) {
      if (at + taken == points.size() || !same_point(end, points[at + taken])) break;
      end = points[at + taken];
    }
    outline.add(kind, &points[at]);
    if (closed) return at + taken;
  }
  if (kind != CurveKind::linear) throw DegenerateShape("the outline of this prism is not closed");
  outline.add_line(points.back(), points[first]);
  return points.size();
}

// Takes the points of its loops out of `points`. Those that are too few for one more segment stay.
OutlineBuilder closed_outline(CurveKind kind, Vector<Vec2d>& points) {
  OutlineBuilder outline;
  std::size_t first = 0;
  while (first + control_count(kind) <= points.size()) first = add_loop(outline, kind, points, first);
  points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first));
  return outline;
}

// Turns bounds in the (radius, y) plane into those of the solid.
Bounds3d revolved(const Bounds3d& box) {
  return box.empty() ? box : Bounds3d{{-box.high.x, box.low.y, -box.high.x}, {box.high.x, box.high.y, box.high.x}};
}

SorSegment sor_segment(const Vec2d* p) {
  const double height = p[2].y - p[1].y;
  if (height <= 0 || p[2].y == p[0].y || p[3].y == p[1].y)
    throw BadShape("the heights of a sor's points must increase");
  const double start_slope = 2 * p[1].x * (p[2].x - p[0].x) / (p[2].y - p[0].y);
  const double end_slope = 2 * p[2].x * (p[3].x - p[1].x) / (p[3].y - p[1].y);
  const double start = square(p[1].x), end = square(p[2].x);
  const Polynomial<3> curve =
      spline_segment(CurveKind::bezier, start, start + start_slope * height / 3, end - end_slope * height / 3, end);
  const Vec2d range = unit_range(curve);
  const Bounds3d ring{{std::sqrt(max(range.x, 0.0)), p[1].y, 0}, {std::sqrt(max(range.y, 0.0)), p[2].y, 0}};
  return {curve.over(0, 1 / height), p[1].y, p[2].y, narrow(ring)};
}

Bounds3d swept_bounds(const SweepPiece<3>& piece) {
  Bounds3d box;
  for (const Polynomial<3>& radius : {piece.radius, piece.radius * -1}) {
    const Vec2d x = unit_range(piece.x + radius), y = unit_range(piece.y + radius), z = unit_range(piece.z + radius);
    box.add(Bounds3d{{x.x, y.x, z.x}, {x.y, y.y, z.y}});
  }
  return box;
}

// POV-Ray's box reaches from each centre by its radius, with the sign.
bool has_inverted_box(const Vector<SweptSphere>& spheres) {
  Bounds3d box;
  for (const SweptSphere& sphere : spheres) {
    const Vec3d reach = Vec3d::all(sphere.radius);
    box = {min(box.low, sphere.centre - reach), max(box.high, sphere.centre + reach)};
  }
  return min_component(box.high - box.low) < 0;
}

}  // namespace

ShapeModel make_empty_shape() { return make_prism(OutlineBuilder(), 0, 0, false, {}); }

ShapeModel make_polygon(const Vector<Vec3d>& points) {
  need_points("polygon", points.size(), 3);
  Vec3d side, normal;
  for (const Vec3d point : points) side = length(point - points[0]) > length(side) ? point - points[0] : side;
  for (const Vec3d point : points) {
    const Vec3d area = cross(side, point - points[0]);
    if (length(area) > length(normal)) normal = area;
  }
  // It faces the side from which its first corner turns left.
  if (dot(normal, cross(points[1] - points[0], points[2] - points[0])) < 0) normal = -normal;
  auto shape = std::make_shared<PackedShape>(ShapeKind::polygon, sizeof(PolygonShape));
  shape->to_object = frame_along(length(normal) > 0 ? normal : Vec3d{0, 0, 1}, points[0]);
  Vector<Vec2d> flat;
  for (const Vec3d point : points) {
    const Vec3d own = shape->to_object.transposed(point - points[0]);
    // POV-Ray's tolerance, and room for the rounding of large coordinates.
    if (length(normal) > 0 && std::abs(own.z) > 1e-10 + 1e-14 * length(point)) {
      throw DegenerateShape("the points of this polygon are not in one plane");
    }
    flat.push_back({own.x, own.y});
  }
  shape->set_record(PolygonShape{.outline = closed_outline(CurveKind::linear, flat).write(*shape, 0, 0)});
  shape->inside_bounds = {};
  return {shape};
}

ShapeModel make_prism(const OutlineBuilder& outline, double low, double high, bool conic, const Affine3d& to_object) {
  if (low > high) std::swap(low, high);
  auto shape = std::make_shared<PackedShape>(ShapeKind::prism, sizeof(PrismShape));
  shape->to_object = to_object;
  shape->set_record(PrismShape{.outline = outline.write(*shape, low, high), .low = low, .high = high, .conic = conic});
  if (conic) {
    Bounds3d ends = transformed(shape->bounds, scaling({low, low, 1}));
    ends.add(transformed(shape->bounds, scaling({high, high, 1})));
    shape->set_solid_bounds(ends);
  }
  return {shape};
}

ShapeModel make_prism(CurveKind kind, Vector<Vec2d>& points, double low, double high, bool conic) {
  need_points("prism", points.size(),
              kind == CurveKind::bezier   ? 4
              : kind == CurveKind::linear ? 3
                                          : control_count(kind) + 2);
  need_whole_segments(kind, points.size());
  return make_prism(closed_outline(kind, points), low, high, conic, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {}});
}

ShapeModel make_lathe(CurveKind kind, const Vector<Vec2d>& points) {
  need_points("lathe", points.size(), control_count(kind));
  need_whole_segments(kind, points.size());
  const std::size_t stride = kind == CurveKind::bezier ? 4 : 1;
  const std::size_t count = (points.size() - control_count(kind)) / stride + 1;
  OutlineBuilder outline(true);
  for (std::size_t i = 0; i < count; ++i) {
    outline.add(kind, &points[i * stride], Vec2d{i + 0.0, i + 1.0} * (1.0 / static_cast<double>(count)));
  }
  auto shape = std::make_shared<PackedShape>(ShapeKind::lathe, sizeof(LatheShape));
  shape->set_record(LatheShape{.outline = outline.write(*shape, 0, 0)});
  shape->set_solid_bounds(revolved(shape->bounds));
  return {shape};
}

ShapeModel make_sor(const Vector<Vec2d>& points) {
  need_points("sor", points.size(), 4);
  Vector<SorSegment> segments;
  Vector<Bounds3d> rings;
  Bounds3d all;
  for (std::size_t i = 0; i + 4 <= points.size(); ++i) {
    segments.push_back(sor_segment(&points[i]));
    rings.push_back(widen(segments.back().ring));
    all.add(rings.back());
  }
  auto shape = std::make_shared<PackedShape>(ShapeKind::sor, sizeof(SorShape));
  shape->set_record(SorShape{.segments = shape->add_array(segments), .tree = shape->add_array(build_part_tree(rings))});
  shape->set_solid_bounds(revolved(all));
  return {shape};
}

ShapeModel make_sphere_sweep(CurveKind kind, const Vector<SweptSphere>& spheres) {
  need_points("sphere_sweep", spheres.size(), control_count(kind));
  auto shape = std::make_shared<PackedShape>(ShapeKind::sphere_sweep, sizeof(SphereSweepShape));
  Vector<SweepPiece<1>> straight;
  Vector<SweepPiece<3>> curved;
  Vector<Bounds3d> boxes;
  for (std::size_t first = 0; first + control_count(kind) <= spheres.size(); ++first) {
    const SweptSphere* own = &spheres[first];
    const auto along = [&](int axis) { return spline_segment(kind, [&](int i) { return own[i].centre[axis]; }); };
    const SweepPiece<3> whole{along(0), along(1), along(2), spline_segment(kind, [&](int i) { return own[i].radius; })};
    // Pieces a few radii long have tight boxes and are seldom solved for nothing.
    const double radii = length(whole.centre(1) - whole.centre(0)) / (std::abs(whole.radius(0.5)) + 1e-30);
    const int count = static_cast<int>(clamp(radii / 4, 1.0, 8.0));
    for (int i = 0; i < count; ++i) {
      const auto part = [&](const Polynomial<3>& p) { return p.over(static_cast<double>(i) / count, 1.0 / count); };
      const auto line = [](const Polynomial<3>& p) { return Polynomial<1>{{p.c[0], p.c[1]}}; };
      const SweepPiece<3> piece{part(whole.x), part(whole.y), part(whole.z), part(whole.radius)};
      if (kind == CurveKind::linear) {
        straight.push_back({line(piece.x), line(piece.y), line(piece.z), line(piece.radius)});
      } else {
        curved.push_back(piece);
      }
      boxes.push_back(swept_bounds(piece));
      shape->bounds.add(boxes.back());
    }
  }
  shape->inside_bounds = shape->bounds;
  shape->unseen_until_moved = has_inverted_box(spheres);
  shape->set_record(SphereSweepShape{.straight = shape->add_array(straight),
                                     .curved = shape->add_array(curved),
                                     .tree = shape->add_array(build_part_tree(boxes))});
  return {shape};
}

}  // namespace wfrt
