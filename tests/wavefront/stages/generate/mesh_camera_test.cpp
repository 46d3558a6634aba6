#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using MeshCameras = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, MeshCameras, testing::ValuesIn(test_backends()), backend_label);

// Red shows a ray's x at z = 1. The mesh has a face at x = 0.25 and one at 0.75, which look along z.
const std::string stage = R"(
  plane { -z, -1 pigment { gradient x color_map { [0 rgb 0] [1 rgb 1] } } finish { emission 1 } }
  #macro Face(X) triangle { <X - 0.1, 0, 0>, <X, 0.1, 0>, <X + 0.1, 0, 0> } #end
  #declare Pair = mesh { Face(0.25) Face(0.75) }
  #declare Two = mesh { Pair translate 0.1 * x }
)";

void expect_row(const Rendering& picture, const std::vector<float>& reds) {
  for (int x = 0; x < picture.width; ++x) EXPECT_NEAR(picture.red(x), reds.at(x), 1e-4) << x;
}

TEST_P(MeshCameras, GiveEachPixelItsFace) {
  const auto row = [](const std::string& camera) {
    return render(stage + "camera { mesh_camera { " + camera + " mesh { Pair } mesh { Two } } }",
                  {.width = 4, .height = 1});
  };
  expect_row(row("2 0"), {0.3F, 0.8F, 0, 0});
  expect_row(row("1 1"), {0.25F, 0.75F, 0.35F, 0.85F});
  expect_row(row("1 2 mesh { Face(0.1) Face(0.2) Face(0.3) Face(0.4) }"), {0.1F, 0.75F, 0, 0});
  expect_row(row("1 1 0.9"), {0, 0, 0, 0});
}

TEST_P(MeshCameras, FindPixelsAmongTheUvCoordinates) {
  expect_row(render(stage + R"(camera { mesh_camera { 1 3 mesh {
      triangle { <0.1, 0, 0>, <0.1, 1, 0>, <0.9, 0, 0> uv_vectors <0, 0>, <0, 2>, <2, 0> } } } })",
                    {.width = 4, .height = 1}),
             {0.1F, 0.2F, 0.3F, 0.35F});
}

}  // namespace
}  // namespace wfrt
