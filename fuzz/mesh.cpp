#include <fstream>

#include "fuzz.h"
#include "io/image/picture_writer.h"
#include "io/mesh/mesh_file.h"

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

}  // namespace

// Each input is read as a mesh of each format, and as the materials of an OBJ file, up to the finished scene.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& bytes) {
    const auto write = [](const char* name, const std::string& content) {
      std::ofstream(name, std::ios::binary) << content;
      return name;
    };
    write("a.png", small_png());
    write("a.mtl", "newmtl m\n" + bytes);
    const char* const painted = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    for (const char* name : {write("a.m", bytes), write("a.obj", bytes), write("a.ply", bytes), write("a.stl", bytes),
                             write("painted.obj", painted)}) {
      wfrt::ReadContext context;
      context.diagnostics.lenient = bytes.size() % 2 == 0;
      try {
        wfrt::read_mesh_scene(name, context);
      } catch (const wfrt::SceneError&) {  // most inputs are of one format at most
      }
    }
  });
}
