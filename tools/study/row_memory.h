// The peak memory of one row of wfrt bench. It is measured in a process of its own, since allocators and drivers keep
// much of the memory that earlier rows took.
#pragma once

#include <cstddef>

#include "api/engine/options.h"

namespace wfrt {

// The only argument of that process. It is not for users.
inline constexpr const char* row_memory_argument = "--measure-row-memory";

// The peak resident memory of a new process that holds the scene and renders it once. Throws a std::runtime_error.
std::size_t measure_row_memory(const Scene& scene, RenderOptions options, BackendKind backend);

// The main function of that process, whose standard input is a socket to its parent. Gives the exit status.
int serve_row_memory();

}  // namespace wfrt
