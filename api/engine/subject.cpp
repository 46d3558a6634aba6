#include "api/engine/subject.h"

#include <algorithm>

#include "wavefront/accel/tracer.h"

namespace wfrt {
namespace {

// Calls visit(id) until one call returns true.
template <class Visit>
void for_each_primitive(const Group& group, Visit&& visit) {
  for (const auto& [kind, range] : {std::pair{PrimitiveKind::triangle, group.triangles},
                                    {PrimitiveKind::sphere, group.spheres},
                                    {PrimitiveKind::cylinder, group.cylinders},
                                    {PrimitiveKind::solid, group.solids},
                                    {PrimitiveKind::instance, group.instances}}) {
    for (Index i = range.first; i < range.end(); ++i)
      if (visit(primitive_id(kind, i))) return;
  }
}

// A Structure for Tracer that needs no building.
struct EveryPrimitive {
  const SceneView& scene;

  template <class Stats, class Visit>
  void walk(Index group, const Ray& ray, Stats& /*stats*/, Visit&& visit) const {
    const Vec3f reciprocal = reciprocal_direction(ray.direction);
    for_each_primitive(scene.geometry.groups[group], [&](PrimitiveId id) {
      const Bounds3f box = primitive_bounds(scene, id);
      return !box.empty() && box_entry(box, ray, reciprocal) != infinity && visit(make_leaf(scene, id));
    });
  }
};

template <class Visit>
void visit_corners(const Bounds3f& box, const Affine3f& map, Visit& visit) {
  for (int n = 0; n < 8; ++n)
    visit(Sphere{map.point(Vec3f{n & 1 ? box.high.x : box.low.x, n & 2 ? box.high.y : box.low.y,
                                 n & 4 ? box.high.z : box.low.z}),
                 0});
}

// Visits spheres whose convex hull holds the primitive.
template <class Visit>
void visit_hull(const SceneView& scene, PrimitiveId id, Visit& visit) {
  const auto& geometry = scene.geometry;
  const Index index = index_of(id);
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Index3 corners = geometry.triangles[index].vertices;
    for (const Index vertex : {corners.x, corners.y, corners.z}) visit(Sphere{geometry.vertices[vertex], 0});
  } else if (kind_of(id) == PrimitiveKind::sphere) {
    visit(geometry.spheres[index]);
  } else if (kind_of(id) == PrimitiveKind::cylinder) {
    const Cylinder& cylinder = geometry.cylinders[index];
    Vec3f across, along;
    orthonormal_basis(cylinder.axis, across, along);
    // An octagon about each end. A sphere there would put the floor too far below a cylinder that stands on it.
    constexpr float half_side = 0.4142136F;
    for (int n = 0; n < 16; ++n) {
      const Vec2f corner{n & 1 ? 1.0F : -1.0F, n & 2 ? half_side : -half_side};
      const Vec3f rim = n & 4 ? across * corner.x + along * corner.y : across * corner.y + along * corner.x;
      const float end = n & 8 ? cylinder.half_length : -cylinder.half_length;
      visit(Sphere{cylinder.centre + cylinder.axis * end + rim * cylinder.radius, 0});
    }
  } else if (kind_of(id) == PrimitiveKind::instance) {
    const Instance& instance = geometry.instances[index];
    visit_corners(geometry.groups[instance.group].bounds, instance.from_group, visit);
  } else {
    visit_corners(geometry.solids[index].bounds, {}, visit);
  }
}

// A sky dome holds the camera, and a ground is much wider than it is far.
bool is_scenery(const Bounds3f& box, Vec3f eye) {
  return box.contains(eye) || length(box.size()) > 4 * length(box.centre() - eye);
}

template <class Visit>
void visit_objects(const SceneView& scene, bool with_scenery, Visit visit) {
  if (scene.geometry.groups.empty()) return;
  const Vec3f eye = narrow(scene.settings.camera.location);
  for_each_primitive(scene.geometry.groups[0], [&](PrimitiveId id) {
    const Bounds3f box = primitive_bounds(scene, id);
    if (!box.empty() && box.finite() && (with_scenery || !is_scenery(box, eye))) visit_hull(scene, id, visit);
    return false;
  });
}

// Keeps the outermost sphere of each small cone about the centre, which changes the hull by next to nothing.
class OutermostSpheres {
 public:
  void add(const Sphere& sphere) {
    const Vec3f p = sphere.centre, size = abs(p);
    const int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const auto cell = [&](int other) {
      return min(static_cast<int>((p[other % 3] / max(size[axis], 1e-30F) + 1) * (side / 2.0F)), side - 1);
    };
    Cone& cone = cones_[((2 * axis + (p[axis] < 0 ? 1 : 0)) * side + cell(axis + 1)) * side + cell(axis + 2)];
    if (const float reach = length(p) + sphere.radius; reach > cone.reach) cone = {sphere, reach};
  }

