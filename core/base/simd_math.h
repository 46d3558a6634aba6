// The elementary functions of a SIMD target, from SLEEF. Its `finz` variants are those in which no lane's result
// depends on the other lanes.
#pragma once

#include <sleef.h>

#include "core/base/simd.h"

namespace wfrt::inline WFRT_TARGET {

#if HWY_TARGET <= HWY_AVX3
#define WFRT_SLEEF_FLOAT(name, accuracy) Sleef_finz_##name##f16_##accuracy##avx512f
#define WFRT_SLEEF_DOUBLE(name, accuracy) Sleef_finz_##name##d8_##accuracy##avx512f
#else
#define WFRT_SLEEF_FLOAT(name, accuracy) Sleef_finz_##name##f8_##accuracy##avx2
#define WFRT_SLEEF_DOUBLE(name, accuracy) Sleef_finz_##name##d4_##accuracy##avx2
#endif

#define WFRT_SLEEF_1(name, accuracy)                                                                               \
  using std::name;                                                                                                 \
  inline Float name(Float x) {                                                                                     \
    return Float::make([&](int i) { return Register<float>{WFRT_SLEEF_FLOAT(name, accuracy)(x.raw[i].raw)}; });    \
  }                                                                                                                \
  inline Double name(Double x) {                                                                                   \
    return Double::make([&](int i) { return Register<double>{WFRT_SLEEF_DOUBLE(name, accuracy)(x.raw[i].raw)}; }); \
  }
#define WFRT_SLEEF_2(name, accuracy)                                                                             \
  using std::name;                                                                                               \
  inline Float name(Float x, Float y) {                                                                          \
    return Float::make(                                                                                          \
        [&](int i) { return Register<float>{WFRT_SLEEF_FLOAT(name, accuracy)(x.raw[i].raw, y.raw[i].raw)}; });   \
  }                                                                                                              \
  inline Double name(Double x, Double y) {                                                                       \
    return Double::make(                                                                                         \
        [&](int i) { return Register<double>{WFRT_SLEEF_DOUBLE(name, accuracy)(x.raw[i].raw, y.raw[i].raw)}; }); \
  }

WFRT_SLEEF_1(sin, u35)
WFRT_SLEEF_1(cos, u35)
WFRT_SLEEF_1(tan, u35)
WFRT_SLEEF_1(asin, u35)
WFRT_SLEEF_1(acos, u35)
WFRT_SLEEF_1(atan, u35)
WFRT_SLEEF_1(sinh, u35)
WFRT_SLEEF_1(cosh, u35)
WFRT_SLEEF_1(tanh, u35)
WFRT_SLEEF_1(asinh, u10)
WFRT_SLEEF_1(acosh, u10)
WFRT_SLEEF_1(atanh, u10)
WFRT_SLEEF_1(exp, u10)
WFRT_SLEEF_1(log, u35)
WFRT_SLEEF_1(log10, u10)
WFRT_SLEEF_2(atan2, u35)
WFRT_SLEEF_2(pow, u10)
WFRT_SLEEF_2(fmod, )

#undef WFRT_SLEEF_FLOAT
#undef WFRT_SLEEF_DOUBLE
#undef WFRT_SLEEF_1
#undef WFRT_SLEEF_2

}  // namespace wfrt::inline WFRT_TARGET
