// Embree hands a callback either the whole packet, or single rays or narrower packets of it. Spheres and cylinders are
// ours too, since Embree's own take each ray alone, which is several times slower for coherent rays.
#include "backends/cpu_tbb/embree/embree_shapes.h"

#include <algorithm>

#include "core/intersect/csg.h"
#include "core/intersect/solid.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

const EmbreePart& part_of(const void* user_data) { return *static_cast<const EmbreePart*>(user_data); }

// The rays of a callback from `first` on, in their group's space. T is float for one of them, or Float for a packet.
template <class T>
class CallbackRays {
 public:
  using Id = LanesLike<T, unsigned>;

  WFRT_INLINE CallbackRays(RTCRayN* rays, unsigned width, unsigned first) : rays_(rays), width_(width), first_(first) {}

  WFRT_INLINE BasicRay<T> load() const {
    return {.origin = {get(RTCRayN_org_x(rays_, width_, first_)), get(RTCRayN_org_y(rays_, width_, first_)),
                       get(RTCRayN_org_z(rays_, width_, first_))},
            .t_min = get(RTCRayN_tnear(rays_, width_, first_)),
            .direction = {get(RTCRayN_dir_x(rays_, width_, first_)), get(RTCRayN_dir_y(rays_, width_, first_)),
                          get(RTCRayN_dir_z(rays_, width_, first_))},
            .t_max = get(t_max()),
            .kind = get(RTCRayN_mask(rays_, width_, first_))};
  }
  WFRT_INLINE MaskOf<T> valid(const int* flags) const { return get(flags[first_]) != 0; }
  WFRT_INLINE MaskOf<T> on_triangle() const { return get(geometry()) != RTC_INVALID_GEOMETRY_ID; }
  WFRT_INLINE int lane() const { return static_cast<int>(RTCRayN_id(rays_, width_, first_)); }

  WFRT_INLINE void end_at(T t, MaskOf<T> lanes) const { put(t_max(), t, lanes); }
  WFRT_INLINE void forget_triangle(MaskOf<T> lanes) const { put(geometry(), Id(RTC_INVALID_GEOMETRY_ID), lanes); }

 private:
  WFRT_INLINE float& t_max() const { return RTCRayN_tfar(rays_, width_, first_); }
  WFRT_INLINE unsigned& geometry() const {
    return RTCHitN_geomID(RTCRayHitN_HitN(reinterpret_cast<RTCRayHitN*>(rays_), width_), width_, first_);
  }

  template <class Element>
  WFRT_INLINE static LanesLike<T, Element> get(const Element& first) {
    if constexpr (Plain<T>)
      return first;
    else
      return load_lanes(&first);
  }
  // Embree loads these at once, which a masked store would stall.
  template <class Element>
  WFRT_INLINE static void put(Element& first, LanesLike<T, Element> value, MaskOf<T> lanes) {
    if constexpr (Plain<T>)
      first = lanes ? value : first;
    else
      store_lanes(&first, select(lanes, value, load_lanes(&first)));
  }

  RTCRayN* rays_;
  unsigned width_, first_;
};

// Calls test(rays, valid) for the packet, or for each single ray.
template <class Arguments, class Test>
WFRT_INLINE void for_each_ray(const Arguments* args, RTCRayN* rays, const Test& test) {
  if (lane_count > 1 && args->N == lane_count) {
    const CallbackRays<Float> packet(rays, lane_count, 0);
    return test(packet, packet.valid(args->valid));
  }
  if (args->N == 1) return test(CallbackRays<float>(rays, 1, 0), true);
  for (unsigned i = 0; i < args->N; ++i) {
    if (args->valid[i] != 0) test(CallbackRays<float>(rays, args->N, i), true);
  }
}

template <PrimitiveKind kind, class T>
WFRT_INLINE CrossingPair<T> crossings_with(const EmbreePart& part, unsigned primitive, const BasicRay<T>& ray) {
  const auto& geometry = part.scene->geometry;
  if constexpr (kind == PrimitiveKind::cylinder) {
    return crossings_of(geometry.cylinders[part.range.first + primitive], ray);
  } else {
    const Sphere& sphere = geometry.spheres[part.range.first + primitive];
    // Most single rays miss, which shows with no division.
    if constexpr (Plain<T>) {
      const Vec3f aside = cross(sphere.centre - ray.origin, ray.direction);
      if (dot(aside, aside) > 1.01F * square(sphere.radius) * dot(ray.direction, ray.direction))
        return {-infinity, -infinity};
    }
    return crossings_of(sphere, ray);
  }
}

// Of hits at one distance a triangle wins, as it has the least id.
template <class T>
WFRT_INLINE BasicHit<T> nearest_so_far(const EmbreeQuery& query, const CallbackRays<T>& rays, T t_max) {
  BasicHit<T> nearest;
  if constexpr (Plain<T>)
    nearest = get_lane(*query.nearest, rays.lane());
  else
    nearest = *query.nearest;
  nearest.t = t_max;
  nearest.primitive = select(rays.on_triangle(), 0U, nearest.primitive);
  return nearest;
}

