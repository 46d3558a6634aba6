#include "backends/cpu_tbb/embree/embree_scene.h"

#include <deque>
#include <vector>

#include "backends/cpu_tbb/embree/packet_dispatcher.h"
#include "core/intersect/unbounded.h"
#include "wavefront/backend.h"

namespace wfrt::inline WFRT_TARGET {

class EmbreeScene::State {
 public:
  State(const SceneView& scene, double expected_rays, const std::string& max_isa)
      : view(scene), device_(rtcNewDevice(max_isa.empty() ? "" : ("max_isa=" + max_isa).c_str()), rtcReleaseDevice) {
    check();
    const auto& geometry = view.geometry;
    // Morton codes build several times faster than the surface area heuristic, and trace somewhat slower.
    const bool few_rays = expected_rays < 4.0 * (geometry.triangles.size() + geometry.spheres.size());
    for (Index i = 0; i < geometry.groups.size(); ++i)
      groups_.emplace_back(rtcNewScene(device_.get()), rtcReleaseScene);
    for (Index i = geometry.groups.size(); i-- > 0;)
      build(i, few_rays ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
    dispatcher = PacketDispatcher(device_.get(), groups_.at(0).get(), view);
  }

  const SceneView& view;
  PacketDispatcher dispatcher;

 private:
  void check() const {
    const RTCError error = rtcGetDeviceError(device_.get());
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
    RTCScene scene = groups_[index].get();
    // Robust for watertight meshes. Compact saves a tenth of a point cloud's memory, and traces a little slower.
    constexpr Index many_spheres = 2'000'000;
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST |
                                (group.spheres.count > many_spheres ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE));
    rtcSetSceneBuildQuality(scene, quality);
    for (const EmbreePart& part : {EmbreePart{&view, PrimitiveKind::triangle, group.triangles},
                                   EmbreePart{&view, PrimitiveKind::sphere, group.spheres},
                                   EmbreePart{&view, PrimitiveKind::cylinder, group.cylinders},
                                   EmbreePart{&view, PrimitiveKind::solid, group.solids}}) {
      if (part.range.count > 0)
        attach(scene, make_embree_geometry(device_.get(), parts_.emplace_back(part)), static_cast<unsigned>(part.kind),
               quality);
    }
    for (Index i = group.instances.first; i < group.instances.end(); ++i) {
      const Instance& instance = view.geometry.instances[i];
      RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(geometry, groups_[instance.group].get());
      rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &instance.from_group);
      attach(scene, geometry, first_instance_id + i, quality);
    }
    rtcCommitScene(scene);
    check();
  }

  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
  std::deque<EmbreePart> parts_;
  std::vector<std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>> groups_;
};

EmbreeScene::EmbreeScene(const SceneView& view, double expected_rays, const std::string& max_isa)
    : state_(std::make_unique<State>(view, expected_rays, max_isa)) {}
EmbreeScene::~EmbreeScene() = default;

WFRT_FLATTEN WFRT_HD_NOINLINE HitLanes EmbreeScene::nearest(const SceneView& view, const RayLanes& ray,
                                                            Mask active) const {
  HitLanes nearest = nearest_plane(view, ray);
  EmbreeQuery query(ray);
  query.nearest = &nearest;
  EmbreeResult result{.t_max = nearest.t};
  state_->dispatcher.trace<true>(query, active, result);
  for_each_unique(
      result.instance, active && result.geometry != RTC_INVALID_GEOMETRY_ID, [&](unsigned embree_id, Mask lanes) {
        const Index instance = instance_of(embree_id);
        const Group& group = view.geometry.groups[instance == no_index ? 0 : view.geometry.instances[instance].group];
        assign_where(lanes, nearest,
                     {result.t_max, primitive_id(PrimitiveKind::triangle, group.triangles.first) + result.primitive,
                      instance, result.u, result.v});
      });
  intersect_unbounded_solids(view, ray, active, nearest);
  nearest.primitive = select(active, nearest.primitive, UInt(no_index));
  nearest.t = select(nearest.found(), nearest.t, infinity);
  return nearest;
}

WFRT_FLATTEN WFRT_HD_NOINLINE Mask EmbreeScene::occluded(const SceneView& view, const RayLanes& ray, Mask active,
                                                         CrossingList* crossings) const {
  Mask blocked = occlude_by_planes(view, ray, active, crossings);
  EmbreeQuery query(ray);
  query.crossings = crossings;
  EmbreeResult result{.t_max = ray.t_max};
  state_->dispatcher.trace<false>(query, active && !blocked, result);
  blocked |= active && result.t_max == -infinity;
  return blocked || occlude_by_unbounded_solids(view, ray, active && !blocked, crossings);
}

}  // namespace wfrt::inline WFRT_TARGET
