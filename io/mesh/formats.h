// The readers behind read_mesh. PLY and STL are not left to assimp, which in version 5.2 hangs on a cut header, takes a
// cut body for whole, and misreads a binary PLY whose first byte is a line feed.
#pragma once

#include <unordered_map>

#include "io/files.h"
#include "io/mesh/mesh_assembler.h"
#include "io/mesh/mesh_text.h"

namespace wfrt {

void read_m(MeshText& text, MeshAssembler& mesh);
// Materials and their images are sought from `folder`.
void read_obj(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context);
void read_ply(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context);
void read_stl(MeshText& text, MeshAssembler& mesh);
// `where` is the line that names the library.
void read_mtl(const std::filesystem::path& path, const Place& where,
              std::unordered_map<std::string, TextureModel>& materials, ReadContext& context);

}  // namespace wfrt
