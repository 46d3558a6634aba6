#include "io/flatten/group_builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/intersect/primitive.h"
#include "io/flatten/solid_builder.h"

namespace wfrt {
namespace {

template <class T>
Range move_to_end(Vector<T>& table, Vector<T>& records) {
  const Range range{static_cast<Index>(table.size()), static_cast<Index>(records.size())};
  if (table.empty()) {
    table.swap(records);
  } else {
    table.insert(table.end(), records.begin(), records.end());
  }
  records = Vector<T>();
  return range;
}

}  // namespace

void GroupBuilder::reserve(std::size_t spheres, std::size_t cylinders, std::size_t triangles) {
  spheres_.reserve(spheres);
  sphere_materials_.reserve(spheres);
  known_spheres_.reserve(spheres);
  cylinders_.reserve(cylinders);
  triangles_.reserve(triangles);
  scene_.geometry.vertices.reserve(scene_.geometry.vertices.size() + 3 * triangles + 1);
}

bool GroupBuilder::hides(Index first_material, Index later_material) const {
  return (scene_.materials[first_material].hidden_from & ~scene_.materials[later_material].hidden_from) == 0;
}

void GroupBuilder::add(const SimpleSphere& sphere) {
  const Sphere record{narrow(sphere.model.centre), static_cast<float>(sphere.model.radius)};
  if (!(record.radius > 0)) return;
  const auto next = static_cast<Index>(spheres_.size());
  const auto same = [&](Index i) {
    return spheres_[i].centre == record.centre && spheres_[i].radius == record.radius &&
           hides(sphere_materials_[i], sphere.material);
  };
  if (known_spheres_.find_or_note(hash_of_words(record), next, same) != next) return;
  spheres_.push_back(record);
  sphere_materials_.push_back(sphere.material);
}

void GroupBuilder::add(const SimpleCylinder& cylinder) {
  const Vec3d span = cylinder.cap - cylinder.base;
  if (!(cylinder.radius > 0) || span == Vec3d{}) return;
  cylinders_.push_back({narrow((cylinder.base + cylinder.cap) * 0.5), static_cast<float>(cylinder.radius),
                        narrow(normalize(span)), static_cast<float>(length(span) / 2), cylinder.material,
                        cylinder.capped ? 1U : 0U});
}

void GroupBuilder::add(const SimpleTriangle& triangle) {
  auto& geometry = scene_.geometry;
  const Vec3f a = narrow(triangle.corners[0]), b = narrow(triangle.corners[1]), c = narrow(triangle.corners[2]);
  if (!has_area(widen(a), widen(b), widen(c))) return;
  const auto next = static_cast<Index>(triangles_.size());
  const bool smooth = triangle.normals != no_index;
  const Index corners = smooth ? append(geometry.corners, Index3{0, 1, 2} + Index3::all(triangle.normals)) : no_index;
  const auto continues = [&](const TriangleRun& run) {
    return run.material == triangle.material &&
           (run.normals == no_index ? !smooth : run.normals + next - run.first == corners);
  };
  if (loose_run_ == no_index || !continues(geometry.triangle_runs[loose_run_])) {
    loose_run_ = append(geometry.triangle_runs, {.material = triangle.material, .first = next, .normals = corners});
    runs_.push_back(loose_run_);
  }
  triangles_.push_back({Index3{0, 1, 2} + Index3::all(static_cast<Index>(geometry.vertices.size())), loose_run_});
  for (const Vec3f& corner : {a, b, c}) geometry.vertices.push_back(corner);
}

void GroupBuilder::add(const MeshModel& mesh, const Affine3d& to_world, Index material,
                       const std::vector<Index>& textures) {
  if (mesh.faces.empty()) return;
  runs_.push_back(write_mesh(scene_.geometry, triangles_, mesh, to_world, material, textures));
  loose_run_ = no_index;
}

std::vector<bool> GroupBuilder::find_hidden_triangles() const {
  const auto& geometry = scene_.geometry;
  const auto corners_of = [&](Index triangle) {
    const Index3 at = triangles_[triangle].vertices;
    return std::array{geometry.vertices[at.x], geometry.vertices[at.y], geometry.vertices[at.z]};
  };
  const auto material_at = [&](Index triangle) { return geometry.triangle_runs[triangles_[triangle].run].material; };

  // Few triangles have a twin. One bit a hash rules most out, at a fraction of the cost of an index.
  constexpr std::size_t bits_a_triangle = 8;
  const std::size_t bits = std::bit_ceil(bits_a_triangle * triangles_.size());
  std::vector<std::uint32_t> hashes(triangles_.size());
  std::vector<bool> met(bits), met_again(bits);
  for (Index i = 0; i < triangles_.size(); ++i) {
    for (const Vec3f& corner : corners_of(i)) hashes[i] += hash_of_words(corner + Vec3f{});  // -0 becomes 0
    const std::size_t bit = hashes[i] & (bits - 1);
    (met[bit] ? met_again : met)[bit] = true;
  }

  std::vector<bool> hidden(triangles_.size());
  RecordIndex known;
  for (Index i = 0; i < triangles_.size(); ++i) {
    if (!met_again[hashes[i] & (bits - 1)]) continue;
    const auto hides_it = [&](Index earlier) {
      const auto own = corners_of(i), other = corners_of(earlier);
      return std::is_permutation(own.begin(), own.end(), other.begin()) && hides(material_at(earlier), material_at(i));
    };
    hidden[i] = known.find_or_note(hashes[i], i, hides_it) != i;
  }
  return hidden;
}

void GroupBuilder::drop_triangles(const std::vector<bool>& dropped) {
  auto& geometry = scene_.geometry;
  Index at = 0, kept = 0;
  for (const Index number : runs_) {
    TriangleRun& run = geometry.triangle_runs[number];
    const Index old_first = std::exchange(run.first, kept);
    for (; at < triangles_.size() && triangles_[at].run == number; ++at) {
      if (dropped[at]) continue;
      for (const Index start : {run.normals, run.uvs, run.textures}) {
        if (start != no_index) geometry.corners[start + kept - run.first] = geometry.corners[start + at - old_first];
      }
      triangles_[kept++] = triangles_[at];
    }
  }
  triangles_.resize(kept);
}

Group GroupBuilder::commit() {
  auto& geometry = scene_.geometry;
  // Within one mesh POV-Ray shows coincident faces as speckle, so a lone mesh needs no search.
  if (runs_.size() > 1 || loose_run_ != no_index) {
    const std::vector<bool> hidden = find_hidden_triangles();
    if (std::find(hidden.begin(), hidden.end(), true) != hidden.end()) drop_triangles(hidden);
  }
  Group group{.triangles = move_to_end(geometry.triangles, triangles_),
              .spheres = move_to_end(geometry.spheres, spheres_),
              .cylinders = move_to_end(geometry.cylinders, cylinders_),
              .solids = move_to_end(geometry.solids, solids_)};
  move_to_end(geometry.sphere_materials, sphere_materials_);
  for (const Index run : runs_) geometry.triangle_runs[run].first += group.triangles.first;
  for (Index i = group.solids.first; i < group.solids.end(); ++i) {
    if (geometry.solids[i].node != no_index) geometry.csg_nodes[geometry.solids[i].node].solid = i;
  }

  const SceneView view = scene_.view();
  const auto include = [&](PrimitiveKind kind, Range range) {
    for (Index i = range.first; i < range.end(); ++i) group.bounds.add(primitive_bounds(view, primitive_id(kind, i)));
  };
  include(PrimitiveKind::triangle, group.triangles);
  include(PrimitiveKind::sphere, group.spheres);
  include(PrimitiveKind::cylinder, group.cylinders);
  include(PrimitiveKind::solid, group.solids);
  return group;
}

}  // namespace wfrt
