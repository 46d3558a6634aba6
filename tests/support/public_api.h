// Helpers for the tests that use only the public header.
#pragma once

#include <gtest/gtest.h>
#include <wfrt/wfrt.h>

namespace wfrt::api {

inline LoadOptions sized(int width, int height) { return {.width = width, .height = height}; }

template <class Work>
Error error_of(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  return {Error::Kind{}, "no error"};
}

template <class Work>
std::string usage_error_of(Work work) {
  const Error error = error_of(work);
  EXPECT_EQ(error.kind(), Error::Kind::usage) << error.what();
  return error.what();
}

}  // namespace wfrt::api
