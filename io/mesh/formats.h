// The readers behind read_mesh. PLY and STL are not left to assimp, which in version 5.2 hangs on a cut header, takes a
// cut body for whole, and misreads a binary PLY whose first byte is a line feed.
#pragma once

#include "io/base/files.h"
#include "io/mesh/mesh_assembler.h"
#include "io/mesh/mesh_text.h"

namespace wfrt {

void read_m(MeshText& text, MeshAssembler& mesh);
// Materials and their images are sought from `folder`.
void read_obj(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context);
void read_ply(MeshText& text, const std::filesystem::path& folder, MeshAssembler& mesh, ReadContext& context);
bool is_binary_stl(std::string_view bytes);
void read_binary_stl(MeshText& file, MeshAssembler& mesh);
void read_text_stl(MeshText& text, MeshAssembler& mesh);

}  // namespace wfrt
