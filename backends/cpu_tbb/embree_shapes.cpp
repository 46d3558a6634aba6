#include "backends/cpu_tbb/embree_shapes.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "backends/cpu_tbb/simd.h"

namespace wfrt {
namespace {

const EmbreePart& part_of(const void* user_data) { return *static_cast<const EmbreePart*>(user_data); }

Ray ray_in_lane(RTCRayN* rays, unsigned n, unsigned lane) {
  return {{RTCRayN_org_x(rays, n, lane), RTCRayN_org_y(rays, n, lane), RTCRayN_org_z(rays, n, lane)},
          RTCRayN_tnear(rays, n, lane),
          {RTCRayN_dir_x(rays, n, lane), RTCRayN_dir_y(rays, n, lane), RTCRayN_dir_z(rays, n, lane)},
          RTCRayN_tfar(rays, n, lane),
          RTCRayN_mask(rays, n, lane)};
}

void drop_hidden_hits(const RTCFilterFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  for (unsigned lane = 0; lane < args->N; ++lane) {
    if (args->valid[lane] == 0) continue;
    if ((part.skin(RTCHitN_primID(args->hit, args->N, lane)).hidden_from & RTCRayN_mask(args->ray, args->N, lane)) != 0)
      args->valid[lane] = 0;
  }
}

void drop_clear_blockers(const RTCFilterFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  for (unsigned lane = 0; lane < args->N; ++lane) {
    if (args->valid[lane] == 0) continue;
    const Occlusion occlusion = occlusion_by(*part.scene, part.skin(RTCHitN_primID(args->hit, args->N, lane)));
    if (occlusion == Occlusion::filtered)
      EmbreeQuery::of(args->context).filtered |= 1U << RTCRayN_id(args->ray, args->N, lane);
    if (occlusion != Occlusion::blocked) args->valid[lane] = 0;
  }
}

void report_bounds(const RTCBoundsFunctionArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const Bounds3f box = primitive_bounds(*part.scene, part.id(args->primID));
  *args->bounds_o = {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
}

// Calls take(lane, hit) for each of the lanes whose ray meets the primitive no farther than its t_max.
template <class Take>
void for_each_hit(const EmbreePart& part, unsigned primitive, RTCRayN* rays, unsigned n, std::uint32_t lanes,
                  Take take) {
  const PrimitiveId id = part.id(primitive);
  if (part.kind == PrimitiveKind::rod && n == block_lanes) {
    alignas(64) float distances[block_lanes];
    run_widest([rod = part.scene->geometry.rods[index_of(id)], rays, out = distances] {
      for_each_lane([&](Index lane) { out[lane] = rod_distance(rod, ray_in_lane(rays, block_lanes, lane)); });
    });
    for (; lanes != 0; lanes &= lanes - 1) {
      const unsigned lane = std::countr_zero(lanes);
      if (distances[lane] <= RTCRayN_tfar(rays, n, lane)) take(lane, Hit{distances[lane]});
    }
    return;
  }
  for (; lanes != 0; lanes &= lanes - 1) {
    const unsigned lane = std::countr_zero(lanes);
    const Ray ray = ray_in_lane(rays, n, lane);
    if (const Hit hit = first_hit<Form::full>(*part.scene, id, ray); hit.t <= ray.t_max) take(lane, hit);
  }
}

std::uint32_t valid_lanes(const int* valid, unsigned n) {
  std::uint32_t lanes = 0;
#ifdef __SSE2__
  if (n >= 4) {
    for (unsigned lane = 0; lane < n; lane += 4)
      lanes |= _mm_movemask_ps(_mm_loadu_ps(reinterpret_cast<const float*>(valid + lane))) << lane;
    return lanes;
  }
#endif
  for (unsigned lane = 0; lane < n; ++lane) lanes |= (valid[lane] & 1U) << lane;
  return lanes;
}

void intersect_primitive(const RTCIntersectFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const unsigned n = args->N;
  RTCRayN* rays = RTCRayHitN_RayN(args->rayhit, n);
  RTCHitN* hits = RTCRayHitN_HitN(args->rayhit, n);
  const std::uint32_t hidden_from = part.skin(args->primID).hidden_from;
  for_each_hit(part, args->primID, rays, n, valid_lanes(args->valid, n), [&](unsigned lane, const Hit& hit) {
    if ((hidden_from & RTCRayN_mask(rays, n, lane)) != 0) return;
    const std::pair last{RTCHitN_geomID(hits, n, lane), RTCHitN_primID(hits, n, lane)};
    if (hit.t == RTCRayN_tfar(rays, n, lane) && last < std::pair{args->geomID, args->primID}) return;
    RTCRayN_tfar(rays, n, lane) = hit.t;
    RTCHitN_u(hits, n, lane) = hit.u;
    RTCHitN_v(hits, n, lane) = hit.v;
    RTCHitN_geomID(hits, n, lane) = args->geomID;
    RTCHitN_primID(hits, n, lane) = args->primID;
    RTCHitN_instID(hits, n, lane, 0) = args->context->instID[0];
  });
}

void occlude_by_primitive(const RTCOccludedFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const Occlusion occlusion = occlusion_by(*part.scene, part.skin(args->primID));
  if (occlusion == Occlusion::clear) return;
  std::uint32_t& filtered = EmbreeQuery::of(args->context).filtered;
  std::uint32_t lanes = valid_lanes(args->valid, args->N);
  if (occlusion == Occlusion::filtered) {
    // One translucent surface is enough to know.
    for (unsigned lane = 0; lane < args->N; ++lane)
      lanes &= ~((filtered >> RTCRayN_id(args->ray, args->N, lane) & 1U) << lane);
  }
  for_each_hit(part, args->primID, args->ray, args->N, lanes, [&](unsigned lane, const Hit& /*hit*/) {
    if (occlusion == Occlusion::blocked)
      RTCRayN_tfar(args->ray, args->N, lane) = -infinity;
    else
      filtered |= 1U << RTCRayN_id(args->ray, args->N, lane);
  });
}

// Filters slow every hit down, so a part gets only those that its skins call for.
void add_filters(RTCGeometry geometry, const EmbreePart& part) {
  bool hides = false, lets_light_by = false;
  for (unsigned primitive = 0; primitive < part.range.count; ++primitive) {
    const Skin& skin = part.skin(primitive);
    hides |= skin.hidden_from != 0;
    lets_light_by |= occlusion_by(*part.scene, skin) != Occlusion::blocked;
  }
  if (hides) rtcSetGeometryIntersectFilterFunction(geometry, drop_hidden_hits);
  if (lets_light_by) rtcSetGeometryOccludedFilterFunction(geometry, drop_clear_blockers);
}

}  // namespace

RTCGeometry make_embree_geometry(RTCDevice device, EmbreePart& part) {
  const auto& tables = part.scene->geometry;
  const Range range = part.range;
  RTCGeometry geometry = nullptr;
  if (part.kind == PrimitiveKind::triangle) {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, tables.vertices.data(), 0,
                               sizeof(Vec3f), tables.vertices.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, &tables.triangles[range.first], 0,
                               sizeof(Triangle), range.count);
    add_filters(geometry, part);
  } else if (part.kind == PrimitiveKind::sphere) {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, &tables.spheres[range.first], 0,
                               sizeof(Sphere), range.count);
    add_filters(geometry, part);
  } else {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, range.count);
    rtcSetGeometryBoundsFunction(geometry, report_bounds, &part);
    rtcSetGeometryIntersectFunction(geometry, intersect_primitive);
    rtcSetGeometryOccludedFunction(geometry, occlude_by_primitive);
  }
  rtcSetGeometryUserData(geometry, &part);
  return geometry;
}

}  // namespace wfrt
