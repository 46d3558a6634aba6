#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "io/model/shape.h"

namespace wfrt {

// Adds shapes to one scene's tables. A packed shape is stored once, however often it is added.
class ShapeBuilder {
 public:
  using AddFunction = std::function<Index(const std::shared_ptr<const Function>&)>;
  using AddTexture = std::function<Index(const std::shared_ptr<const TextureNode>&)>;

  ShapeBuilder(ShapeTables<Vector>& tables, AddFunction add_function, AddTexture add_texture)
      : tables_(tables), add_function_(std::move(add_function)), add_texture_(std::move(add_texture)) {}

  Shape add(const ShapeModel& model);
  // Of the packed shapes that are still held elsewhere.
  std::size_t bytes_in_use() const;

 private:
  Index add_packed(const PackedShapePtr& shape);
  template <class Record>
  Index add_record(const Record& record);

  ShapeTables<Vector>& tables_;
  AddFunction add_function_;
  AddTexture add_texture_;
  std::unordered_map<PackedShapePtr, Index> stored_;
};

}  // namespace wfrt
