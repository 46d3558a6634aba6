#include "backends/cpu_tbb/embree_shapes.h"

#include <algorithm>

#include "backends/cpu_tbb/simd.h"
#include "backends/cpu_tbb/solid_screen.h"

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
  const PrimitiveId id = part.id(args->primID);
  const Bounds3f box = part.kind == PrimitiveKind::solid ? kept_bounds(part.scene->geometry.solids[index_of(id)])
                                                         : primitive_bounds(*part.scene, id);
  *args->bounds_o = {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
}

// A bit for each valid ray that needs the solid's exact test.
template <Index width>
std::uint32_t lanes_to_test(const SceneView& scene, const Solid& solid, const int* valid, RTCRayN* rays) {
  constexpr int least_to_screen = 4;
  std::uint32_t lanes = 0;
  for (Index lane = 0; lane < width; ++lane) lanes |= (valid[lane] != 0 ? 1U : 0U) << lane;
  if (width == 1 || std::popcount(lanes) < least_to_screen) return lanes;
  run_widest([&scene, &solid, &lanes, rays] {
    std::optional<SolidScreen> screen = SolidScreen::of(scene, solid);
    if (!screen) return;
    std::uint32_t crossing = 0;
    for (Index lane = 0; lane < width; ++lane)
      crossing |= screen->may_cross(ray_in_lane(rays, width, lane)) & 1U << lane;
    lanes &= crossing;
  });
  return lanes;
}

// Calls take(lane, ray, hit, mask), with the mask set if the lane is valid and its hit is no farther than t_max. A
// packet meets a sphere or a rod as SIMD. Embree's own spheres take each ray alone, which is several times slower for
// coherent rays.
template <PrimitiveKind kind, Index width, class Take>
void for_each_hit(const EmbreePart& part, unsigned primitive, const int* valid, RTCRayN* rays, const Take& take) {
  const auto test = [&](const auto& hit_of) {
    const auto test_lane = [&](Index lane) {
      Ray ray = ray_in_lane(rays, width, lane);

      Hit hit = hit_of(ray);
      if (width == 1 && !(hit.t <= ray.t_max)) return;
      take(lane, ray, hit, mask_of(valid[lane] != 0) & mask_of(hit.t <= ray.t_max));
    };
    for_each_lane<width>(test_lane);
  };
  const PrimitiveId id = part.id(primitive);
  if constexpr (kind == PrimitiveKind::sphere) {
    const Sphere sphere = part.scene->geometry.spheres[index_of(id)];
    test([&](const Ray& ray) {
      // Most single rays miss, which shows with no division and no root.
      const Vec3f aside = cross(sphere.centre - ray.origin, ray.direction);
      if (width == 1 && dot(aside, aside) > 1.01F * square(sphere.radius) * dot(ray.direction, ray.direction))
        return Hit{};
      return Hit{sphere_distance(sphere, ray)};
    });
  } else if constexpr (kind == PrimitiveKind::rod) {
    const Rod rod = part.scene->geometry.rods[index_of(id)];
    test([&](const Ray& ray) { return Hit{rod_distance(rod, ray)}; });
  } else {
    const Solid& solid = part.scene->geometry.solids[index_of(id)];
    for_each_bit(lanes_to_test<width>(*part.scene, solid, valid, rays), [&](Index lane) {
      const Ray ray = ray_in_lane(rays, width, lane);
      const Hit hit = first_hit<Form::full>(*part.scene, primitive_id(kind, index_of(id)), ray);
      if (hit.t <= ray.t_max) take(lane, ray, hit, ~0U);
    });
  }
}

template <PrimitiveKind kind, Index width>
void intersect_lanes(const RTCIntersectFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  RTCRayN* rays = RTCRayHitN_RayN(args->rayhit, width);
  RTCHitN* hits = RTCRayHitN_HitN(args->rayhit, width);
  const std::uint32_t hidden_from = part.hides ? part.skin(args->primID).hidden_from : 0;
  const unsigned geometry = args->geomID, primitive = args->primID, instance = args->context->instID[0];
  for_each_hit<kind, width>(
      part, primitive, args->valid, rays, [&](Index lane, const Ray& ray, const Hit& hit, std::uint32_t found) {
        const unsigned last = RTCHitN_geomID(hits, width, lane) << 29 | RTCHitN_primID(hits, width, lane);
        const std::uint32_t wins = mask_of(hit.t < ray.t_max) | mask_of((geometry << 29 | primitive) < last);
        const std::uint32_t nearer = found & wins & mask_of((hidden_from & ray.kind) == 0);
        const auto update = [&](auto& field, auto value) { field = blend(nearer, value, field); };
        update(RTCRayN_tfar(rays, width, lane), hit.t);
        update(RTCHitN_geomID(hits, width, lane), geometry);
        update(RTCHitN_primID(hits, width, lane), primitive);
        update(RTCHitN_instID(hits, width, lane, 0), instance);
        update(RTCHitN_u(hits, width, lane), hit.u);
        update(RTCHitN_v(hits, width, lane), hit.v);
      });
}

