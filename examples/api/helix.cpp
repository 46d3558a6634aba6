// helix [PICTURE]: builds a double helix of spheres and cylinders, renders it, and reports on the result.
#include <wfrt/wfrt.h>

#include <cmath>
#include <cstdio>

namespace {

using namespace wfrt::api;

Scene double_helix() {
  Material warm, cool, rung;
  warm.colour = {0.9, 0.25, 0.1};
  cool.colour = {0.1, 0.35, 0.9};
  warm.specular = cool.specular = 0.6;
  warm.roughness = cool.roughness = 0.01;

  SceneBuilder builder;
  builder.camera({0, 4, -13}, {0, 0, 0}, 50).light({-8, 15, -12}, {1.4, 1.4, 1.4}).plane({0, 1, 0}, -2);
  for (int i = -10; i <= 10; ++i) {
    const double x = 0.48 * i, y = 1.3 * std::cos(0.5 * i), z = 1.3 * std::sin(0.5 * i);
    builder.sphere({x, y, z}, 0.4, warm).sphere({x, -y, -z}, 0.4, cool).cylinder({x, y, z}, {x, -y, -z}, 0.08, rung);
  }
  LoadOptions options;
  options.width = 640;
  options.height = 360;
  return builder.build(options);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    RenderSettings settings;
    settings.aa = 0.3;
    const Picture picture = Renderer().render(double_helix(), settings);
    picture.save(argc > 1 ? argv[1] : "helix.png");

    const Statistics& statistics = picture.statistics();
    std::printf("%d x %d pixels, %llu camera rays on %s in %.3f s; the first pixel's red is %.3f\n", picture.width(),
                picture.height(), static_cast<unsigned long long>(statistics.rays.at("camera")),
                statistics.backend.c_str(), statistics.trace_seconds, picture.rgba()[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
