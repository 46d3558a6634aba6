#include "backends/cpu_tbb/embree_scene.h"

#include <deque>
#include <string>
#include <vector>

#include "backends/cpu_tbb/embree_shapes.h"
#include "backends/cpu_tbb/packet_dispatcher.h"
#include "wavefront/backend.h"

namespace wfrt {

struct EmbreeScene::State {
  const SceneView& view;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::deque<EmbreePart> parts;
  std::vector<std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>> groups;
  PacketDispatcher dispatcher;

  void check() const {
    const RTCError error = rtcGetDeviceError(device.get());
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) throw BackendError("Embree failed with error " + std::to_string(error));
  }

  static void attach(RTCScene scene, RTCGeometry geometry, unsigned id, RTCBuildQuality quality) {
    rtcSetGeometryMask(geometry, ~0U);
    rtcSetGeometryBuildQuality(geometry, quality);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
  }

  void build(Index index, RTCBuildQuality quality) {
    const Group& group = view.geometry.groups[index];
    RTCScene scene = groups[index].get();
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);  // for watertight meshes
    rtcSetSceneBuildQuality(scene, quality);
    for (const EmbreePart& part :
         {EmbreePart{&view, PrimitiveKind::triangle, group.triangles},
          EmbreePart{&view, PrimitiveKind::sphere, group.spheres}, EmbreePart{&view, PrimitiveKind::rod, group.rods},
          EmbreePart{&view, PrimitiveKind::solid, group.solids}}) {
      if (part.range.count > 0)
        attach(scene, make_embree_geometry(device.get(), parts.emplace_back(part)), static_cast<unsigned>(part.kind),
               quality);
    }
    for (Index i = group.instances.first; i < group.instances.end(); ++i) {
      const Instance& instance = view.geometry.instances[i];
      RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(geometry, groups[instance.group].get());
      rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &instance.from_group);
      attach(scene, geometry, first_instance_id + i, quality);
    }
    rtcCommitScene(scene);
    check();
  }

  // Embree's ids as a primitive of `group`.
  static PrimitiveId primitive_in(const Group& group, unsigned geometry, unsigned primitive) {
    const Index first = geometry == 0   ? group.triangles.first
                        : geometry == 1 ? group.spheres.first
                        : geometry == 2 ? group.rods.first
                                        : group.solids.first;
    return primitive_id(static_cast<PrimitiveKind>(geometry), first + primitive);
  }

  // Completes a hit that came from Embree with the ids of group 0.
  [[gnu::noinline]] Hit finish(const Ray& ray, Hit hit, unsigned geometry, unsigned primitive,
                               unsigned instance) const {
    if (geometry != RTC_INVALID_GEOMETRY_ID && instance != RTC_INVALID_GEOMETRY_ID) {
      hit.instance = instance - first_instance_id;
      hit.primitive =
          primitive_in(view.geometry.groups[view.geometry.instances[hit.instance].group], geometry, primitive);
      // Embree moves the ray into the instance with other roundings than ours, which a solid's exact hit must follow.
      if (kind_of(hit.primitive) == PrimitiveKind::solid) hit = repeated(ray, hit);
    }
    for (const Index solid : view.geometry.unbounded_solids)
      test_nearest<Form::full>(view, primitive_id(PrimitiveKind::solid, solid), no_index, ray, hit);
    return hit.found() ? hit : Hit{};
  }

  Hit repeated(const Ray& ray, const Hit& hit) const {
    Ray inner = ray_in_group(view.geometry.instances[hit.instance], ray);
    inner.t_max = hit.t * 1.0001F;
    Hit again = first_hit<Form::full>(view, hit.primitive, inner);
    again.instance = hit.instance;
    return again.t <= inner.t_max ? again : hit;
  }

  void nearest_in_block(Queue<Ray> rays, Queue<Hit> hits, Index block, Index count) const {
    HitPacket packet;
    RayPacket& lanes = packet.rays;
    alignas(64) int valid[block_lanes];
    alignas(64) PrimitiveId planes[block_lanes];
    for_each_lane([&](Index lane) {
      const Ray ray = rays[Slot(block, lane)];
      lanes.set(lane, ray);
      valid[lane] = ((ray.t_max > 0) & (block * block_lanes + lane < count)) ? -1 : 0;
      planes[lane] = no_index;
      packet.hit.geomID[lane] = packet.hit.primID[lane] = packet.hit.instID[0][lane] = RTC_INVALID_GEOMETRY_ID;
      packet.hit.u[lane] = packet.hit.v[lane] = 0;
    });
    for (Index i = 0; i < view.geometry.planes.size(); ++i) {
      const Plane& plane = view.geometry.planes[i];
      const Vec3f normal = narrow(plane.normal);
      const auto distance = static_cast<float>(plane.distance);
      const std::uint32_t hidden_from = view.skins[plane.skin].hidden_from;
      for_each_lane([&](Index lane) {
        const Ray ray = lanes.ray(lane);
        const float t = plane_distance(normal, distance, ray);
        const bool nearer = (t < ray.t_max) & ((hidden_from & ray.kind) == 0);
        const PrimitiveId last = planes[lane];
        lanes.t_max[lane] = nearer ? t : ray.t_max;
        planes[lane] = nearer ? primitive_id(PrimitiveKind::plane, i) : last;
      });
    }
    EmbreeQuery query;
    dispatcher.intersect(query, valid, packet);

    const Group group = view.geometry.groups[0];
    for_each_lane([&](Index lane) {
      const unsigned geometry = packet.hit.geomID[lane];
      const PrimitiveId plane = planes[lane], other = primitive_in(group, geometry, packet.hit.primID[lane]);
      hits.store(Slot(block, lane), {lanes.t_max[lane], geometry == RTC_INVALID_GEOMETRY_ID ? plane : other, no_index,
                                     packet.hit.u[lane], packet.hit.v[lane]});
    });
    if (view.geometry.instances.empty() && view.geometry.unbounded_solids.empty()) return;
    for (Index lane = 0; lane < block_lanes; ++lane) {
      const Slot slot(block, lane);
      if (block * block_lanes + lane < count && rays[slot].t_max > 0)
        hits.store(slot, finish(rays[slot], hits[slot], packet.hit.geomID[lane], packet.hit.primID[lane],
                                packet.hit.instID[0][lane]));
    }
  }

  std::uint32_t occlude(RayPacket& packet) const {
    EmbreeQuery query;
    for (const Plane& plane : view.geometry.planes) {
      const Occlusion occlusion = occlusion_by(view, view.skins[plane.skin]);
      if (occlusion == Occlusion::clear) continue;
      const Vec3f normal = narrow(plane.normal);
      const auto distance = static_cast<float>(plane.distance);
      const auto meets = [&](Index lane) {
        return plane_distance(normal, distance, packet.ray(lane)) < packet.t_max[lane];
      };
      if (occlusion == Occlusion::blocked) {
        for_each_lane([&](Index lane) { packet.t_max[lane] = meets(lane) ? -infinity : packet.t_max[lane]; });
      } else {
        for (Index lane = 0; lane < block_lanes; ++lane) query.filtered |= meets(lane) ? 1U << lane : 0;
      }
    }
    alignas(64) int valid[block_lanes];
    for_each_lane([&](Index lane) { valid[lane] = packet.t_max[lane] > packet.t_min[lane] ? -1 : 0; });
    dispatcher.occlude(query, valid, packet);

    for (const Index solid : view.geometry.unbounded_solids) {
      for (Index lane = 0; lane < block_lanes; ++lane) {
        if (packet.t_max[lane] <= 0) continue;
        const Occlusion occlusion =
            test_occlusion<Form::full>(view, primitive_id(PrimitiveKind::solid, solid), packet.ray(lane));
        if (occlusion == Occlusion::blocked) packet.t_max[lane] = -infinity;
        if (occlusion == Occlusion::filtered) query.filtered |= 1U << lane;
      }
    }
    return query.filtered;
  }
};

