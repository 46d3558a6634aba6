// Libraries that take longer to load than a render takes sit in modules, which are loaded on first use.
#pragma once

#include <string>

namespace wfrt {

// What wfrt-NAME.so exports as `wfrt_module`. Throws a std::runtime_error that names `library` if it cannot be loaded.
const void* load_module(const std::string& name, const std::string& library,
                        const std::string& purpose = "this format");

}  // namespace wfrt