  std::vector<Sphere> spheres() const {
    std::vector<Sphere> kept;
    for (const Cone& cone : cones_)
      if (cone.reach >= 0) kept.push_back(cone.sphere);
    return kept;
  }

  static constexpr int side = 64, count = 6 * side * side;

 private:
  struct Cone {
    Sphere sphere{};
    float reach = -1;
  };
  std::vector<Cone> cones_{count};
};

// The scene's sky if the camera is level with it. Many exporters give the camera's own up as the sky, so a coordinate
// axis that the camera is level with comes next.
Vec3d vertical_of(const Settings& settings) {
  const Vec3d right = normalize(widen(settings.camera.right)), up = normalize(widen(settings.camera.up)),
              sky = normalize(widen(settings.staging.sky));
  if (settings.staging.framed) return sky;
  Vec3d vertical = up;
  double best = 0.3;
  for (const Vec3d axis : {Vec3d{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    const bool is_sky = std::abs(dot(axis, sky)) > 1 - 1e-6 && std::abs(dot(axis, up)) > 0.02;
    const double merit = is_sky ? 2 : std::abs(dot(axis, up));
    if (std::abs(dot(axis, right)) > 1e-3 || merit < best) continue;
    best = merit;
    vertical = dot(axis, up) > 0 ? axis : -axis;
  }
  return vertical;
}

}  // namespace

Subject::Subject(const Scene& scene) : vertical_(vertical_of(scene.settings)) {
  const SceneView view = scene.view();
  Bounds3f box;
  std::size_t count = 0;
  const auto measure = [&](const Sphere& sphere) {
    box.add(Bounds3f{sphere.centre, sphere.centre}.padded(sphere.radius));
    ++count;
  };
  bool with_scenery = scene.settings.staging.framed;
  visit_objects(view, with_scenery, measure);
  if (count == 0) visit_objects(view, with_scenery = true, measure);
  if (count == 0) {
    centre_ = scene.settings.camera.location + normalize(widen(scene.settings.camera.direction)) * (4 * radius_);
    hull_.push_back({{}, static_cast<float>(radius_)});
    return;
  }

  const Vec3f centre = box.centre();
  if (count > OutermostSpheres::count) {
    OutermostSpheres outermost;
    visit_objects(view, with_scenery, [&](const Sphere& one) { outermost.add({one.centre - centre, one.radius}); });
    hull_ = outermost.spheres();
  } else {
    visit_objects(view, with_scenery, [&](const Sphere& one) { hull_.push_back({one.centre - centre, one.radius}); });
  }
  centre_ = widen(centre);
  radius_ = 1e-20;
  for (const Sphere& sphere : hull_) radius_ = max(radius_, length(widen(sphere.centre)) + sphere.radius);
}

double Subject::support(Vec3d direction, bool spinning) const {
  const double whole = length(direction), upward = dot(direction, vertical_),
               sideways = length(cross(direction, vertical_));
  double most = -infinity;
  for (const Sphere& sphere : hull_) {
    const Vec3d p = widen(sphere.centre);
    const double along =
        spinning ? upward * dot(p, vertical_) + sideways * length(cross(p, vertical_)) : dot(p, direction);
    most = max(most, along + whole * sphere.radius);
  }
  return most;
}

double distance_to_surface(const SceneView& scene, Vec3d origin, Vec3d direction) {
  const Ray ray{.origin = narrow(origin), .t_min = nearest_hit, .direction = narrow(direction), .t_max = farthest_hit};
  return Tracer<EveryPrimitive>{{scene}}.nearest(scene, ray, true).t;
}

}  // namespace wfrt
