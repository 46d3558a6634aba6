#include "backends/cpu_tbb/shadow_packets.h"

#include "backends/cpu_tbb/simd.h"

namespace wfrt {
namespace {

using ShadowStage = Shadow<Form::full>;

struct alignas(64) PassedLight {
  float red[block_lanes], green[block_lanes], blue[block_lanes];

  Rgb at(Index lane) const { return {red[lane], green[lane], blue[lane]}; }
  void set(Index lane, Rgb colour) {
    red[lane] = colour.x;
    green[lane] = colour.y;
    blue[lane] = colour.z;
  }
};

// The two rare steps go lane by lane, outside the code that is compiled for each instruction set.

[[gnu::noinline]] void aim_at_projector(const SceneView& scene, const ShadowStage& stage, RayPacket& packet) {
  for (Index lane = 0; lane < block_lanes; ++lane) {
    Ray ray = packet.ray(lane);
    if (ray.t_max > 0) packet.t_max[lane] = stage.passes_projector(scene, ray) ? ray.t_max : -infinity;
  }
}

[[gnu::noinline]] void filter_lanes(const SceneView& scene, const EmbreeScene& embree, const ShadowStage& stage,
                                    const RayPacket& packet, Index block, std::uint32_t lanes, PassedLight& passed) {
  for_each_bit(lanes, [&](Index lane) {
    if (packet.t_max[lane] > 0) passed.set(lane, stage.filtered(scene, embree, {block, lane}, packet.ray(lane)));
  });
}

}  // namespace

void trace_shadow_packets(const SceneView& scene, const EmbreeScene& embree, const ShadowStage& stage, Index count) {
  run_widest([&scene, &embree, &whole = stage, stage, count] {
    Index traced = 0;
    for (Index block = 0; block < blocks_for(count); ++block) {
      // Illuminate leaves a block as it was if none of it is lit.
      if (lanes_where([&](Index lane) { return stage.wave.is_lit({block, lane}); }) == 0) continue;
      for (Index n = 0; n < stage.rays_per_point(); ++n) {
        const std::uint32_t rays = lanes_where([&](Index lane) { return stage.needs_rays({block, lane}); });
        if (rays == 0) break;
        traced += std::popcount(rays);

        const AreaSample sample = stage.sample(n);
        RayPacket packet;
        if (!stage.soft())
          for_each_lane([&](Index lane) { packet.set(lane, stage.hard_ray({block, lane})); });
        else if (stage.round())
          for_each_lane([&](Index lane) { packet.set(lane, stage.round_ray({block, lane}, sample, n)); });
        else
          for_each_lane([&](Index lane) { packet.set(lane, stage.square_ray({block, lane}, sample, n)); });
        if (stage.projected()) aim_at_projector(scene, whole, packet);

        const std::uint32_t filtered = embree.occlude(packet);
        PassedLight passed;
        for_each_lane([&](Index lane) { passed.set(lane, Rgb::all(packet.t_max[lane] > -infinity ? 1 : 0)); });
        if (filtered != 0) filter_lanes(scene, embree, whole, packet, block, filtered, passed);
        for_each_lane([&](Index lane) { stage.record({block, lane}, sample.weight, passed.at(lane)); });
        if (stage.may_settle_after(n)) for_each_lane([&](Index lane) { stage.settle({block, lane}); });
      }
    }
    stage.wave.counters->shadow_rays += traced;
  });
}

}  // namespace wfrt
