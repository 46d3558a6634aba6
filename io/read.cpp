#include "io/read.h"

#include <cstdio>

#include "io/base/c_locale.h"
#include "io/base/files.h"
#include "io/gltf/gltf_scene.h"
#include "io/lua/lua_scene.h"
#include "io/mesh/mesh_file.h"

namespace wfrt {
namespace {

std::string read_standard_input() {
  std::string text;
  char chunk[1 << 16];
  while (const std::size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) text.append(chunk, size);
  if (std::ferror(stdin) != 0) throw SceneError({}, "cannot read the standard input");
  return text;
}

// Any other file is read as POV-Ray's too, but if that fails, its format is the likelier cause.
Scene read_pov_file(const std::filesystem::path& path, ReadContext& context) {
  try {
    return pov::read_pov(path, std::nullopt, context);
  } catch (const SceneError& error) {
    std::error_code ignored;
    if (!path.has_extension() || has_extension(path, ".pov") || has_extension(path, ".inc") ||
        !is_regular_file(path, ignored))
      throw;
    if (has_extension(path, ".ini"))
      throw SceneError({path.string()}, "only the wfrt command reads INI files; load the scene that this one names");
    throw SceneError({path.string()},
                     "the format " + path.extension().string() +
                         " is not supported; wfrt reads .pov, .ini, .lua, .m, .obj, .ply, .stl, .gltf and .glb "
                         "files. Read as a .pov scene, the file gives\n" +
                         error.what());
  }
}

}  // namespace

std::vector<RenderRequest> read_scene(const std::filesystem::path& path, ReadContext& context) {
  const ThreadLocale locale(c_locale());
  context.options.admit_folder_of(path);
  if (has_extension(path, ".lua")) return read_lua_scene(path, context);
  std::vector<RenderRequest> requests(1);
  if (path == "-") {
    requests[0].scene = pov::read_pov("<stdin>", read_standard_input(), context);
  } else if (is_gltf_file(path)) {
    requests[0].scene = read_gltf_scene(path, context);
  } else {
    requests[0].scene = is_mesh_file(path) ? read_mesh_scene(path, context) : read_pov_file(path, context);
  }
  return requests;
}

Scene read_pov_text(const std::string& text, const std::filesystem::path& name, ReadContext& context,
                    const pov::InsertHandler& inserts) {
  const ThreadLocale locale(c_locale());
  context.options.admit_folder_of(name);
  return pov::read_pov(name, text, context, inserts);
}

}  // namespace wfrt
