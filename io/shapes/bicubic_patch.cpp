#include "io/shapes/bicubic_patch.h"

#include <unordered_map>

#include "io/model/shape.h"

namespace wfrt {
namespace {

constexpr int most_patch_steps = 19;
constexpr std::size_t most_patch_pieces = 1 << 20;

using BezierWeights = std::array<double, 4>;

// The blossom of a cubic Bezier curve: with equal arguments it gives a point, and with mixed ones the control points
// of the piece between them.
BezierWeights blossom(double a, double b, double c) {
  const double p = 1 - a, q = 1 - b, r = 1 - c;
  return {p * q * r, a * q * r + p * b * r + p * q * c, a * b * r + a * q * c + p * b * c, a * b * c};
}

class PatchTessellator {
 public:
  explicit PatchTessellator(const BicubicPatch& patch) : patch_(patch) {}

  void add_piece(Vec2d low, Vec2d high, int depth) {
    const bool halve_u = depth < patch_.u_steps, halve_v = depth < patch_.v_steps;
    if (depth > most_patch_steps || mesh.faces.size() >= 2 * most_patch_pieces) {
      throw BadShape("a bicubic_patch can be halved at most 19 times each way, into 2^20 pieces");
    }
    if (!(halve_u || halve_v) || (patch_.flatness > 0 && bulge(low, high) < patch_.flatness)) {
      const Index a = vertex(low), b = vertex({low.x, high.y}), c = vertex(high), d = vertex({high.x, low.y});
      mesh.faces.insert(mesh.faces.end(), {{a, c, b}, {a, d, c}});
      return;
    }
    const Vec2d size{(high.x - low.x) / (halve_u ? 2 : 1), (high.y - low.y) / (halve_v ? 2 : 1)};
    for (int i = 0; i <= static_cast<int>(halve_u); ++i) {
      for (int j = 0; j <= static_cast<int>(halve_v); ++j) {
        const Vec2d corner = low + Vec2d{size.x * i, size.y * j};
        add_piece(corner, corner + size, depth + 1);
      }
    }
  }

  MeshModel mesh;

 private:
  Vec3d weighed(const BezierWeights& u, const BezierWeights& v) const {
    Vec3d sum;
    for (int i = 0; i < 16; ++i) sum += patch_.points[i] * (u[i / 4] * v[i % 4]);
    return sum;
  }

  // How far the piece's control points are from the plane through three of its corners.
  double bulge(Vec2d low, Vec2d high) const {
    std::array<Vec3d, 16> points;
    const auto control = [](double from, double to, int i) {
      return blossom(i > 0 ? to : from, i > 1 ? to : from, i > 2 ? to : from);
    };
    for (int i = 0; i < 16; ++i) points[i] = weighed(control(low.x, high.x, i / 4), control(low.y, high.y, i % 4));
    Vec3d normal = cross(points[3] - points[0], points[15] - points[0]);
    if (length(normal) < 1e-12) normal = cross(points[15] - points[0], points[12] - points[0]);
    if (length(normal) < 1e-12) return infinity;
    double most = 0;
    for (const Vec3d point : points) most = max(most, std::abs(dot(point - points[0], normal)));
    return most / length(normal);
  }

  Vec3d normal_at(Vec2d p) const {
    // Along an edge that is drawn together into a point, only the surface beside it has a normal.
    p = mix(p, Vec2d{0.5, 0.5}, 1e-5);
    const BezierWeights u = blossom(p.x, p.x, p.x), v = blossom(p.y, p.y, p.y);
    return normalize(cross(weighed(blossom(p.x, p.x, 1), v) - weighed(blossom(p.x, p.x, 0), v),
                           weighed(u, blossom(p.y, p.y, 1)) - weighed(u, blossom(p.y, p.y, 0))));
  }

  Index vertex(Vec2d p) {
    constexpr double beyond_finest = 2 << most_patch_steps;
    const auto [entry, fresh] = vertices_.try_emplace(p.x * beyond_finest + p.y, static_cast<Index>(vertices_.size()));
    if (fresh) {
      const auto& corners = patch_.uv_corners;
      const Vec2d uv = mix(mix(corners[0], corners[1], p.y), mix(corners[3], corners[2], p.y), p.x);
      mesh.vertices.push_back(narrow(weighed(blossom(p.x, p.x, p.x), blossom(p.y, p.y, p.y))));
      mesh.normals.push_back(narrow(normal_at(p)));
      mesh.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
    }
    return entry->second;
  }

  const BicubicPatch& patch_;
  std::unordered_map<double, Index> vertices_;
};

}  // namespace

MeshModel tessellate(const BicubicPatch& patch) {
  for (const Vec3d point : patch.points) {
    if (max_component(abs(point)) > 1e30) throw BadShape("a point of this bicubic_patch is too far away");
  }
  PatchTessellator tessellator(patch);
  tessellator.add_piece({0, 0}, {1, 1}, 0);
  MeshModel& mesh = tessellator.mesh;
  mesh.face_normals = mesh.face_uvs = mesh.faces;
  return std::move(mesh);
}

}  // namespace wfrt
