// The calls that differ between Embree 3 and Embree 4.
#pragma once

#if WFRT_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <type_traits>

namespace wfrt {

// One call into Embree. Callbacks are handed the address of its first member.
struct EmbreeCall {
#if WFRT_EMBREE_MAJOR >= 4
  RTCRayQueryContext context;
  RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT;

  EmbreeCall() { rtcInitRayQueryContext(&context); }
  void set_coherent() { flags = RTC_RAY_QUERY_FLAG_COHERENT; }

  template <class Rays>
  void trace(RTCScene scene, const int* valid, Rays* rays) {
    std::conditional_t < requires { rays->hit; }
    , RTCIntersectArguments, RTCOccludedArguments > given;
    if constexpr (requires { rays->hit; })
      rtcInitIntersectArguments(&given);
    else
      rtcInitOccludedArguments(&given);
    given.flags = flags;
    given.context = &context;
    if constexpr (std::is_same_v<Rays, RTCRayHit>) rtcIntersect1(scene, rays, &given);
    if constexpr (std::is_same_v<Rays, RTCRayHit8>) rtcIntersect8(valid, scene, rays, &given);
    if constexpr (std::is_same_v<Rays, RTCRayHit16>) rtcIntersect16(valid, scene, rays, &given);
    if constexpr (std::is_same_v<Rays, RTCRay>) rtcOccluded1(scene, rays, &given);
    if constexpr (std::is_same_v<Rays, RTCRay8>) rtcOccluded8(valid, scene, rays, &given);
    if constexpr (std::is_same_v<Rays, RTCRay16>) rtcOccluded16(valid, scene, rays, &given);
  }
#else
  RTCIntersectContext context;

  EmbreeCall() { rtcInitIntersectContext(&context); }
  void set_coherent() { context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT; }

  template <class Rays>
  void trace(RTCScene scene, [[maybe_unused]] const int* valid, Rays* rays) {
    if constexpr (std::is_same_v<Rays, RTCRayHit>) rtcIntersect1(scene, &context, rays);
    if constexpr (std::is_same_v<Rays, RTCRayHit8>) rtcIntersect8(valid, scene, &context, rays);
    if constexpr (std::is_same_v<Rays, RTCRayHit16>) rtcIntersect16(valid, scene, &context, rays);
    if constexpr (std::is_same_v<Rays, RTCRay>) rtcOccluded1(scene, &context, rays);
    if constexpr (std::is_same_v<Rays, RTCRay8>) rtcOccluded8(valid, scene, &context, rays);
    if constexpr (std::is_same_v<Rays, RTCRay16>) rtcOccluded16(valid, scene, &context, rays);
  }
#endif
};

}  // namespace wfrt
