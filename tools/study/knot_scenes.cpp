#include "tools/study/knot_scenes.h"

#include <fmt/format.h>

#include "core/math/vector.h"

namespace wfrt {
namespace {

constexpr int knot_rings = 680, knot_ring_points = 52;  // 35,360 vertices and 70,720 triangles

Vec3d trefoil(double angle) {
  const double reach = 2 + std::cos(3 * angle);
  return {reach * std::sin(2 * angle), reach * std::cos(2 * angle), 1.2 * std::sin(3 * angle)};
}

// A vertex of a fluted tube about the trefoil.
Vec3d knot_vertex(int ring, int point) {
  const double along = 2 * pi * (ring % knot_rings) / knot_rings;
  const double around = 2 * pi * (point % knot_ring_points) / knot_ring_points;
  const Vec3d tangent = normalize(trefoil(along + 1e-4) - trefoil(along - 1e-4));
  const Vec3d side = normalize(cross(tangent, Vec3d{0, 0, 1})), up = cross(side, tangent);
  const double radius = 0.6 + 0.06 * std::sin(5 * around + 18 * along);
  return trefoil(along) + (side * std::cos(around) + up * std::sin(around)) * radius;
}

std::string pov_vector(Vec3d v) { return fmt::format("<{:.5f}, {:.5f}, {:.5f}>", v.x, v.y, v.z); }

}  // namespace

const char* name_of(KnotScene scene) {
  return scene == KnotScene::spheres ? "knot_spheres" : scene == KnotScene::triangles ? "knot_triangles" : "knot_shiny";
}

std::string text_of(KnotScene scene) {
  const bool shiny = scene == KnotScene::shiny;
  const std::string finish = fmt::format("finish {{ ambient 0.08 diffuse 0.65 specular 0.4 roughness 0.03{} }}",
                                         shiny ? " reflection 0.35" : "");
  std::string text = fmt::format(R"(#version 3.7;
global_settings {{ assumed_gamma 1 max_trace_level 6 }}
camera {{ location <3, 3.5, -10> look_at <0.3, -0.2, 0> angle 54 }}
light_source {{ <-15, 30, -25> rgb 1.2 }}
plane {{ y, -3.3 pigment {{ rgb <0.35, 0.4, 0.5> }} {} }}
)",
                                 finish);
  for (int ring = 0; ring < knot_rings; ++ring) {
    for (int point = 0; point < knot_ring_points; ++point) {
      const Vec3d at = knot_vertex(ring, point);
      const Vec3d colour = shiny ? at / 7.5 + Vec3d::all(0.5) : Vec3d{0.9, 0.8, 0.6};
      const std::string texture = fmt::format("pigment {{ rgb {} }} {}", pov_vector(colour), finish);
      if (scene != KnotScene::triangles) {
        text += fmt::format("sphere {{ {}, 0.04 {} }}\n", pov_vector(at), texture);
        continue;
      }
      for (const Vec3d corner : {knot_vertex(ring + 1, point), knot_vertex(ring, point + 1)}) {
        text += fmt::format("triangle {{ {}, {}, {} {} }}\n", pov_vector(at), pov_vector(corner),
                            pov_vector(knot_vertex(ring + 1, point + 1)), texture);
      }
    }
  }
  return text;
}

}  // namespace wfrt