template <class T>
WFRT_INLINE void keep_hit(EmbreeQuery& query, const CallbackRays<T>& rays, const BasicHit<T>& hit, MaskOf<T> lanes) {
  if constexpr (Plain<T>)
    set_lane(*query.nearest, rays.lane(), hit);
  else
    assign_where(lanes, *query.nearest, hit);
  rays.end_at(hit.t, lanes);
  rays.forget_triangle(lanes);
}

template <PrimitiveKind kind>
WFRT_FLATTEN void intersect_round(const RTCIntersectFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  for_each_ray(
      args, RTCRayHitN_RayN(args->rayhit, args->N),
      [&]<class T>(const CallbackRays<T>& rays, MaskOf<T> lanes) __attribute__((always_inline)) {
        const BasicRay<T> ray = rays.load();
        const T t = crossings_with<kind>(part, args->primID, ray).first_beyond(ray.t_min);
        lanes &= t <= ray.t_max;
        if (none(lanes)) return;
        if (part.hides) lanes &= (ray.kind & part.material(args->primID).hidden_from) == 0U;
        EmbreeQuery& query = EmbreeQuery::of(args->context);
        const BasicHit<T> hit{
            .t = t, .primitive = part.id(args->primID), .instance = instance_of(args->context->instID[0])};
        if (any(lanes && t == ray.t_max)) lanes &= hit.precedes(nearest_so_far(query, rays, ray.t_max));
        if (any(lanes)) keep_hit(query, rays, hit, lanes);
      });
}

template <PrimitiveKind kind>
WFRT_FLATTEN void occlude_by_round(const RTCOccludedFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const Occlusion occlusion =
      part.passes_light ? occlusion_by(*part.scene, part.material(args->primID)) : Occlusion::blocked;
  if (occlusion == Occlusion::clear) return;
  for_each_ray(
      args, args->ray, [&]<class T>(const CallbackRays<T>& rays, MaskOf<T> lanes) __attribute__((always_inline)) {
        const BasicRay<T> ray = rays.load();
        const CrossingPair<T> pair = crossings_with<kind>(part, args->primID, ray);
        lanes &= pair.first_beyond(ray.t_min) < ray.t_max;
        if (none(lanes)) return;
        if (occlusion == Occlusion::blocked) return rays.end_at(-infinity, lanes);
        EmbreeQuery& query = EmbreeQuery::of(args->context);
        const HitLanes crossing{.primitive = part.id(args->primID), .instance = instance_of(args->context->instID[0])};
        query.crossings->add(crossing, {pair.near, pair.far}, query.ray,
                             Plain<T> ? only_lane(rays.lane()) : Mask(lanes));
      });
}

// Solids are tested over the query's own rays. Embree moves a ray into an instance with other roundings than ours,
// which a solid's exact hit must follow.
template <class Test>
WFRT_INLINE void with_group_ray(const SceneView& scene, const EmbreeQuery& query, Index instance, const Test& test) {
  if (instance == no_index) return test(query.ray);
  test(ray_in_group(scene.geometry.instances[instance], query.ray));
}

template <class T>
WFRT_INLINE Mask lanes_of(const CallbackRays<T>& rays, MaskOf<T> valid) {
  if constexpr (Plain<T>)
    return only_lane(rays.lane());
  else
    return valid;
}

WFRT_FLATTEN void intersect_solids(const RTCIntersectFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  EmbreeQuery& query = EmbreeQuery::of(args->context);
  const Index instance = instance_of(args->context->instID[0]);
  for_each_ray(
      args, RTCRayHitN_RayN(args->rayhit, args->N),
      [&]<class T>(const CallbackRays<T>& rays, MaskOf<T> valid) __attribute__((always_inline)) {
        Mask lanes = lanes_of(rays, valid);
        if (part.hides) lanes &= !has_flag(query.ray.kind, part.material(args->primID).hidden_from);
        if (none(lanes)) return;
        const BasicHit<T> before = nearest_so_far(query, rays, rays.load().t_max);
        HitLanes hit{before.t, before.primitive, before.instance};
        with_group_ray(*part.scene, query, instance, [&](const RayLanes& ray) {
          lanes = intersect_solid(*part.scene, part.range.first + args->primID, instance, ray, lanes, hit);
        });
        if (none(lanes)) return;
        if constexpr (Plain<T>)
          keep_hit(query, rays, get_lane(hit, rays.lane()), true);
        else
          keep_hit(query, rays, hit, lanes);
      });
}

