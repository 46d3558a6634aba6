#include "io/read.h"

#include <cstdio>

#include "io/files.h"
#include "io/lua/lua_scene.h"
#include "io/mesh/mesh_file.h"
#include "io/pov/scene_reader.h"

namespace wfrt {
namespace {

std::string read_standard_input() {
  std::string text;
  char chunk[1 << 16];
  while (const std::size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) text.append(chunk, size);
  if (std::ferror(stdin) != 0) throw SceneError({}, "cannot read the standard input");
  return text;
}

}  // namespace

std::vector<Shot> read_scene(const std::filesystem::path& path, ReadContext& context) {
  if (has_extension(path, ".lua")) return read_lua_scene(path, context);
  std::vector<Shot> shots(1);
  if (path == "-") {
    shots[0].scene = pov::read_pov("<stdin>", read_standard_input(), context);
  } else {
    shots[0].scene = is_mesh_file(path) ? read_mesh_scene(path, context) : pov::read_pov(path, std::nullopt, context);
  }
  return shots;
}

Scene read_pov_text(const std::string& text, const std::filesystem::path& name, ReadContext& context) {
  return pov::read_pov(name, text, context);
}

}  // namespace wfrt
