#pragma once

#include <array>
#include <string>

namespace wfrt {

// The scenes of the CPE 473 table, with a knot in place of the Stanford bunny and about as many shapes.
enum class TableScene { spheres, triangles, shiny };
inline constexpr std::array all_table_scenes{TableScene::spheres, TableScene::triangles, TableScene::shiny};

const char* name_of(TableScene scene);
// In POV-Ray's language, with every shape written out as an exporter would.
std::string text_of(TableScene scene);

}  // namespace wfrt
