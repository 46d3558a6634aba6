#include "io/flatten/shape_builder.h"

#include "core/shapes/box.h"
#include "core/shapes/cone.h"
#include "core/shapes/plane.h"
#include "core/shapes/sphere.h"

namespace wfrt {

template <class Record>
Index ShapeBuilder::add_record(const Record& record) {
  const std::size_t first = tables_.words.size();
  tables_.words.resize(first + PackedShape::words_for(sizeof record));
  std::memcpy(&tables_.words[first], &record, sizeof record);
  return static_cast<Index>(first);
}

Index ShapeBuilder::add_packed(const PackedShapePtr& shape) {
  if (const auto found = stored_.find(shape); found != stored_.end()) return found->second;
  const std::size_t first = tables_.words.size();
  tables_.words.insert(tables_.words.end(), shape->words.begin(), shape->words.end());
  // Adding a model may add other shapes, and so move the words.
  const auto link = [&](std::size_t offset, Index index) {
    std::memcpy(reinterpret_cast<std::byte*>(&tables_.words[first]) + offset, &index, sizeof index);
  };
  for (const auto& function : shape->functions) link(function.offset, add_function_(function.model));
  for (const auto& texture : shape->textures) link(texture.offset, add_texture_(texture.model));
  return stored_[shape] = static_cast<Index>(first);
}

std::size_t ShapeBuilder::bytes_in_use() const {
  std::size_t words = 0;
  for (const auto& entry : stored_) words += entry.first.use_count() > 1 ? entry.first->words.size() : 0;
  return words * sizeof(ShapeWord);
}

Shape ShapeBuilder::add(const ShapeModel& model) {
  Shape shape{model.kind(), model.flags};
  if (const auto* sphere = std::get_if<SphereModel>(&model.form)) {
    shape.data = add_record(SphereShape{.radius = sphere->radius});
  } else if (const auto* plane = std::get_if<PlaneModel>(&model.form)) {
    shape.data = add_record(PlaneShape{.normal = plane->normal, .distance = plane->distance});
  } else if (const auto* box = std::get_if<BoxModel>(&model.form)) {
    shape.data = add_record(BoxShape{.box = {box->low, box->high}});
  } else if (const auto* cone = std::get_if<ConeModel>(&model.form)) {
    shape.data = add_record(ConeShape{.radius = cone->base_radius, .flare = cone->cap_radius - cone->base_radius});
  } else {
    shape.data = add_packed(std::get<PackedShapePtr>(model.form));
  }
  return shape;
}

}  // namespace wfrt
