#include <algorithm>
#include <functional>
#include <random>

#include "io/flatten/object_probe.h"
#include "tests/support/flattened.h"

namespace wfrt {
namespace {

// An object, and its inside worked out from the definitions.
struct Specimen {
  Object object;
  std::function<bool(Vec3d)> contains;
};

class RandomCsg {
 public:
  double number(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  Vec3d point(double reach) { return {number(-reach, reach), number(-reach, reach), number(-reach, reach)}; }

  Specimen make(int depth) {
    Specimen made = depth == 0 ? leaf() : combination(depth);
    const Affine3d map = rotation(point(random_() % 2 == 0 ? 0 : 180)).then(translation(point(1)));
    const bool inverted = random_() % 6 == 0;
    made.object.apply(map);
    made.object.inverted = inverted;
    made.contains = [inner = made.contains, back = map.inverse(), inverted](Vec3d p) {
      return inner(back.point(p)) != inverted;
    };
    return made;
  }

 private:
  Specimen leaf() {
    const double size = number(0.4, 1.5);
    switch (random_() % 5) {
      case 2:
      case 0: return {Object{ShapeModel{PlaneModel{{0, 1, 0}, size}}}, [=](Vec3d p) { return p.y < size; }};
      case 1:
        return {Object{ShapeModel{BoxModel{Vec3d::all(-size), Vec3d::all(size)}}},
                [=](Vec3d p) { return max_component(abs(p)) < size; }};
      default: return {Object{ShapeModel{SphereModel{{}, size}}}, [=](Vec3d p) { return length(p) < size; }};
    }
  }

  // A merge, an intersection or a difference, sometimes with enough parts to be regrouped.
  Specimen combination(int depth) {
    const auto kind = random_() % 3;
    std::vector<Object> parts;
    std::vector<std::function<bool(Vec3d)>> tests;
    for (auto count = kind != 1 && random_() % 2 == 0 ? 9 : 2; count > 0; --count) {
      Specimen part = make(static_cast<int>(random_() % depth));
      const bool cuts = kind == 2 && !parts.empty();
      if (cuts) part.object.apply(scaling(Vec3d::all(0.5)));
      part.object.inverted = part.object.inverted != cuts;
      parts.push_back(part.object);
      tests.emplace_back([inner = part.contains, cuts](Vec3d p) { return cuts ? !inner(p * 2.0) : inner(p); });
    }
    return {Object{make_compound(kind == 0 ? Combination::merge : Combination::intersection, parts)}, [=](Vec3d p) {
              const auto holds = [&](const auto& test) { return test(p); };
              return kind == 0 ? std::any_of(tests.begin(), tests.end(), holds)
                               : std::all_of(tests.begin(), tests.end(), holds);
            }};
  }

  std::mt19937 random_{5};
};

TEST(Csg, RandomTreesAgreeWithTheirDefinition) {
  RandomCsg random;
  int contacts = 0;
  for (int tree = 0; tree < 150; ++tree) {
    const Specimen specimen = random.make(3);
    const ObjectProbe probe(specimen.object);
    for (int i = 0; i < 20; ++i) {
      const Vec3d origin = random.point(3), direction = normalize(random.point(1) - origin);
      const bool inside = specimen.contains(origin);
      ASSERT_EQ(probe.contains(origin), inside) << "tree " << tree;
      const auto contact = probe.trace(origin, direction);
      const double reach = contact ? length(contact->point - origin) : 10;
      for (int step = 1; step < 20; ++step)
        ASSERT_EQ(specimen.contains(origin + direction * (reach * step / 20)), inside) << "tree " << tree;
      if (!contact) continue;
      ++contacts;
      ASSERT_TRUE(specimen.contains(contact->point - contact->normal * 1e-7)) << "tree " << tree;
      ASSERT_FALSE(specimen.contains(contact->point + contact->normal * 1e-7)) << "tree " << tree;
    }
  }
  EXPECT_GT(contacts, 500);
}

TEST(Csg, ManyCuttersFormAHierarchy) {
  const Scene scene =
      flattened("difference { box { <-1, -1, 0>, <1001, 1, 1> } #for (I, 1, 1000) sphere { I * x, 0.25 } #end }");
  const auto& nodes = scene.geometry.csg_nodes;
  std::vector<int> children(nodes.size());
  for (std::size_t i = 1; i < nodes.size(); ++i) ++children[nodes[i].parent];
  EXPECT_LE(*std::max_element(children.begin(), children.end()), 4);
  EXPECT_NEAR(depth_at(scene, 500), 0.25, 1e-4);
  EXPECT_NEAR(depth_at(scene, 500.5), 0, 1e-4);
}

TEST(Csg, PartsAreBoundedByTheirSiblings) {
  const Scene scene = flattened("difference { sphere { 0, 1 } plane { y, 0 } box { 5, 6 } plane { <1, 1, 1>, -0.5 } }");
  const Range seen = scene.geometry.groups[0].solids;
  EXPECT_EQ(seen.count, 3U);
  EXPECT_TRUE(scene.geometry.unbounded_solids.empty());
  EXPECT_TRUE(is_about(scene.geometry.solids[seen.first].bounds.low, {-1, 0, -1}));
  EXPECT_TRUE(is_about(scene.geometry.solids[seen.first + 1].bounds.high, {1, 0, 1}));
}

TEST(Csg, APolyhedronOfPlanesIsBounded) {
  const Scene scene = flattened(R"(
    intersection { #for (I, 0, 7) plane { <mod(I, 2), mod(div(I, 2), 2), div(I, 4)> - 0.5, 1 } #end })");
  EXPECT_TRUE(scene.geometry.unbounded_solids.empty());
  EXPECT_TRUE(is_about(scene.geometry.groups[0].bounds.high, Vec3d::all(std::sqrt(3)), 1e-3));
  EXPECT_NEAR(depth_at(scene, 0.5, 0.25), 0.75 - std::sqrt(3), 1e-4);
  const Scene open = flattened("intersection { #for (I, 0, 3) plane { y + x, 1 rotate 90 * I * y } #end }");
  EXPECT_EQ(open.geometry.unbounded_solids.size(), 4U);
}

TEST(Csg, EndlessPartsStayBoundedWhenTurned) {
  const Scene scene =
      flattened("intersection { quadric { x + z, 0, 0, -1 } plane { y, 1 } plane { -y, 1 } rotate 45 * z }");
  EXPECT_TRUE(scene.geometry.unbounded_solids.empty());
  EXPECT_NEAR(depth_at(scene, 0), -1, 1e-5);
  const Scene cone = flattened("intersection { quadric { <1, -1, 1>, 0, 0, 0 } plane { y, 2 } plane { -y, 0 } }");
  EXPECT_TRUE(cone.geometry.unbounded_solids.empty());
  EXPECT_TRUE(is_about(cone.geometry.groups[0].bounds.high, {2, 2, 2}, 1e-3));
  EXPECT_NEAR(depth_at(cone, 0, 1.5), -1.5, 1e-5);
}

TEST(Csg, APatchShowsWithinItsSiblings) {
  const Scene scene =
      flattened("intersection { quadric { x + y, 0, 0, -1 } triangle { -9 * (x + y), 9 * (x - y), 9 * y } }");
  EXPECT_NEAR(depth_at(scene, 0.5), 0, 1e-5);
  EXPECT_FALSE(seen_at(scene, 0.9, 0.9).found());
}

TEST(Csg, AUnionKeepsInnerSurfacesAndAMergeDoesNot) {
  const std::string parts = " { sphere { 0, 2 } sphere { z, 2 } }";
  EXPECT_NEAR(first_along(flattened("union" + parts), {}, {0, 0, 1}).t, 2, 1e-5);
  EXPECT_NEAR(first_along(flattened("merge" + parts), {}, {0, 0, 1}).t, 3, 1e-5);
  EXPECT_TRUE(flattened("union" + parts).geometry.csg_nodes.empty());
}

TEST(Csg, AClipOpensWithoutCappingAndMovesWithLaterTransforms) {
  EXPECT_NEAR(depth_at(flattened("sphere { 0, 1 clipped_by { plane { -z, 0 } } translate 3 * z }"), 0), 4, 1e-5);
  EXPECT_NEAR(depth_at(flattened("sphere { 0, 1 translate 3 * z clipped_by { plane { -z, 0 } } }"), 0), 2, 1e-5);
  EXPECT_NEAR(depth_at(flattened("sphere { 3 * z, 1 clipped_by { plane { -z, 0 } translate 3 * z } }"), 0), 4, 1e-5);
  EXPECT_FALSE(
      seen_at(flattened("plane { z, 0 bounded_by { sphere { 0, 1 } } clipped_by { bounded_by } }"), 0.8, 0.8).found());
}

TEST(Csg, AClippingBoxThatCutsNothingIsDropped) {
  const Scene whole = flattened("sphere { 0, 1 clipped_by { box { -2, 2 rotate 30 * y } } translate 3 * z }");
  EXPECT_EQ(whole.geometry.spheres.size(), 1U);
  EXPECT_TRUE(whole.geometry.csg_nodes.empty());
  EXPECT_NEAR(depth_at(flattened("sphere { 0, 1 clipped_by { box { <-2, -2, 0>, 2 } } }"), 0), 1, 1e-5);
  EXPECT_NEAR(depth_at(flattened("sphere { 0, 1 clipped_by { box { -2, 2 translate 2 * z } } }"), 0), 1, 1e-5);
  EXPECT_FALSE(seen_at(flattened("sphere { 0, 1 clipped_by { box { -2, 2 inverse } } }"), 0).found());
}

TEST(Csg, AMeshIsSolidOnlyWithAnInsideVector) {
  // Rays along the inside vector meet this octahedron's vertices and edges exactly.
  const std::string mesh = R"(mesh2 { vertex_vectors { 6, x, y, -x, -y, z, -z }
    face_indices { 8, <0, 1, 4>, <1, 2, 4>, <2, 3, 4>, <3, 0, 4>, <1, 0, 5>, <2, 1, 5>, <3, 2, 5>, <0, 3, 5> } )";
  const Scene scene = flattened("difference { box { -2 * (x + y), 2 } " + mesh + "inside_vector z } }");
  EXPECT_NEAR(depth_at(scene, 0), 1, 1e-5);
  EXPECT_NEAR(depth_at(scene, 0.25), 0.75, 1e-5);
  EXPECT_NEAR(depth_at(scene, 1.5), 0, 1e-5);
  EXPECT_FALSE(seen_at(flattened("difference { box { -2 * (x + y), 2 } " + mesh + "} }"), 1.5).found());
}

TEST(Csg, PartsTakeWhatTheyLackFromAncestors) {
  const Scene scene = flattened(R"(
    union {
      sphere { 0, 1 } sphere { 3 * x, 1 finish { phong 1 } }
      difference { box { 6 * x - 1, 6 * x + 1 no_shadow } sphere { 6 * x - z, 0.5 pigment { rgb z } } double_illuminate }
      pigment { rgb x } no_reflection
    })");
  EXPECT_TRUE(is_about(colour_at(scene, 0), {1, 0, 0}));
  EXPECT_TRUE(is_about(colour_at(scene, 3), {0, 0, 0}));
  EXPECT_TRUE(is_about(colour_at(scene, 6), {0, 0, 1}));
  EXPECT_TRUE(is_about(colour_at(scene, 6.9), {1, 0, 0}));
  EXPECT_EQ(material_at(scene, 6.9).hidden_from, reflected_ray);
  EXPECT_EQ(material_at(scene, 6.9).flags, double_illuminate);
}

TEST(Csg, PartsOfATreeHideOnlyAsPovRayLetsThem) {
  const std::string part = " { sphere { 0, 1 no_shadow no_image no_reflection } sphere { 9, 1 } ";
  const auto hidden = [](const std::string& text) {
    const Scene scene = flattened(text);
    return scene.materials[scene.geometry.solids.back().material].hidden_from;
  };
  EXPECT_EQ(hidden("merge" + part + "}"), direct_ray | reflected_ray);
  EXPECT_EQ(hidden("union" + part + "clipped_by { plane { y, 20 } } }"), reflected_ray);
  EXPECT_EQ(hidden("difference" + part + "}"), 0U);
  EXPECT_EQ(hidden("difference" + part + "no_shadow }"), shadow_ray);
}

TEST(Csg, OnlyBareCuttersAreCutaways) {
  const Scene scene = flattened(R"(
    difference { box { -2, 2 pigment { rgbt 0.5 } } sphere { -2 * z - x, 0.5 } sphere { -2 * z + x, 0.5 pigment { rgb 1 } }
                 cutaway_textures })");
  EXPECT_EQ(material_at(scene, -1).flags, cutaway_textures | translucent_material);
  EXPECT_EQ(material_at(scene, -1).interior, material_at(scene, 0).interior);
  EXPECT_EQ(material_at(scene, 1).flags, 0U);
}

}  // namespace
}  // namespace wfrt
