#pragma once

#include <array>

#include "io/gltf/gltf_file.h"

namespace wfrt {

// An array of scalars or vectors in a glTF file's buffers, dense or sparse. It is checked against them once, and copies
// nothing.
class GltfAccessor {
 public:
  // Its elements must have from `least` to `most` components.
  GltfAccessor(const GltfFile& file, int index, int least, int most);

  std::size_t size() const { return size_; }
  // Finite. Components that the element lacks are 1.
  std::array<double, 4> operator[](std::size_t i) const;
  Vec3d triple(std::size_t i) const;

 private:
  struct Elements {
    const std::uint8_t* bytes = nullptr;
    std::size_t stride = 0;
    int type = 0;

    double component(std::size_t element, int component, bool normalized) const;
  };

  Elements elements_in(int view, std::size_t offset, std::size_t count, int type, int components) const;

  const GltfFile& file_;
  int index_, components_;
  std::size_t size_, sparse_size_ = 0;
  bool normalized_;
  Elements dense_, sparse_places_, sparse_values_;  // without dense ones, the others are zero
};

}  // namespace wfrt
