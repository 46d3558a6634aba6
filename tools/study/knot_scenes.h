#pragma once

#include <array>
#include <string>

namespace wfrt {

// The scenes of the CPE 473 table, with a knot in place of the Stanford bunny and about as many shapes.
enum class KnotScene { spheres, triangles, shiny };
inline constexpr std::array all_knot_scenes{KnotScene::spheres, KnotScene::triangles, KnotScene::shiny};

const char* name_of(KnotScene scene);
// In POV-Ray's language, with every shape written out as an exporter would.
std::string text_of(KnotScene scene);

}  // namespace wfrt
