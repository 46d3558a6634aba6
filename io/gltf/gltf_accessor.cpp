#include "io/gltf/gltf_accessor.h"

#include <cstring>

namespace wfrt {
namespace {

template <class T>
double gltf_number(const std::uint8_t* bytes, int component, bool normalized) {
  T value;
  std::memcpy(&value, bytes + component * sizeof value, sizeof value);
  if (!normalized || std::is_floating_point_v<T>) return value;
  return max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

}  // namespace

GltfAccessor::GltfAccessor(const GltfFile& file, int index, int least, int most) : file_(file), index_(index) {
  const tinygltf::Accessor& accessor = file.item(file.model().accessors, index, "accessor");
  components_ = tinygltf::GetNumComponentsInType(accessor.type);
  size_ = accessor.count;
  normalized_ = accessor.normalized;
  if (components_ < least || components_ > most) file.fail(fmt::format("accessor {} has the wrong type", index));
  if (accessor.bufferView >= 0)
    dense_ = elements_in(accessor.bufferView, accessor.byteOffset, size_, accessor.componentType, components_);
  if (size_ > file.buffer_bytes())
    file.fail(fmt::format("accessor {} has more elements than the buffers have bytes", index));
  if (!accessor.sparse.isSparse) return;
  const auto& [count, is_sparse, places, values] = accessor.sparse;
  sparse_size_ = count;
  sparse_places_ = elements_in(places.bufferView, places.byteOffset, count, places.componentType, 1);
  sparse_values_ = elements_in(values.bufferView, values.byteOffset, count, accessor.componentType, components_);
}

GltfAccessor::Elements GltfAccessor::elements_in(int view, std::size_t offset, std::size_t count, int type,
                                                 int components) const {
  if (type < TINYGLTF_COMPONENT_TYPE_BYTE || type > TINYGLTF_COMPONENT_TYPE_FLOAT ||
      type == TINYGLTF_COMPONENT_TYPE_INT)
    file_.fail(fmt::format("accessor {} has the unknown component type {}", index_, type));
  const std::span<const std::uint8_t> bytes = file_.buffer_view(view);
  const std::size_t size = std::size_t{1} * tinygltf::GetComponentSizeInBytes(type) * components;
  const std::size_t stride = max(file_.model().bufferViews[view].byteStride, size);
  if (offset > bytes.size() || size > bytes.size() - offset || count > (bytes.size() - offset - size) / stride + 1)
    file_.fail(fmt::format("the {} elements of accessor {} reach past the {} bytes of buffer view {}", count, index_,
                           bytes.size(), view));
  return {bytes.data() + offset, stride, type};
}

double GltfAccessor::Elements::component(std::size_t element, int component, bool normalized) const {
  const std::uint8_t* const at = bytes + element * stride;
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return gltf_number<std::int8_t>(at, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return gltf_number<std::uint8_t>(at, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return gltf_number<std::int16_t>(at, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return gltf_number<std::uint16_t>(at, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return gltf_number<std::uint32_t>(at, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return gltf_number<float>(at, component, normalized);
    default: return 0;
  }
}

std::array<double, 4> GltfAccessor::operator[](std::size_t i) const {
  // The places of sparse values rise.
  const auto place = [this](std::size_t entry) { return sparse_places_.component(entry, 0, false); };
  std::size_t entry = 0;
  for (std::size_t end = sparse_size_; entry < end;) {
    const std::size_t middle = (entry + end) / 2;
    place(middle) < static_cast<double>(i) ? entry = middle + 1 : end = middle;
  }
  const bool sparse = entry < sparse_size_ && place(entry) == static_cast<double>(i);

  std::array<double, 4> element{1, 1, 1, 1};
  for (int c = 0; c < components_; ++c) {
    element[c] = sparse ? sparse_values_.component(entry, c, normalized_) : dense_.component(i, c, normalized_);
    if (!std::isfinite(element[c])) file_.fail(fmt::format("element {} of accessor {} is not finite", i, index_));
  }
  return element;
}

Vec3d GltfAccessor::triple(std::size_t i) const {
  const std::array<double, 4> element = (*this)[i];
  return {element[0], element[1], element[2]};
}

}  // namespace wfrt
