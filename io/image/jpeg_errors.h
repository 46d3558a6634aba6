#pragma once

#include <cstdio>  // jpeglib.h does not include it
#include <stdexcept>

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace wfrt {

// libjpeg's error handler must not return; an exception leaves it as the usual longjmp would.
[[noreturn]] inline void throw_jpeg_error(j_common_ptr codec) {
  char message[JMSG_LENGTH_MAX];
  codec->err->format_message(codec, message);
  throw std::runtime_error(message);
}

// For a codec's `err`: errors are thrown, and nothing is printed.
inline jpeg_error_mgr* throwing_errors(jpeg_error_mgr& errors) {
  jpeg_std_error(&errors);
  errors.error_exit = throw_jpeg_error;
  errors.output_message = [](j_common_ptr) {};
  return &errors;
}

}  // namespace wfrt
