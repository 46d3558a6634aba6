#include <fstream>

#include "io/image/picture_writer.h"
#include "io/mesh/mesh_file.h"
#include "tests/fuzz/fuzz.h"

namespace {

// What the input can name, with a hole for map_d.
const std::string& small_png() {
  static const std::string bytes = [] {
    const wfrt::ScratchFolder folder;
    const auto writer = wfrt::open_picture({.path = folder / "a.png", .width = 2, .height = 1, .alpha = true});
    const wfrt::Pixel clear{.alpha = 0};
    writer->put({0, 0, 1, 1}, &clear);
    writer->commit();
    return folder.read("a.png");
  }();
  return bytes;
}

// Each reader refuses the other formats at once, so trying them all would waste most of the time.
const char* name_for(const std::string& bytes) {
  if (bytes.starts_with("ply")) return "a.ply";
  if (bytes.starts_with("solid") || bytes.find('\0') != std::string::npos) return "a.stl";
  if (bytes.starts_with("Vertex")) return "a.m";
  return bytes.starts_with("newmtl") ? "a.mtl" : "a.obj";
}

}  // namespace

// The input is read up to the finished scene. It takes the place of one of these files, or lies beside them.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& bytes) {
    const std::string name = name_for(bytes);
    std::ofstream("a.png", std::ios::binary) << small_png();
    std::ofstream("a.mtl") << "newmtl m\nmap_Kd a.png\nnewmtl n\nd 0.5\n";
    std::ofstream("a.obj") << "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    std::ofstream(name, std::ios::binary) << bytes;
    wfrt::ReadContext context;
    context.diagnostics.lenient = bytes.size() % 2 == 0;
    wfrt::read_mesh_scene(name == "a.mtl" ? "a.obj" : name, context);
  });
}
