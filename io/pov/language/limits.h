// The limits of the scene language; docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace wfrt::pov {

inline constexpr std::size_t max_call_depth = 500;  // includes and macro calls
inline constexpr int max_nesting = 1000;            // blocks, brackets and declarations
inline constexpr std::size_t max_open_directives = 100'000;
inline constexpr std::size_t max_array_size = std::size_t{1} << 28;
inline constexpr std::size_t max_stored_elements = 50'000'000;  // in all arrays
inline constexpr int max_array_depth = 64;                      // of arrays in arrays
inline constexpr std::size_t max_string_size = std::size_t{1} << 24;
inline constexpr std::size_t max_random_streams = std::size_t{1} << 26;
inline constexpr int max_warnings = 100;

}  // namespace wfrt::pov
