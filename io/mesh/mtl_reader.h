// The materials of OBJ files.
#pragma once

#include <unordered_map>

#include "io/base/read_context.h"
#include "io/mesh/mesh_text.h"
#include "io/model/texture.h"

namespace wfrt {

struct ObjMaterial {
  TextureModel texture;
  bool has_colour = false;  // of its own, from Kd or map_Kd
  bool has_images = false;
};

// An MTL file. A material is read when it is first used, so one that no face uses causes no message.
class MaterialLibrary {
 public:
  // `where` is the line that names the file.
  MaterialLibrary(const std::filesystem::path& path, const SourceLocation& where, ReadContext& context);

  // Null if it has none of this name.
  const ObjMaterial* find(const std::string& name);

 private:
  struct Entry {
    std::size_t offset;  // in the text
    std::optional<ObjMaterial> material;
  };

  MeshText text_;
  std::filesystem::path folder_;
  ReadContext& context_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace wfrt
