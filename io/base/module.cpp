#include "io/base/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

namespace wfrt {

const void* load_module(const std::string& name, const std::string& library, const std::string& purpose) {
  const std::string file = "wfrt-" + name + ".so";
  std::error_code ignored;
  const auto home = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  // The last two serve programs that link the library and live elsewhere.
  Dl_info self{};
  dladdr(reinterpret_cast<const void*>(&load_module), &self);
  const auto shelf = canonical(std::filesystem::path(self.dli_fname), ignored).parent_path();
  for (const auto& folder : {home, home / WFRT_MODULES_FROM_PROGRAM, shelf / "wfrt", shelf}) {
    if (folder.is_relative() || !exists(folder / file, ignored)) continue;
    void* const handle = dlopen((folder / file).c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* const entry = handle != nullptr ? dlsym(handle, "wfrt_module") : nullptr;
    if (entry == nullptr) throw std::runtime_error(fmt::format("{} needs {}: {}", purpose, library, dlerror()));
    return entry;
  }
  throw std::runtime_error(purpose + " is not supported without " + file + ", which is built where " + library +
                           " is installed");
}

}  // namespace wfrt
