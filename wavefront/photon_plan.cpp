#include "wavefront/photon_plan.h"

#include "core/shading/camera_interiors.h"
#include "wavefront/backend.h"

namespace wfrt {
namespace {

// Each shot fills whole blocks of rays, so that a stage's lanes belong to one shot.
constexpr Index photon_block = 16;

bool shoots_at(const PlannedLight& light, const PhotonTarget& target) {
  const std::uint32_t flags = light.photon_flags | target.flags;
  return !light.shadowless && light.group == 0 && (refracts_photons(flags) || reflects_photons(flags));
}

// Its outline, in squares of its own spacing.
double relative_area(const PhotonTarget& target) { return pi * square(double{target.radius} / target.spacing); }

}  // namespace

PhotonPlan plan_photons(const SceneView& scene, const std::vector<PlannedLight>& lights) {
  const PhotonSettings& settings = scene.settings.photons;
  if (!settings.enabled || (settings.spacing == 0 && settings.count == 0)) return {};
  double area = 0, shots = 0;
  for (const PlannedLight& light : lights) {
    for (const PhotonTarget& target : scene.photon_targets) {
      if (!shoots_at(light, target)) continue;
      area += relative_area(target);
      ++shots;
    }
  }
  if (area == infinity) throw RenderLimitError("a photon target must be bounded; give it a clipped_by or bounded_by");
  const double density = settings.spacing > 0 ? 1 / square(double{settings.spacing}) : settings.count / area;
  if (area > 0 && max(std::floor(area * density), shots * photon_block) > max_photons)
    throw RenderLimitError("too many photons would be shot: the limit is " + std::to_string(max_photons));

  PhotonPlan plan;
  for (const PlannedLight& light : lights) {
    std::optional<Range> interiors;
    for (Index n = 0; n < scene.photon_targets.size(); ++n) {
      const PhotonTarget& target = scene.photon_targets[n];
      if (!shoots_at(light, target) || target.radius == 0) continue;
      if (!interiors) {
        const std::vector<Index> about = interiors_about(scene, light.position);
        interiors = {static_cast<Index>(plan.interiors.size()), static_cast<Index>(about.size())};
        plan.interiors.insert(plan.interiors.end(), about.begin(), about.end());
      }
      const auto count = static_cast<Index>(std::ceil(relative_area(target) * density));
      plan.shots.push_back({.light = light.number,
                            .target = n,
                            .photons = {plan.count(), (count + photon_block - 1) / photon_block * photon_block},
                            .interiors = *interiors,
                            .spacing = static_cast<float>(target.spacing / std::sqrt(density))});
    }
  }
  return plan;
}

}  // namespace wfrt
