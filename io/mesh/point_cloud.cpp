#include "io/mesh/point_cloud.h"

#include <algorithm>

#include "io/flatten/studio.h"

namespace wfrt {
namespace {

// The four points nearest to one. Those that coincide count once, and the point itself not at all.
class Neighbourhood {
 public:
  explicit Neighbourhood(Vec3d centre) : centre_(centre) {}

  void offer(Vec3d point) {
    const double squared = dot(point - centre_, point - centre_);
    if (squared >= nearest_.back().squared || squared == 0) return;
    if (std::any_of(nearest_.begin(), nearest_.end(), [&](const Neighbour& known) { return known.point == point; }))
      return;
    nearest_.back() = {point, squared};
    std::ranges::sort(nearest_, {}, &Neighbour::squared);
  }
  // Infinite if there are fewer.
  double radius() const { return std::sqrt(nearest_.back().squared); }

 private:
  struct Neighbour {
    Vec3d point = Vec3d::all(infinity);
    double squared = infinity;
  };

  Vec3d centre_;
  std::array<Neighbour, 4> nearest_;
};

}  // namespace

double radius_from_spacing(const std::vector<Vec3d>& positions) {
  constexpr int samples = 31;
  constexpr double closing_share = 1.1;  // of the fourth neighbour's distance; random points then cover 99%
  constexpr double most_of_size = 0.02;
  constexpr double golden_ratio = 0.6180339887498949;  // its multiples fall in step with no row of a scan

  std::vector<Neighbourhood> neighbourhoods;
  for (int i = 1; i <= samples; ++i) {
    const double place = std::fmod(i * golden_ratio, 1) * static_cast<double>(positions.size());
    neighbourhoods.emplace_back(positions[static_cast<std::size_t>(place)]);
  }
  Bounds3d box;
  for (const Vec3d& point : positions) {
    box.add(point);
    for (Neighbourhood& neighbourhood : neighbourhoods) neighbourhood.offer(point);
  }
  std::ranges::sort(neighbourhoods, {}, &Neighbourhood::radius);
  const double radius = min(closing_share * neighbourhoods[samples / 2].radius(), most_of_size * length(box.size()));
  return radius > 0 ? radius : 1;
}

Bulk<SphereModel> as_spheres(PointCloud cloud, std::optional<double> radius) {
  const std::size_t count = cloud.positions.size();
  if (count == 0) return {};
  const double size = radius ? *radius : radius_from_spacing(cloud.positions);
  return {.count = count,
          .form =
              [centres = std::move(cloud.positions), size](std::size_t i) {
                return SphereModel{centres[i], size};
              },
          .colour = [colours = std::move(cloud.colours)](std::size_t i) { return Rgbft{colours[i]}; },
          .texture = plain_texture({}, studio_finish())};
}

}  // namespace wfrt
