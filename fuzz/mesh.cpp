#include "fuzz.h"
#include "io/mesh/formats.h"

// Each input goes to all the mesh readers that are not a library's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto read_with = [&](const auto& reader) {
    return wfrt::fuzz(data, size, [&](const std::string& bytes) {
      wfrt::MeshText text(bytes, {"mesh"});
      wfrt::MeshAssembler mesh(wfrt::plain_texture({}, {}));
      reader(text, mesh);
      mesh.finish();
    });
  };
  read_with(wfrt::read_m);
  read_with(wfrt::read_stl);
  return read_with([](wfrt::MeshText& text, wfrt::MeshAssembler& mesh) {
    wfrt::ReadContext context;
    wfrt::read_ply(text, ".", mesh, context);
  });
}
