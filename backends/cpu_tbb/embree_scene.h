#pragma once

#include <memory>

#include "wavefront/wave.h"

namespace wfrt {

// A block of rays, laid out as Embree's packets are.
struct alignas(64) RayPacket {
  float origin[3][block_lanes];
  float t_min[block_lanes];
  float direction[3][block_lanes];
  float time[block_lanes];
  float t_max[block_lanes];  // 0 or less in a lane with no ray
  std::uint32_t kind[block_lanes], id[block_lanes], flags[block_lanes];

  Ray ray(Index lane) const {
    return {{origin[0][lane], origin[1][lane], origin[2][lane]},
            t_min[lane],
            {direction[0][lane], direction[1][lane], direction[2][lane]},
            t_max[lane],
            kind[lane]};
  }

  void set(Index lane, const Ray& ray) {
    origin[0][lane] = ray.origin.x;
    origin[1][lane] = ray.origin.y;
    origin[2][lane] = ray.origin.z;
    direction[0][lane] = ray.direction.x;
    direction[1][lane] = ray.direction.y;
    direction[2][lane] = ray.direction.z;
    t_min[lane] = ray.t_min;
    t_max[lane] = ray.t_max;
    kind[lane] = ray.kind;
    id[lane] = lane;
    time[lane] = 0;
    flags[lane] = 0;
  }
};

// Embree's hierarchies over a scene: a tracer like the octree's, which also takes packets.
class EmbreeScene {
 public:
  // `view` must outlive this. The more rays are expected, the more care goes into the hierarchies.
  EmbreeScene(const SceneView& view, double expected_rays);
  ~EmbreeScene();

  template <Form>
  Hit nearest(const SceneView& /*scene*/, const Ray& ray) const {
    return nearest(ray);
  }
  Hit nearest(const Ray& ray) const;
  // For the first `count` rays of the queue.
  void nearest(Queue<Ray> rays, Queue<Hit> hits, Index count) const;
  // Sets t_max to -infinity in the lanes that are blocked, and returns a bit for each that is filtered.
  std::uint32_t occlude(RayPacket& packet) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wfrt
