#include "io/mesh/mesh_assembler.h"

#include <algorithm>

#include "io/mesh/colour_range.h"
#include "io/model/texture_parts.h"

namespace wfrt {
namespace {

// Cutting a concave face into triangles takes time by the square of its corners.
constexpr std::size_t most_concave_corners = 30000;

bool is_finite_triple(Vec3f v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

// Positive where the path a, b, c turns counter-clockwise about the normal.
double turn_about(Vec3d normal, Vec3d a, Vec3d b, Vec3d c) { return dot(cross(b - a, c - b), normal); }

// The list stays empty until some face has the attribute.
void set_face_attribute(std::vector<Index3>& list, std::size_t face, Index3 corners) {
  if (corners.x == no_index) return;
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

void MeshAssembler::add_point(Vec3d position, const std::optional<Vec3d>& colour) {
  const Rgb rgb = narrow(colour.value_or(Vec3d{}));
  if (!is_finite_triple(narrow(position)) || !is_finite_triple(rgb))
    return messages_.warn("a point that is not finite is skipped");
  points_.positions.push_back(position);
  points_.colours.push_back(rgb);
  coloured_points_.push_back(colour.has_value());
}

Index MeshAssembler::add_vertex(Vec3d position) {
  usable_.push_back(is_finite_triple(narrow(position)));
  positions_.push_back(usable_.back() ? position : Vec3d{});
  return positions_.size() - 1;
}

Index MeshAssembler::add_normal(Vec3d normal) {
  if (is_finite_triple(narrow(normal)) && narrow(normal) != Vec3f{}) {
    model_.normals.push_back(narrow(normalize(normal)));
    return model_.normals.size() - 1;
  }
  messages_.warn("a normal that is zero or not finite is ignored");
  return no_index;
}

Index MeshAssembler::add_uv(Vec2d uv) {
  if (const Vec3f point = narrow(Vec3d{uv.x, uv.y, 0}); is_finite_triple(point)) {
    model_.uvs.push_back({point.x, point.y});
    return model_.uvs.size() - 1;
  }
  messages_.warn("uv that are not finite are ignored");
  return no_index;
}

Index MeshAssembler::add_colour(Vec3d colour) {
  if (!wants_colours()) return no_index;
  if (const Rgb rgb = narrow(colour); is_finite_triple(rgb)) {
    const auto [entry, is_new] = colours_.try_emplace({rgb.x, rgb.y, rgb.z});
    if (is_new) entry->second = add_texture(nullptr);
    return entry->second;
  }
  messages_.warn("a colour that is not finite is ignored");
  return no_index;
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

void MeshAssembler::drop_partial_attributes() {
  constexpr std::pair<Index FaceCorner::*, std::string_view> attributes[] = {
      {&FaceCorner::normal, "a face with normals at only some corners is flat"},
      {&FaceCorner::uv, "a face with uv at only some corners gets spherical mapping"},
      {&FaceCorner::texture, "a face with colours at only some corners is plain"}};
  for (const auto& [attribute, warning] : attributes) {
    std::size_t given = 0;
    for (const FaceCorner& corner : outline_) given += corner.*attribute != no_index ? 1 : 0;
    if (given == 0 || given == outline_.size()) continue;
    messages_.warn(warning);
    for (FaceCorner& corner : outline_) corner.*attribute = no_index;
  }
}

// Of the triangle from the outline's first corner to the edge that ends at `last`.
Vec3d MeshAssembler::fan_normal(std::size_t last) const {
  const Vec3d first = position(outline_[0]);
  return cross(position(outline_[last - 1]) - first, position(outline_[last]) - first);
}

bool MeshAssembler::fan_folds(Vec3d normal) const {
  // Corners in one line give slivers, which rounding turns either way.
  const double sliver = 1e-7 * dot(normal, normal);
  for (std::size_t i = 2; i < outline_.size(); ++i) {
    if (dot(fan_normal(i), normal) < -sliver) return true;
  }
  return false;
}

void MeshAssembler::add_face(std::span<const FaceCorner> corners, bool has_images) {
  if (corners.size() < 3) return messages_.warn("a face with fewer than 3 corners is skipped");
  outline_.assign(corners.begin(), corners.end());
  drop_partial_attributes();
  if (has_images && outline_[0].uv == no_index) {
    messages_.warn("a face with an image but no uv gets spherical mapping");
    needs_uv_ = true;
  }
  if (outline_.size() > 3) {
    Vec3d normal;
    for (std::size_t i = 2; i < outline_.size(); ++i) normal += fan_normal(i);
    if (fan_folds(normal)) clip_ears(normal);
  }
  for (std::size_t i = 2; i < outline_.size(); ++i) add_triangle(outline_[0], outline_[i - 1], outline_[i]);
}

// Cuts off convex corners that hold no reflex one, until three are left or, in an outline that crosses itself, none
// can be cut. A cut changes only its two neighbours, so the walk steps back by one and never has to start again.
void MeshAssembler::clip_ears(Vec3d normal) {
  const std::size_t size = outline_.size();
  if (size > most_concave_corners)
    messages_.fail("a concave face can have at most " + std::to_string(most_concave_corners) + " corners");
  std::vector<std::size_t> before(size), after(size), reflex;
  for (std::size_t i = 0; i < size; ++i) {
    after[i] = (i + 1) % size;
    before[after[i]] = i;
  }
  const auto point = [&](std::size_t i) { return position(outline_[i]); };
  const auto turn_at = [&](std::size_t i) { return turn_about(normal, point(before[i]), point(i), point(after[i])); };
  for (std::size_t i = 0; i < size; ++i) {
    if (turn_at(i) <= 0) reflex.push_back(i);
  }

  std::size_t at = 0, left = size;
  for (std::size_t misses = 0; left > 3 && misses < left;) {
    const Vec3d a = point(before[at]), b = point(at), c = point(after[at]);
    const auto is_in_ear = [&](std::size_t corner) {
      const Vec3d p = point(corner);
      return turn_about(normal, c, a, p) >= 0 && turn_about(normal, a, b, p) >= 0 && turn_about(normal, b, c, p) >= 0 &&
             p != a && p != b && p != c && after[before[corner]] == corner;
    };
    const bool is_spike = a == b || b == c || a == c;
    if (!is_spike && (turn_at(at) <= 0 || std::any_of(reflex.begin(), reflex.end(), is_in_ear))) {
      ++misses;
      at = after[at];
      continue;
    }
    add_triangle(outline_[before[at]], outline_[at], outline_[after[at]]);
    after[before[at]] = after[at];
    before[after[at]] = before[at];
    at = before[at];
    --left;
    misses = 0;
  }
  std::vector<FaceCorner> rest;
  for (; rest.size() < left; at = after[at]) rest.push_back(outline_[at]);
  outline_ = std::move(rest);
  if (fan_folds(normal)) messages_.warn("a face whose outline crosses itself may be filled wrongly");
}

// Gives their origin.
Vec3d MeshAssembler::place_vertices() {
  Bounds3d box;
  for (const Index3& face : model_.faces) {
    for (const Index vertex : {face.x, face.y, face.z}) box.add(positions_[vertex]);
  }
  const Vec3d origin = mesh_origin(box);
  model_.vertices.reserve(positions_.size());
  for (const Vec3d& position : positions_) model_.vertices.push_back(narrow(position - origin));
  return origin;
}

void MeshAssembler::make_colours() {
  ColourRange range;
  for (const auto& [colour, texture] : colours_) range.add({colour[0], colour[1], colour[2]});
  for (const Rgb& colour : points_.colours) range.add(colour);
  if (range.is_bytes()) messages_.warn("the colours are taken to run from 0 to 255, not to 1");
  const float full = range.is_bytes() ? 255 : 1;
  for (const auto& [colour, texture] : colours_)
    model_.textures[texture] = with_pigment(base_, {.colour = {Rgb{colour[0], colour[1], colour[2]} / full}});
  for (std::size_t i = 0; i < points_.colours.size(); ++i)
    points_.colours[i] = coloured_points_[i] ? points_.colours[i] / full : base_->top.pigment.colour.colour;
}

LocatedMesh MeshAssembler::finish() {
  const Vec3d origin = place_vertices();
  make_colours();
  if (needs_uv_) model_.face_uvs.resize(model_.faces.size(), no_corners);
  for (auto* list : {&model_.face_normals, &model_.face_uvs, &model_.face_textures}) {
    if (!list->empty()) list->resize(model_.faces.size(), no_corners);
  }
  if (!model_.face_uvs.empty()) map_remaining_faces(model_);
  return {std::move(model_), origin, std::move(points_)};
}

}  // namespace wfrt