template <PrimitiveKind kind, Index width>
void occlude_lanes(const RTCOccludedFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const Occlusion occlusion =
      part.passes_light ? occlusion_by(*part.scene, part.skin(args->primID)) : Occlusion::blocked;
  RTCRayN* rays = args->ray;
  if (occlusion == Occlusion::blocked) {
    for_each_hit<kind, width>(part, args->primID, args->valid, rays,
                              [&](Index lane, const Ray& ray, const Hit& /*hit*/, std::uint32_t found) {
                                RTCRayN_tfar(rays, width, lane) = blend(found, -infinity, ray.t_max);
                              });
  } else if (occlusion == Occlusion::filtered) {
    // One translucent surface is enough to know.
    std::uint32_t filtered = EmbreeQuery::of(args->context).filtered;
    int unknown[width];
    for (Index lane = 0; lane < width; ++lane)
      unknown[lane] = args->valid[lane] & static_cast<int>(~filtered >> RTCRayN_id(rays, width, lane) & 1);
    for_each_hit<kind, width>(part, args->primID, unknown, rays,
                              [&](Index lane, const Ray& /*ray*/, const Hit& /*hit*/, std::uint32_t found) {
                                filtered |= (found & 1) << RTCRayN_id(rays, width, lane);
                              });
    EmbreeQuery::of(args->context).filtered = filtered;
  }
}

// Embree hands over one ray or a packet, of the width that it was given.
template <PrimitiveKind kind, class Arguments, class Test>
void test_lanes(const Arguments* args, Test test) {
  const auto in = [&]<Index width>() {
    if constexpr (kind == PrimitiveKind::solid || width == 1)
      run_baseline([=] { test.template operator()<width>(args); });
    else
      run_widest([=] { test.template operator()<width>(args); });
  };
  switch (args->N) {
    case 1: return in.template operator()<1>();
    case 4: return in.template operator()<4>();
    case 8: return in.template operator()<8>();
    default: return in.template operator()<block_lanes>();
  }
}

template <PrimitiveKind kind>
void set_ray_tests(RTCGeometry geometry) {
  rtcSetGeometryIntersectFunction(geometry, [](const RTCIntersectFunctionNArguments* args) {
    test_lanes<kind>(args, []<Index width>(const auto* given) { intersect_lanes<kind, width>(given); });
  });
  rtcSetGeometryOccludedFunction(geometry, [](const RTCOccludedFunctionNArguments* args) {
    test_lanes<kind>(args, []<Index width>(const auto* given) { occlude_lanes<kind, width>(given); });
  });
}

template <class Test>
bool has_skin(const EmbreePart& part, const Test& special) {
  if (std::none_of(part.scene->skins.begin(), part.scene->skins.end(), special)) return false;
  for (unsigned primitive = 0; primitive < part.range.count; ++primitive) {
    if (special(part.skin(primitive))) return true;
  }
  return false;
}

}  // namespace

RTCGeometry make_embree_geometry(RTCDevice device, EmbreePart& part) {
  const auto& tables = part.scene->geometry;
  const Range range = part.range;
  part.hides = has_skin(part, [](const Skin& skin) { return skin.hidden_from != 0; });
  part.passes_light =
      has_skin(part, [&](const Skin& skin) { return occlusion_by(*part.scene, skin) != Occlusion::blocked; });
  RTCGeometry geometry = nullptr;
  if (part.kind == PrimitiveKind::triangle) {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, tables.vertices.data(), 0,
                               sizeof(Vec3f), tables.vertices.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, &tables.triangles[range.first], 0,
                               sizeof(Triangle), range.count);
    if (part.hides) rtcSetGeometryIntersectFilterFunction(geometry, drop_hidden_hits);
    if (part.passes_light) rtcSetGeometryOccludedFilterFunction(geometry, drop_clear_blockers);
  } else {
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, range.count);
    rtcSetGeometryBoundsFunction(geometry, report_bounds, &part);
    if (part.kind == PrimitiveKind::sphere) set_ray_tests<PrimitiveKind::sphere>(geometry);
    if (part.kind == PrimitiveKind::rod) set_ray_tests<PrimitiveKind::rod>(geometry);
    if (part.kind == PrimitiveKind::solid) set_ray_tests<PrimitiveKind::solid>(geometry);
  }
  rtcSetGeometryUserData(geometry, &part);
  return geometry;
}

}  // namespace wfrt
