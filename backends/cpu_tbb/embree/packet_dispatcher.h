// Hands rays to Embree in the way that suits them: as a packet, or one by one.
#pragma once

#include "backends/cpu_tbb/embree/embree_shapes.h"

namespace wfrt::inline WFRT_TARGET {

// What Embree's own record says after a call.
struct EmbreeResult {
  Float t_max;
  UInt geometry = RTC_INVALID_GEOMETRY_ID, primitive = 0, instance = 0;
  Float u = 0, v = 0;
};

class PacketDispatcher {
 public:
  PacketDispatcher() = default;
  PacketDispatcher(RTCDevice device, RTCScene scene, const SceneView& view) : scene_(scene) {
    const auto native =
        lane_count == 16 ? RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED : RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED;
    packets_ = lane_count > 1 && rtcGetDeviceProperty(device, native) != 0;
    RTCBounds box;
    rtcGetSceneBounds(scene, &box);
    bounds_ = conservative({{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}});
    near_ = max_component(bounds_.size()) * 0.05F;
    // Embree's own triangles go over to single rays by themselves when a packet thins out. Solids cost as much for one
    // lane as for all.
    const auto& geometry = view.geometry;
    scatters_ = geometry.groups[0].triangles.count == 0 &&
                geometry.spheres.size() + geometry.cylinders.size() + geometry.triangles.size() >
                    16 * (geometry.solids.size() + 1);
    // Debian's Embree 3.13.5 can loop for ever on a coherent AVX-512 packet among instances: its compiled code stores
    // the mask of lanes as 16 bits and reads 64.
    instances_ = !geometry.instances.empty();
  }

  // Each ray ends at result.t_max.
  template <bool wants_hit>
  WFRT_INLINE void trace(EmbreeQuery& query, Mask active, EmbreeResult& result) const {
    Float entry;
    active = keep_rays_through_bounds(query.ray, result.t_max, active, entry);
    if (none(active)) return;
#ifdef WFRT_SIMD
    if (packets_) {
      const bool coherent = is_coherent(query.ray, entry, active);
      if (coherent && !instances_) query.set_coherent();
      if (coherent || !scatters_) return trace_packet<wants_hit>(query, active, result);
    }
#endif
    for_each_lane(active, [&](int lane) { trace_single<wants_hit>(query, lane, result); });
  }

 private:
#ifdef WFRT_SIMD
  template <bool wants_hit>
  WFRT_INLINE void trace_packet(EmbreeQuery& query, Mask active, EmbreeResult& result) const {
    std::conditional_t<lane_count == 16, RTCRayHit16, RTCRayHit8> packet;
    auto& rays = packet.ray;
    const RayLanes& ray = query.ray;
    store_lanes(rays.org_x, ray.origin.x);
    store_lanes(rays.org_y, ray.origin.y);
    store_lanes(rays.org_z, ray.origin.z);
    store_lanes(rays.tnear, ray.t_min);
    store_lanes(rays.dir_x, ray.direction.x);
    store_lanes(rays.dir_y, ray.direction.y);
    store_lanes(rays.dir_z, ray.direction.z);
    store_lanes(rays.time, Float(0));
    store_lanes(rays.tfar, result.t_max);
    store_lanes(rays.mask, ray.kind);
    store_lanes(rays.id, lane_numbers());
    store_lanes(rays.flags, UInt(0));
    alignas(64) int valid[lane_count];
    store_lanes(valid, select(active, -1, 0));
    if constexpr (wants_hit) {
      auto& hits = packet.hit;
      store_lanes(hits.geomID, UInt(RTC_INVALID_GEOMETRY_ID));
      store_lanes(hits.instID[0], UInt(RTC_INVALID_GEOMETRY_ID));
      query.trace(scene_, valid, &packet);
      result = {load_lanes(rays.tfar),      load_lanes(hits.geomID), load_lanes(hits.primID),
                load_lanes(hits.instID[0]), load_lanes(hits.u),      load_lanes(hits.v)};
    } else {
      query.trace(scene_, valid, &rays);
      result.t_max = load_lanes(rays.tfar);
    }
  }
#endif

  template <bool wants_hit>
  WFRT_INLINE void trace_single(EmbreeQuery& query, int lane, EmbreeResult& result) const {
    const Ray ray = get_lane(query.ray, lane);
    RTCRayHit single;
    single.ray = {ray.origin.x,
                  ray.origin.y,
                  ray.origin.z,
                  ray.t_min,
                  ray.direction.x,
                  ray.direction.y,
                  ray.direction.z,
                  0,
                  get_lane(result.t_max, lane),
                  ray.kind,
                  static_cast<unsigned>(lane),
                  0};
    if constexpr (wants_hit) {
      single.hit.geomID = single.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
      query.trace(scene_, nullptr, &single);
      if (single.hit.geomID == RTC_INVALID_GEOMETRY_ID) return;
      set_lane(result.geometry, lane, single.hit.geomID);
      set_lane(result.primitive, lane, single.hit.primID);
      set_lane(result.instance, lane, single.hit.instID[0]);
      set_lane(result.u, lane, single.hit.u);
      set_lane(result.v, lane, single.hit.v);
    } else {
      query.trace(scene_, nullptr, &single.ray);
    }
    set_lane(result.t_max, lane, single.ray.tfar);
  }

  // Many packets see only floor and sky, and a call into Embree costs more than this test.
  WFRT_INLINE Mask keep_rays_through_bounds(const RayLanes& ray, Float t_max, Mask active, Float& entry) const {
    constexpr float slack = 1.00001F;
    if (bounds_.empty()) return false;
    const auto inverse = [](Float d) { return 1 / select(abs(d) < 1e-20F, 1e-20F, d); };
    const Float3 scale{inverse(ray.direction.x), inverse(ray.direction.y), inverse(ray.direction.z)};
    const Float3 a = (bounds_.low - ray.origin) * scale, b = (bounds_.high - ray.origin) * scale;
    entry = max(max_component(min(a, b)), 0.0F);
    return active && t_max > ray.t_min && entry <= min(min_component(max(a, b)), t_max) * slack;
  }

  // Whether most rays enter the scene close to the first and point alike.
  WFRT_INLINE bool is_coherent(const RayLanes& ray, Float entry, Mask active) const {
    constexpr float alike = 0.15F;
    const UInt leader = first_lane(active);
    const auto apart = [&](const Float3& v) {
      return max_component(abs(v - Float3{permute(v.x, leader), permute(v.y, leader), permute(v.z, leader)}));
    };
    const Mask astray = apart(ray.origin + ray.direction * entry) > near_ || apart(ray.direction) > alike;
    return count_lanes(active && astray) * 2 < count_lanes(active);
  }

  RTCScene scene_ = nullptr;
  Bounds3f bounds_;
  float near_ = 0;
  bool packets_ = false, scatters_ = false, instances_ = false;
};

}  // namespace wfrt::inline WFRT_TARGET
