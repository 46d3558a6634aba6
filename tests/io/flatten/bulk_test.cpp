// Spheres and cylinders that are added in bulk.
#include <gmock/gmock.h>

#include "io/flatten/scene_assembler.h"
#include "tests/support/flattened.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

// Along x from `start`, one unit apart.
Bulk<SphereModel> row_of_spheres(std::size_t count, std::function<Rgbft(std::size_t)> colour, double start = 0) {
  return {.count = count,
          .form =
              [start](std::size_t i) {
                return SphereModel{{start + static_cast<double>(i), 0, 0}, 0.25};
              },
          .colour = std::move(colour),
          .texture = plain_texture({}, {.phong = 0.5F})};
}

Rgbft red_by_number(std::size_t i) { return {{static_cast<float>(i), 0, 0}}; }

class BulkTest : public testing::Test {
 protected:
  Diagnostics diagnostics;
  SceneAssembler assembler{diagnostics};
};

TEST_F(BulkTest, EachShapeHasItsColourAndTheFinishOfItsBulk) {
  assembler.add(row_of_spheres(9000, red_by_number));
  assembler.add(Bulk<CylinderModel>{.count = 2,
                                    .form =
                                        [](std::size_t i) {
                                          const double x = -1 - static_cast<double>(i);
                                          return CylinderModel{{x, 0, 2}, {x, 0, 3}, 0.25, i == 1};
                                        },
                                    .colour = red_by_number,
                                    .texture = plain_texture({}, {.phong = 1})});
  const Scene scene = assembler.finish();
  const auto phong_at = [&](double x) {
    return scene.texturing.finishes[scene.texturing.textures[material_at(scene, x).texture].finish].phong;
  };
  for (const double x : {1, 77, 8999}) EXPECT_TRUE(is_about(colour_at(scene, x), {x, 0, 0}));
  EXPECT_FLOAT_EQ(depth_at(scene, 5), -0.25F);
  EXPECT_FLOAT_EQ(depth_at(scene, -1), 2);
  EXPECT_FALSE(seen_at(scene, -2).found());  // through the open one
  EXPECT_EQ(phong_at(0), 0.5F);
  EXPECT_EQ(phong_at(-1), 1);
}

TEST_F(BulkTest, APaletteSharesItsMaterials) {
  assembler.add(row_of_spheres(1000, [](std::size_t i) { return red_by_number(i % 3); }));
  EXPECT_LE(assembler.finish().materials.size(), 4);
}

TEST_F(BulkTest, TranslucentShapesHaveInteriorsOfTheirOwn) {
  Bulk<SphereModel> glass = row_of_spheres(3, [](std::size_t i) { return Rgbft{white(), 0, i < 2 ? 0.5F : 0}; });
  glass.interior = std::make_shared<InteriorModel>(InteriorModel{{.ior = 1.5F}});
  assembler.add(glass);
  const Scene scene = assembler.finish();
  EXPECT_NE(material_at(scene, 0).interior, material_at(scene, 1).interior);
  EXPECT_EQ(scene.interiors[material_at(scene, 1).interior].ior, 1.5F);
  EXPECT_EQ(material_at(scene, 1).flags, translucent_material);
  EXPECT_EQ(material_at(scene, 2).flags, 0);
}

TEST_F(BulkTest, KeepsItsPrecisionFarFromZero) {
  constexpr double far = 1e9;
  assembler.scene().settings.camera.location = {far, 0, -10};
  assembler.add(row_of_spheres(3, red_by_number, far));
  EXPECT_TRUE(is_about(colour_at(assembler.finish(), far + 2), {2, 0, 0}));
}

TEST_F(BulkTest, TooManyAreRefusedAtOnce) {
  EXPECT_THAT(failure_of([&] { assembler.add(row_of_spheres(100'000'001, red_by_number)); }),
              testing::HasSubstr("too many objects"));
}

}  // namespace
}  // namespace wfrt
