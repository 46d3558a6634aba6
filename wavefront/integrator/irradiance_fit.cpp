#include "wavefront/integrator/irradiance_fit.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Wider would leave less noise, but blur contact shadows.
constexpr float neighbourhood_radii = 1.5F;

// Weighted least squares for irradiance as a linear function of an offset.
class LinearFit {
 public:
  void add(Vec3f offset, Rgb value, float weight) {
    total_ += weight;
    offsets_ += offset * weight;
    values_ += value * weight;
    for (int axis = 0; axis < 3; ++axis) {
      squares_[axis] += offset * (offset[axis] * weight);
      products_[axis] += value * (offset[axis] * weight);
    }
  }

  bool empty() const { return total_ == 0; }
  Rgb slope_along(int axis) const {
    const Vec3f inverse_row = cross(covariance((axis + 1) % 3), covariance((axis + 2) % 3));
    Rgb slope;
    for (int i = 0; i < 3; ++i) slope += (products_[i] - values_ * (offsets_[i] / total_)) * inverse_row[i];
    return slope * (1 / dot(covariance(axis), inverse_row));
  }
  Rgb value_at_zero(const Rgb* slopes) const {
    return (values_ - IrradianceRecord::change(slopes, offsets_)) * (1 / total_);
  }

 private:
  Vec3f covariance(int axis) const {
    constexpr float ridge = 0.05F;  // leaves no slope in a direction in which the neighbours do not spread
    Vec3f row = squares_[axis] - offsets_ * (offsets_[axis] / total_);
    row.at(axis) += ridge * total_;
    return row;
  }

  float total_ = 0;
  Vec3f offsets_, squares_[3];
  Rgb values_, products_[3];
};

}  // namespace

void fit_to_neighbours(std::vector<IrradianceRecord>& records) {
  std::vector<ItemSphere> spheres;
  spheres.reserve(records.size());
  for (const IrradianceRecord& record : records)
    spheres.push_back({record.position, neighbourhood_radii / record.inverse_radius});
  const PointTree tree = build_point_tree(spheres);
  const Span<PointNode> nodes{tree.nodes.data(), static_cast<Index>(tree.nodes.size())};

  std::vector<LinearFit> fits(records.size());
  for (const Index n : tree.order) {
    const IrradianceRecord& neighbour = records[n];
    for_each_item_near(nodes, neighbour.position, true, [&](Index item) {
      const IrradianceRecord& record = records[tree.order[item]];
      const Vec3f offset = record.offset_to(neighbour.position);
      // Small records crowd, so each stands for less of the surface.
      const float area = min(square(record.inverse_radius / neighbour.inverse_radius), 1.0F);
      const float weight = record.weight(offset * (1 / neighbourhood_radii), neighbour.normal) * area;
      if (weight > 0) fits[tree.order[item]].add(offset, neighbour.turned_to(record.normal), weight);
    });
  }
  for (std::size_t n = 0; n < records.size(); ++n) {
    if (fits[n].empty()) continue;
    for (int axis = 0; axis < 3; ++axis) records[n].translational_gradient[axis] = fits[n].slope_along(axis);
    records[n].irradiance = fits[n].value_at_zero(records[n].translational_gradient);
  }
}

}  // namespace wfrt::inline WFRT_TARGET
