#include "wavefront/accel/photon_tree.h"

#include <algorithm>
#include <array>
#include <span>

namespace wfrt {
namespace {

using Photons = std::span<Photon>;

constexpr std::size_t most_leaf_photons = 16;

// Breaks ties, so that the tree does not depend on the order in which the photons were stored.
bool precedes(const Photon& a, const Photon& b) {
  return std::bit_cast<std::array<std::uint32_t, sizeof a / 4>>(a) <
         std::bit_cast<std::array<std::uint32_t, sizeof b / 4>>(b);
}

// The size of their box, but for strays: no side is longer than a few mean deviations, of which an even spread has
// four. The sums are of whole numbers, so their order does not matter.
Vec3f usual_size(Photons photons) {
  constexpr float steps = 0x1p22F, most_deviations = 7;
  Bounds3f box;
  for (const Photon& photon : photons) box.add(photon.position);
  const float scale = steps / max(max_component(box.size()), 1e-20F);
  const auto place = [&](const Photon& photon) { return convert<std::int64_t>((photon.position - box.low) * scale); };
  const std::int64_t count = std::ssize(photons);
  Vec3<std::int64_t> sum, deviation;
  for (const Photon& photon : photons) sum += place(photon);
  const Vec3<std::int64_t> mean = sum / count;
  for (const Photon& photon : photons) deviation += abs(place(photon) - mean);
  return min(box.size(), convert<float>(deviation) * (most_deviations / (scale * static_cast<float>(count))));
}

// The radius within which `share` of the photons in a box lie. They may fill it, or only a sheet or line in it.
float radius_of_share(Vec3f size, float share, bool in_volume) {
  std::array sides{size.x, size.y, size.z};
  std::sort(sides.rbegin(), sides.rend());
  const float on_line = sides[0] * share / 2, on_sheet = sqrt(sides[0] * sides[1] * share / pi_f);
  const float in_box = in_volume ? std::cbrt(sides[0] * sides[1] * sides[2] * share * 3 / (4 * pi_f)) : 0;
  return max(on_line, max(on_sheet, in_box));
}

template <float Vec3f::*axis>
void split_along(Photons photons) {
  std::nth_element(photons.begin(), photons.begin() + std::ssize(photons) / 2, photons.end(),
                   [](const Photon& a, const Photon& b) {
                     return a.position.*axis != b.position.*axis ? a.position.*axis < b.position.*axis : precedes(a, b);
                   });
}

// Splits at the median of the longest side. Until the tree is complete, a photon's `sharpness` holds its radius.
void sort_into_tree(Photons photons, const PhotonSpread& spread, float radius) {
  if (photons.size() <= most_leaf_photons && radius >= 0) {
    std::sort(photons.begin(), photons.end(), precedes);
    for (Photon& photon : photons) photon.sharpness = radius;
    return;
  }
  const Vec3f size = usual_size(photons);
  // The density is estimated from groups that are a little larger than the overlap.
  if (radius < 0 && std::ssize(photons) <= 2 * max(spread.overlap, int{most_leaf_photons})) {
    const float share = static_cast<float>(spread.overlap) / static_cast<float>(photons.size());
    return sort_into_tree(photons, spread, radius_of_share(size, share, spread.in_volume));
  }
  const float longest = max_component(size);
  (size.x == longest   ? split_along<&Vec3f::x>
   : size.y == longest ? split_along<&Vec3f::y>
                       : split_along<&Vec3f::z>)(photons);
  sort_into_tree(photons.first(photons.size() / 2), spread, radius);
  sort_into_tree(photons.subspan(photons.size() / 2), spread, radius);
}

float median_radius(const std::vector<Photon>& photons) {
  std::vector<float> radii;
  for (std::size_t n = 0; n < photons.size(); n += most_leaf_photons) radii.push_back(photons[n].sharpness);
  const auto middle = radii.begin() + std::ssize(radii) / 2;
  std::nth_element(radii.begin(), middle, radii.end());
  return *middle;
}

Bounds3f add_nodes(Photons photons, Index first, std::vector<PointNode>& nodes) {
  const Index at = append(nodes, {.first = first});
  Bounds3f bounds;
  if (photons.size() <= most_leaf_photons) {
    for (const Photon& photon : photons)
      bounds.add(conservative(Bounds3f{photon.position, photon.position}.padded(1.001F / sqrt(photon.sharpness))));
  } else {
    const auto half = static_cast<Index>(photons.size() / 2);
    bounds = add_nodes(photons.first(half), first, nodes);
    bounds.add(add_nodes(photons.subspan(half), first + half, nodes));
  }
  nodes[at].next = static_cast<Index>(nodes.size());
  return nodes[at].bounds = bounds;
}

}  // namespace

std::vector<PointNode> build_photon_tree(std::vector<Photon>& photons, const PhotonSpread& spread) {
  constexpr float most_relative_radius = 6, least_radius = 1e-6F;
  if (photons.empty()) return {};
  sort_into_tree(photons, spread, -1);
  const float most = spread.most_radius > 0 ? spread.most_radius : most_relative_radius * median_radius(photons);
  for (Photon& photon : photons) {
    const float radius = max(min(photon.sharpness, most), least_radius);
    photon.sharpness = 1 / square(radius);
    photon.power *= photon.sharpness * (spread.in_volume ? 15 / (8 * pi_f * radius) : 2 / pi_f);
  }
  std::vector<PointNode> nodes;
  add_nodes(photons, 0, nodes);
  nodes.push_back({.first = static_cast<Index>(photons.size())});
  return nodes;
}

}  // namespace wfrt