WFRT_FLATTEN void occlude_by_solids(const RTCOccludedFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const Occlusion occlusion =
      part.passes_light ? occlusion_by(*part.scene, part.material(args->primID)) : Occlusion::blocked;
  const EmbreeQuery& query = EmbreeQuery::of(args->context);
  const Index instance = instance_of(args->context->instID[0]);
  for_each_ray(args, args->ray, [&]<class T>(const CallbackRays<T>& rays, MaskOf<T> valid) {
    with_group_ray(*part.scene, query, instance, [&](const RayLanes& ray) {
      const Mask blocked = occlude_by_solid(*part.scene, part.range.first + args->primID, instance, occlusion, ray,
                                            lanes_of(rays, valid), query.crossings);
      if (none(blocked)) return;
      if constexpr (Plain<T>)
        rays.end_at(-infinity, true);
      else
        rays.end_at(-infinity, blocked);
    });
  });
}

void drop_hidden_triangles(const RTCFilterFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  for (unsigned i = 0; i < args->N; ++i) {
    if (args->valid[i] == 0) continue;
    if ((part.material(RTCHitN_primID(args->hit, args->N, i)).hidden_from & RTCRayN_mask(args->ray, args->N, i)) != 0)
      args->valid[i] = 0;
  }
}

void collect_translucent_triangles(const RTCFilterFunctionNArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const unsigned width = args->N;
  HitLanes crossing;
  std::uint32_t lanes = 0;
  for (unsigned i = 0; i < width; ++i) {
    if (args->valid[i] == 0) continue;
    const unsigned primitive = RTCHitN_primID(args->hit, width, i);
    const Occlusion occlusion = occlusion_by(*part.scene, part.material(primitive));
    if (occlusion != Occlusion::blocked) args->valid[i] = 0;
    if (occlusion != Occlusion::filtered) continue;
    const auto lane = static_cast<int>(RTCRayN_id(args->ray, width, i));
    lanes |= 1U << lane;
    set_lane(
        crossing, lane,
        {RTCRayN_tfar(args->ray, width, i), part.id(primitive), instance_of(RTCHitN_instID(args->hit, width, i, 0)),
         RTCHitN_u(args->hit, width, i), RTCHitN_v(args->hit, width, i)});
  }
  if (lanes != 0) EmbreeQuery::of(args->context).crossings->add(crossing, mask_from_bits(lanes));
}

void report_bounds(const RTCBoundsFunctionArguments* args) {
  const EmbreePart& part = part_of(args->geometryUserPtr);
  const PrimitiveId id = part.id(args->primID);
  const Bounds3f box = part.kind == PrimitiveKind::solid ? kept_bounds(part.scene->geometry.solids[index_of(id)])
                                                         : primitive_bounds(*part.scene, id);
  *args->bounds_o = {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
}

template <class Test>
bool has_material(const EmbreePart& part, const Test& special) {
  if (std::none_of(part.scene->materials.begin(), part.scene->materials.end(), special)) return false;
  for (unsigned primitive = 0; primitive < part.range.count; ++primitive) {
    if (special(part.material(primitive))) return true;
  }
  return false;
}

RTCGeometry make_triangles(RTCDevice device, const EmbreePart& part) {
  const auto& tables = part.scene->geometry;
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, tables.vertices.data(), 0,
                             sizeof(Vec3f), tables.vertices.size() - 1);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, &tables.triangles[part.range.first],
                             0, sizeof(Triangle), part.range.count);
  if (part.hides) rtcSetGeometryIntersectFilterFunction(geometry, drop_hidden_triangles);
  if (part.passes_light) rtcSetGeometryOccludedFilterFunction(geometry, collect_translucent_triangles);
  return geometry;
}

RTCGeometry make_user_geometry(RTCDevice device, EmbreePart& part, RTCIntersectFunctionN intersect,
                               RTCOccludedFunctionN occlude) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, part.range.count);
  rtcSetGeometryBoundsFunction(geometry, report_bounds, &part);
  rtcSetGeometryIntersectFunction(geometry, intersect);
  rtcSetGeometryOccludedFunction(geometry, occlude);
  return geometry;
}

}  // namespace

RTCGeometry make_embree_geometry(RTCDevice device, EmbreePart& part) {
  using enum PrimitiveKind;
  // Only photons seek the nearest hit as shadow rays.
  const std::uint32_t seeking = part.scene->settings.photons.enabled ? ~0U : ~std::uint32_t{shadow_ray};
  part.hides = has_material(part, [&](const Material& material) { return (material.hidden_from & seeking) != 0; });
  part.passes_light = has_material(
      part, [&](const Material& material) { return occlusion_by(*part.scene, material) != Occlusion::blocked; });
  RTCGeometry geometry =
      part.kind == triangle   ? make_triangles(device, part)
      : part.kind == sphere   ? make_user_geometry(device, part, intersect_round<sphere>, occlude_by_round<sphere>)
      : part.kind == cylinder ? make_user_geometry(device, part, intersect_round<cylinder>, occlude_by_round<cylinder>)
                              : make_user_geometry(device, part, intersect_solids, occlude_by_solids);
  rtcSetGeometryUserData(geometry, &part);
  return geometry;
}

}  // namespace wfrt::inline WFRT_TARGET
