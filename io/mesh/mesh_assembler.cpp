#include "io/mesh/mesh_assembler.h"

#include <algorithm>

namespace wfrt {
namespace {

bool is_finite_triple(Vec3f v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

// Positive where the path a, b, c turns counter-clockwise about the normal.
double turn_about(Vec3d normal, Vec3d a, Vec3d b, Vec3d c) { return dot(cross(b - a, c - b), normal); }

// The list stays empty until some face has the attribute.
void set_face_attribute(std::vector<Index3>& list, std::size_t face, Index3 corners) {
  if (largest(corners) == no_index) return;
  list.resize(face, no_corners);
  list.push_back(corners);
}

void map_remaining_faces(MeshModel& mesh) {
  const Vec3f centre = narrow(mesh_centre(mesh));
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    if (mesh.face_uvs[face] != no_corners) continue;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3f d = normalize(mesh.vertices[mesh.faces[face][corner]] - centre);
      Vec2f uv{0.5F + std::atan2(d.x, d.z) / (2 * pi_f), 0.5F + std::asin(clamp(d.y, -1.0F, 1.0F)) / pi_f};
      if (corner > 0) uv.x += std::round(mesh.uvs.back().x - uv.x);  // a face on the seam goes the short way round
      mesh.face_uvs[face].at(corner) = mesh.uvs.size();
      mesh.uvs.push_back(uv);
    }
  }
}

}  // namespace

Index MeshAssembler::add_vertex(Vec3f position) {
  usable_.push_back(is_finite_triple(position));
  model_.vertices.push_back(usable_.back() ? position : Vec3f{});
  return model_.vertices.size() - 1;
}

Index MeshAssembler::add_normal(Vec3f normal) {
  if (!is_finite_triple(normal) || normal == Vec3f{}) return no_index;
  model_.normals.push_back(narrow(normalize(widen(normal))));
  return model_.normals.size() - 1;
}

Index MeshAssembler::add_uv(Vec2f uv) {
  if (!is_finite_triple({uv.x, uv.y, 0})) return no_index;
  model_.uvs.push_back(uv);
  return model_.uvs.size() - 1;
}

Index MeshAssembler::add_colour(Rgb colour) {
  if (!wants_colours() || !is_finite_triple(colour)) return no_index;
  const auto [entry, is_new] = colours_.try_emplace({colour.x, colour.y, colour.z});
  if (is_new) entry->second = add_texture(with_pigment(base_, {.colour = {colour}}));
  return entry->second;
}

Index MeshAssembler::add_texture(TextureModel texture) {
  model_.textures.push_back(std::move(texture));
  return model_.textures.size() - 1;
}

void MeshAssembler::add_triangle(const FaceCorner& a, const FaceCorner& b, const FaceCorner& c) {
  const std::size_t face = model_.faces.size();
  model_.faces.push_back({a.vertex, b.vertex, c.vertex});
  set_face_attribute(model_.face_normals, face, {a.normal, b.normal, c.normal});
  set_face_attribute(model_.face_uvs, face, {a.uv, b.uv, c.uv});
  set_face_attribute(model_.face_textures, face, {a.texture, b.texture, c.texture});
}

void MeshAssembler::add_face(std::span<const FaceCorner> corners) {
  if (corners.size() == 3) return add_triangle(corners[0], corners[1], corners[2]);
  std::vector<FaceCorner> left(corners.begin(), corners.end());
  for (const auto attribute : {&FaceCorner::normal, &FaceCorner::uv, &FaceCorner::texture}) {
    if (std::none_of(left.begin(), left.end(), [&](const auto& corner) { return corner.*attribute == no_index; }))
      continue;
    for (FaceCorner& corner : left) corner.*attribute = no_index;
  }

  const auto fan_normal = [&](std::size_t i) {
    return cross(position(left[i - 1]) - position(left[0]), position(left[i]) - position(left[0]));
  };
  Vec3d normal;
  for (std::size_t i = 2; i < left.size(); ++i) normal += fan_normal(i);
  bool folds = false;
  for (std::size_t i = 2; i < left.size(); ++i) folds = folds || dot(fan_normal(i), normal) < 0;
  if (folds) clip_ears(left, normal);
  for (std::size_t i = 2; i < left.size(); ++i) add_triangle(left[0], left[i - 1], left[i]);
}

// Cuts off convex corners that hold no other corner, until three are left or, in an outline that crosses itself, none
// can be cut.
void MeshAssembler::clip_ears(std::vector<FaceCorner>& corners, Vec3d normal) {
  for (std::size_t at = 0, misses = 0; corners.size() > 3 && misses < corners.size(); at = (at + 1) % corners.size()) {
    const FaceCorner before = corners[(at + corners.size() - 1) % corners.size()],
                     after = corners[(at + 1) % corners.size()];
    const Vec3d a = position(before), b = position(corners[at]), c = position(after);
    const auto is_in_ear = [&](const FaceCorner& corner) {
      const Vec3d p = position(corner);
      return turn_about(normal, c, a, p) >= 0 && turn_about(normal, a, b, p) >= 0 && turn_about(normal, b, c, p) >= 0 &&
             p != a && p != b && p != c;
    };
    if (turn_about(normal, a, b, c) < 0 || std::any_of(corners.begin(), corners.end(), is_in_ear)) {
      ++misses;
      continue;
    }
    add_triangle(before, corners[at], after);
    corners.erase(corners.begin() + at);
    misses = 0;
  }
}

MeshModel MeshAssembler::finish() {
  for (auto* list : {&model_.face_normals, &model_.face_uvs, &model_.face_textures}) {
    if (!list->empty()) list->resize(model_.faces.size(), no_corners);
  }
  if (!model_.face_uvs.empty()) map_remaining_faces(model_);
  return std::move(model_);
}

}  // namespace wfrt
