#pragma once

#include "io/lua/graph.h"
#include "io/read.h"

namespace wfrt {

// What a call of gr.render asks for, with the graph as it was then.
struct RenderCall {
  Place place;
  std::optional<Object> root;
  std::string output;
  int width, height;
  Vec3d eye, view, up;
  double fov;  // vertical, in degrees
  Rgb ambient;
  std::vector<Light> lights;
};

Shot make_shot(const RenderCall& call, const std::filesystem::path& scene_file, ReadContext& context);

}  // namespace wfrt