EmbreeScene::EmbreeScene(const SceneView& view, double expected_rays) : state_(new State{view}) {
  State& state = *state_;
  state.check();
  const auto& geometry = view.geometry;
  // Morton codes build several times faster than the surface area heuristic, and trace somewhat slower.
  const bool few_rays = expected_rays < 4.0 * (geometry.triangles.size() + geometry.spheres.size());
  for (Index i = 0; i < geometry.groups.size(); ++i)
    state.groups.emplace_back(rtcNewScene(state.device.get()), rtcReleaseScene);
  for (Index i = geometry.groups.size(); i-- > 0;)
    state.build(i, few_rays ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
  state.dispatcher = PacketDispatcher(state.device.get(), state.groups.at(0).get(), geometry.groups[0]);
}

EmbreeScene::~EmbreeScene() = default;

Hit EmbreeScene::nearest(const Ray& ray) const {
  const SceneView& view = state_->view;
  Hit hit{.t = ray.t_max};
  for_each_unbounded<Form::lean>(view,
                                 [&](PrimitiveId plane) { test_nearest<Form::lean>(view, plane, no_index, ray, hit); });
  RTCRayHit query{{ray.origin.x, ray.origin.y, ray.origin.z, ray.t_min, ray.direction.x, ray.direction.y,
                   ray.direction.z, 0, hit.t, ray.kind}};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  EmbreeQuery().intersect(state_->dispatcher.world, &query);
  const RTCHit& found = query.hit;
  if (found.geomID != RTC_INVALID_GEOMETRY_ID)
    hit = {query.ray.tfar, State::primitive_in(view.geometry.groups[0], found.geomID, found.primID), no_index, found.u,
           found.v};
  return state_->finish(ray, hit, found.geomID, found.primID, found.instID[0]);
}

void EmbreeScene::nearest(Queue<Ray> rays, Queue<Hit> hits, Index count) const {
  run_widest([=, state = state_.get()] {
    for (Index block = 0; block < blocks_for(count); ++block) state->nearest_in_block(rays, hits, block, count);
  });
}

std::uint32_t EmbreeScene::occlude(RayPacket& packet) const {
  std::uint32_t filtered = 0;
  run_widest([&, state = state_.get()] { filtered = state->occlude(packet); });
  return filtered;
}

}  // namespace wfrt
