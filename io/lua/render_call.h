#pragma once

#include "io/base/read_context.h"
#include "io/lua/graph.h"

namespace wfrt {

// The arguments of a call of gr.render, with the graph as it was then.
struct RenderCall {
  SourceLocation where;
  std::optional<Object> root;
  std::string output;
  int width, height;
  Vec3d eye, view, up;
  double fov;  // vertical, in degrees
  Rgb ambient;
  std::vector<Light> lights;
};

RenderRequest make_request(const RenderCall& call, const std::filesystem::path& scene_file, ReadContext& context);

}  // namespace wfrt
