#include <array>
#include <bit>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

// Something of everything that makes rays, and of every kind of primitive.
const std::string busy_scene = R"(
  camera { location <0, 3, -9> look_at <0, 1, 0> }
  light_source { <-5, 8, -6> rgb 0.8 area_light 2 * x, 2 * z, 3, 3 jitter }
  light_source { <6, 4, -5> rgb 0.4 spotlight point_at 0 }
  background { rgb <0.2, 0.3, 0.5> }
  plane { y, 0 pigment { checker rgb 0.9 rgb 0.3 } finish { reflection 0.2 } }
  sphere { <-1.5, 1, -1>, 1 pigment { rgbf <0.9, 1, 0.9, 0.9> } finish { specular 0.5 reflection 0.1 } interior { ior 1.5 } }
  difference { box { -1, 1 } sphere { 0, 1.25 } rotate 30 * y translate <1.5, 1, 0> pigment { bozo } finish { phong 1 } }
  #declare Stream = seed(5);
  #macro Somewhere() <rand(Stream) * 8 - 4, rand(Stream) * 3, rand(Stream) * 3 + 1> #end
  #for (I, 1, 30)
    #local P = Somewhere();
    sphere { Somewhere(), 0.2 pigment { rgb P / 4 + 0.5 } finish { reflection 0.3 } }
    cylinder { P, P + <0.5, 0.4, 0.1>, 0.1 pigment { rgb <1, 0.6, 0.1> } }
    triangle { P, P + x, P + y pigment { rgbt <0.2, 0.4, 1, 0.4> } }
  #end
)";

bool same_bytes(const Pixel& a, const Pixel& b) {
  using Words = std::array<std::uint32_t, 4>;
  return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

int differing_pixels(const Rendering& a, const Rendering& b, const Rect& rect) {
  int count = 0;
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x) count += same_bytes(a.at(x, y), b.at(x, y)) ? 0 : 1;
  }
  return count;
}

class Reproducible : public OnEveryBackend {
 protected:
  static void expect_same_bytes(const Scene& scene, const RenderOptions& options) {
    const Rect whole{0, 0, options.width, options.height}, part{5, 7, options.width - 11, 9};
    const Rendering first = render(scene, options);
    ASSERT_TRUE(shows_something(first));
    const auto changed = [&](auto change) {
      RenderOptions other = options;
      change(other);
      return render(scene, other);
    };
    EXPECT_EQ(differing_pixels(first, changed([](RenderOptions& o) { o.threads = 1, o.queue_size = 48; }), whole), 0);
    EXPECT_EQ(differing_pixels(first, changed([](RenderOptions& o) { o.threads = 5, o.queue_size = 3000; }), whole), 0);
    EXPECT_EQ(differing_pixels(first, changed([&](RenderOptions& o) { o.region = part; }), part), 0);
  }
};
INSTANTIATE_TEST_SUITE_P(Backends, Reproducible, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Reproducible, WithSupersampling) {
  expect_same_bytes(scene_from(busy_scene), {.width = 45, .height = 34, .samples = 2});
}

TEST_P(Reproducible, WithEitherAntiAliasing) {
  for (const int method : {1, 2})
    expect_same_bytes(scene_from(busy_scene),
                      {.width = 40, .height = 20, .anti_aliasing = AntiAliasing{.method = method}});
}

TEST_P(Reproducible, WithRadiosity) {
  expect_same_bytes(scene_from("global_settings { radiosity { recursion_limit 1 } max_trace_level 2 }" + busy_scene),
                    {.width = 20, .height = 16});
}

TEST_P(Reproducible, WithMediaPhotonsDispersionAndSubsurface) {
  expect_same_bytes(scene_from(busy_scene + R"(
    global_settings { photons { count 2000 media 5 } subsurface { samples 8, 3 } }
    media { scattering { 2, 0.01 } intervals 3 samples 2 jitter 0.5 }
    sphere { <0, 2, -3>, 0.7 pigment { rgbf 1 } interior { ior 1.5 dispersion 1.1 dispersion_samples 3 }
             photons { target refraction on } }
    sphere { <1, 0.8, -3>, 0.7 hollow pigment { rgbt 1 } photons { refraction on }
             interior { media { emission 0.5 scattering { 1, 1 } samples 4 density { bozo scale 0.3 } } } }
    sphere { <-3, 1, -2>, 0.8 pigment { rgb 0.8 } finish { subsurface { translucency 2 } } })"),
                    {.width = 24, .height = 18});
}

TEST_P(Reproducible, WithFocalBlurThatStopsEarly) {
  expect_same_bytes(scene_from(busy_scene + "camera { location <0, 3, -9> look_at y aperture 0.5 focal_point 0 "
                                            "blur_samples 12 variance 1 / 200 }"),
                    {.width = 30, .height = 22});
}

TEST(Backends, AllGiveThePictureOfTheFirst) {
  const Scene scene = scene_from(busy_scene);
  RenderOptions options{.width = 80, .height = 60};
  const Rendering reference = render_on("cpu", scene, options);
  ASSERT_TRUE(shows_something(reference));
  for (const std::string& backend : test_backends()) {
    for (const Accel accel : {Accel::octree, Accel::grid, Accel::none}) {
      options.accel = accel;
      const Rendering picture = render_on(backend, scene, options);
      int off = 0;
      for (std::size_t i = 0; i < picture.pixels.size(); ++i)
        off += is_colour(picture.pixels[i].colour, reference.pixels[i].colour, 0.004F) ? 0 : 1;
      EXPECT_LE(off, 5) << backend << " with accelerator " << static_cast<int>(accel);
    }
  }
}

}  // namespace
}  // namespace wfrt
