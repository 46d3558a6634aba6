#include "fuzz.h"
#include "io/mesh/formats.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& bytes) {
    wfrt::MeshText text(bytes, {"mesh.m"});
    wfrt::MeshAssembler mesh(wfrt::plain_texture({}, {}));
    wfrt::read_m(text, mesh);
    mesh.finish();
  });
}
