#include "io/shapes/blob.h"

#include <algorithm>

#include "core/shapes/blob.h"
#include "io/model/part_tree.h"

namespace wfrt {

ShapeModel make_blob(const Vector<BlobPart>& parts, double threshold) {
  if (parts.empty()) throw BadShape("a blob needs at least one component");
  // The field only touches zero, so the surface at that threshold is the limit of those above it.
  if (threshold == 0) threshold = 1e-10;
  auto shape = std::make_shared<PackedShape>(ShapeKind::blob, sizeof(BlobShape));
  const std::size_t array_start = shape->words.size() * sizeof(ShapeWord);
  Vector<BlobComponent> components;
  Vector<Bounds3d> boxes;
  double thinnest = infinity;
  for (const BlobPart& part : parts) {
    const double radius = std::abs(part.radius);
    if (radius == 0 || part.strength == 0) continue;
    const Affine3d frame = part.from == part.to ? translation(part.from) : frame_along(part.to - part.from, part.from);
    const Affine3d to_blob = scaling(Vec3d::all(radius)).then(frame).then(part.transform);
    if (!std::isnormal(to_blob.determinant())) throw BadShape("a component of this blob is scaled to nothing");
    if (part.texture) {
      const std::size_t offset = components.size() * sizeof(BlobComponent) + offsetof(BlobComponent, texture);
      shape->textures.push_back({array_start + offset, part.texture});
    }
    components.push_back({to_blob.inverse(), length(part.to - part.from) / radius, part.strength, no_index});

    Bounds3d box = ShapeModel{SphereModel{part.from, radius}}.surface_bounds(part.transform);
    thinnest = min(thinnest, min_component(box.size()));
    box.add(ShapeModel{SphereModel{part.to, radius}}.surface_bounds(part.transform));
    boxes.push_back(box);
    if ((part.strength > 0) == (threshold > 0)) shape->bounds.add(box);
  }
  shape->unseen_until_moved =
      threshold < 0 && std::none_of(parts.begin(), parts.end(), [](const BlobPart& part) { return part.strength > 0; });
  if (threshold > 0) shape->inside_bounds = shape->bounds;
  shape->set_record(BlobShape{.components = shape->add_array(components),
                              .tree = shape->add_array(build_part_tree(boxes)),
                              .threshold = threshold,
                              .grain = thinnest * 1e-7,
                              .textured = !shape->textures.empty()});
  return {shape};
}

}  // namespace wfrt
