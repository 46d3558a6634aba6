// Points without faces, which are drawn as spheres.
#pragma once

#include "io/model/bulk.h"

namespace wfrt {

struct PointCloud {
  std::vector<Vec3d> positions;  // finite
  std::vector<Rgb> colours;      // one for each
};

// Spheres of this radius just close a surface that the points sample. A sparse cloud gets smaller ones.
double radius_from_spacing(const std::vector<Vec3d>& positions);

// With the studio's finish. The radius is that from their spacing, unless one is given.
Bulk<SphereModel> as_spheres(PointCloud cloud, std::optional<double> radius);

}  // namespace wfrt
