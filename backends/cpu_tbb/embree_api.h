// The calls that differ between Embree 3 and Embree 4.
#pragma once

#if WFRT_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cstdint>

namespace wfrt {

// One call into Embree, as its callbacks see it. A ray's `id` is its lane, and its `mask` is its RayKind.
struct EmbreeQuery {
#if WFRT_EMBREE_MAJOR >= 4
  RTCRayQueryContext context;
  RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT;

  EmbreeQuery() { rtcInitRayQueryContext(&context); }
  void set_coherent() { flags = RTC_RAY_QUERY_FLAG_COHERENT; }
  void intersect(RTCScene scene, RTCRayHit* ray) {
    auto given = arguments<RTCIntersectArguments>(rtcInitIntersectArguments);
    rtcIntersect1(scene, ray, &given);
  }
  void intersect(RTCScene scene, const int* valid, RTCRayHit8* rays) {
    auto given = arguments<RTCIntersectArguments>(rtcInitIntersectArguments);
    rtcIntersect8(valid, scene, rays, &given);
  }
  void intersect(RTCScene scene, const int* valid, RTCRayHit16* rays) {
    auto given = arguments<RTCIntersectArguments>(rtcInitIntersectArguments);
    rtcIntersect16(valid, scene, rays, &given);
  }
  void occlude(RTCScene scene, RTCRay* ray) {
    auto given = arguments<RTCOccludedArguments>(rtcInitOccludedArguments);
    rtcOccluded1(scene, ray, &given);
  }
  void occlude(RTCScene scene, const int* valid, RTCRay8* rays) {
    auto given = arguments<RTCOccludedArguments>(rtcInitOccludedArguments);
    rtcOccluded8(valid, scene, rays, &given);
  }
  void occlude(RTCScene scene, const int* valid, RTCRay16* rays) {
    auto given = arguments<RTCOccludedArguments>(rtcInitOccludedArguments);
    rtcOccluded16(valid, scene, rays, &given);
  }

  template <class Arguments>
  Arguments arguments(void (*initialise)(Arguments*)) {
    Arguments result;
    initialise(&result);
    result.flags = flags;
    result.context = &context;
    return result;
  }
#else
  RTCIntersectContext context;

  EmbreeQuery() { rtcInitIntersectContext(&context); }
  void set_coherent() { context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT; }
  void intersect(RTCScene scene, RTCRayHit* ray) { rtcIntersect1(scene, &context, ray); }
  void intersect(RTCScene scene, const int* valid, RTCRayHit8* rays) { rtcIntersect8(valid, scene, &context, rays); }
  void intersect(RTCScene scene, const int* valid, RTCRayHit16* rays) { rtcIntersect16(valid, scene, &context, rays); }
  void occlude(RTCScene scene, RTCRay* ray) { rtcOccluded1(scene, &context, ray); }
  void occlude(RTCScene scene, const int* valid, RTCRay8* rays) { rtcOccluded8(valid, scene, &context, rays); }
  void occlude(RTCScene scene, const int* valid, RTCRay16* rays) { rtcOccluded16(valid, scene, &context, rays); }
#endif

  std::uint32_t filtered = 0;  // a bit for each lane whose shadow ray met a translucent surface

  // Callbacks are handed the address of `context`, which is the query's own.
  static EmbreeQuery& of(const void* context) { return *static_cast<EmbreeQuery*>(const_cast<void*>(context)); }
};

}  // namespace wfrt
