// Hands a packet to Embree in the way that suits its rays.
#pragma once

#include <cstring>

#include "backends/cpu_tbb/embree_api.h"
#include "backends/cpu_tbb/embree_scene.h"
#include "backends/cpu_tbb/simd.h"

namespace wfrt {

struct HitPacket {
  RayPacket rays;
  RTCHit16 hit;
};
static_assert(sizeof(HitPacket) == sizeof(RTCRayHit16) && offsetof(RayPacket, t_max) == offsetof(RTCRay16, tfar));

class PacketDispatcher {
 public:
  PacketDispatcher() = default;
  PacketDispatcher(RTCDevice device, RTCScene scene, const Group& group)
      : world(scene), native_(rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) != 0) {
    RTCBounds box;
    rtcGetSceneBounds(scene, &box);
    bounds_ = conservative({{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}});
    near_ = largest(bounds_.size()) * 0.05F;
    // Embree's own triangles go over to single rays by themselves when a packet thins out. Other shapes do not.
    singles_ = group.triangles.count == 0;
    // Debian's Embree 3.13.5 can loop for ever on a coherent AVX-512 packet among instances: its compiled code stores
    // the mask of lanes as 16 bits and reads 64.
    instances_ = group.instances.count > 0;
  }

  void intersect(EmbreeQuery& query, int* valid, HitPacket& packet) const {
    dispatch<RTCRayHit, RTCRayHit8, RTCRayHit16>(query, valid, packet.rays, &packet,
                                                 [&](auto... given) { query.intersect(world, given...); });
  }

  void occlude(EmbreeQuery& query, int* valid, RayPacket& packet) const {
    dispatch<RTCRay, RTCRay8, RTCRay16>(query, valid, packet, &packet,
                                        [&](auto... given) { query.occlude(world, given...); });
  }

  RTCScene world = nullptr;

 private:
  using HalfRow [[gnu::vector_size(32)]] = float;

  template <class Single, class Half, class Whole, class Trace>
  void dispatch(EmbreeQuery& query, int* valid, const RayPacket& rays, void* packet, const Trace& trace) const {
    alignas(64) float entries[block_lanes];
    const std::uint32_t lanes = keep_rays_through_bounds(rays, valid, entries);
    if (lanes == 0) return;
    const bool coherent = is_coherent(rays, entries, lanes);
    if (coherent && !instances_) query.set_coherent();
    if (!coherent && singles_) {
      for_each_bit(lanes, [&](Index lane) { trace_part<Single, float>(packet, lane, trace); });
    } else if (native_) {
      trace(valid, static_cast<Whole*>(packet));
    } else {
      // Without AVX-512, Embree would take a packet of 16 apart into single rays.
      for (const Index first : {0U, 8U}) {
        if ((lanes >> first & 0xFF) != 0)
          trace_part<Half, HalfRow>(packet, first, [&](Half* half) { trace(valid + first, half); });
      }
    }
  }

  // Narrower packets and single rays have the same fields in the same order. A row is copied in one piece, since Embree
  // loads it so, and would wait for two stores to merge.
  template <class Part, class Row, class Trace>
  static void trace_part(void* packet, Index first, const Trace& trace) {
    // Embree 4.3 pads a single ray's hit, so its size does not give the rows.
    constexpr std::size_t rows = min(sizeof(Part) / sizeof(Row), sizeof(HitPacket) / sizeof(float) / block_lanes);
    constexpr std::size_t t_max = offsetof(RTCRay, tfar) / sizeof(float), first_of_hit = sizeof(RTCRay) / sizeof(float);
    Part part;
    const auto wide = [&](std::size_t row) { return static_cast<float*>(packet) + row * block_lanes + first; };
    const auto narrow = [&](std::size_t row) { return reinterpret_cast<char*>(&part) + row * sizeof(Row); };
    const auto copy = [](void* to, const void* from) {
      Row row;
      std::memcpy(&row, from, sizeof row);
      std::memcpy(to, &row, sizeof row);
    };
#pragma GCC unroll 20
    for (std::size_t row = 0; row < rows; ++row) copy(narrow(row), wide(row));
    trace(&part);
    copy(wide(t_max), narrow(t_max));
#pragma GCC unroll 8
    for (std::size_t row = first_of_hit; row < rows; ++row) copy(wide(row), narrow(row));
  }

  // Many packets see only floor and sky, and a call into Embree costs more than this test.
  std::uint32_t keep_rays_through_bounds(const RayPacket& rays, int* valid, float* entries) const {
    if (bounds_.empty()) return 0;
    const Bounds3f box = bounds_;
    for_each_lane([&](Index lane) {
      const Ray ray = rays.ray(lane);
      const auto steep = [](float d) { return std::abs(d) < 1e-20F ? 1e-20F : d; };
      const Vec3f inverse = white() / Vec3f{steep(ray.direction.x), steep(ray.direction.y), steep(ray.direction.z)};
      const Vec3f a = (box.low - ray.origin) * inverse, b = (box.high - ray.origin) * inverse;
      entries[lane] = max(largest(min(a, b)), 0.0F);
      valid[lane] &= entries[lane] <= min(smallest(max(a, b)), ray.t_max) * 1.00001F ? -1 : 0;
    });
    return lanes_where([&](Index lane) { return valid[lane] != 0; });
  }

  // Whether the rays enter the scene close together and point alike.
  bool is_coherent(const RayPacket& rays, const float* entries, std::uint32_t lanes) const {
    const Index first = std::countr_zero(lanes);
    const Ray leader = rays.ray(first);
    const Vec3f start = leader.origin + leader.direction * entries[first];
    const float near = near_, alike = 0.15F;
    const std::uint32_t astray = lanes_where([&](Index lane) {
      const Ray ray = rays.ray(lane);
      return (largest(abs(ray.origin + ray.direction * entries[lane] - start)) > near) |
             (largest(abs(ray.direction - leader.direction)) > alike);
    });
    return std::popcount(lanes & astray) * 2 < std::popcount(lanes);
  }

  Bounds3f bounds_;
  float near_ = 0;
  bool native_ = false, singles_ = false, instances_ = false;
};

}  // namespace wfrt
