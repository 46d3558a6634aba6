#include "io/flatten/csg_tree.h"

#include <algorithm>
#include <numeric>

#include "io/flatten/half_spaces.h"

namespace wfrt {
namespace {

constexpr std::ptrdiff_t most_siblings = 4;

// Room for rounding: a point computed on a surface must still be within the boxes of the solids that it touches.
Bounds3f roomy(const Bounds3d& box) {
  if (box.empty()) return {};
  return narrow(box.padded(box.finite() ? 1e-6 * max_component(box.size()) : 1e-9));
}

CsgOp op_of(Combination how) {
  return how == Combination::union_ ? CsgOp::union_ : how == Combination::merge ? CsgOp::merge : CsgOp::intersection;
}

}  // namespace

Index CsgTree::add_branch(Index parent, Combination how) {
  if (parent != no_index && nodes_[parent].how == how) return parent;
  const Index node = append(nodes_, {.how = how});
  if (parent != no_index) nodes_[parent].children.push_back(node);
  return node;
}

void CsgTree::add_leaf(Index parent, const Leaf& leaf, const Extent& extent) {
  Node node{
      .leaf = append(leaves_, leaf), .extent = leaf.inverted ? extent.inverted() : extent, .inverted = leaf.inverted};
  if (!leaf.has_surface) node.extent.surface = {};
  const Index index = append(nodes_, node);
  nodes_[parent].children.push_back(index);
}

void CsgTree::add_plane(Index branch, const PlaneModel& plane) {
  Node& node = nodes_[branch];
  if (node.how == Combination::intersection) node.planes.push_back(plane);
  if (node.how == Combination::merge) node.planes.push_back({-plane.normal, -plane.distance});
}

void CsgTree::find_extents() {
  for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
    if (node->leaf != no_index) continue;
    node->extent = Extent::of_none(node->how);
    for (const Index child : node->children) node->extent.combine(node->how, nodes_[child].extent);
    node->hull = bounds_within(node->planes);
    Bounds3d& enclosed = node->how == Combination::intersection ? node->extent.inside : node->extent.outside;
    enclosed = Extent::common(enclosed, node->hull);
    if (node->how != Combination::intersection) continue;
    for (const Index child : node->children) bound_by_siblings(nodes_[child], enclosed);
  }
}

void CsgTree::bound_by_siblings(Node& child, Bounds3d& enclosed) const {
  // A sibling with no inside leaves nothing enclosed, but its own surface still shows within this one.
  if (child.leaf == no_index || !leaves_[child.leaf].extent_within || enclosed.empty()) return;
  const Extent near = leaves_[child.leaf].extent_within(widen(roomy(enclosed)));
  child.extent.surface = Extent::common(child.extent.surface, near.surface);
  Bounds3d& inside = child.extent.inside;
  inside = Extent::common(inside, child.inverted ? near.outside : near.inside);
  enclosed = Extent::common(enclosed, inside);
}

// A part of an intersection shows only within its siblings.
void CsgTree::cut_bounds() {
  std::vector<Bounds3d> limits(nodes_.size(), Bounds3d::everything());
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    const Node& node = nodes_[at];
    if (node.leaf != no_index) leaves_[node.leaf].solid.bounds = roomy(node.extent.surface.overlap(limits[at]));
    const auto narrow_down = [&](auto child, auto end) {
      for (Bounds3d limit = limits[at].overlap(node.hull); child != end; ++child) {
        limits[*child] = limits[*child].overlap(limit);
        if (node.how == Combination::intersection) limit = limit.overlap(nodes_[*child].extent.inside);
      }
    };
    narrow_down(node.children.begin(), node.children.end());
    narrow_down(node.children.rbegin(), node.children.rend());
  }
}

// Puts many small children into a hierarchy, so that a point meets few of them. The cutters of an intersection become
// one inverted merge.
void CsgTree::regroup(Index node) {
  std::vector<Index> children = std::move(nodes_[node].children);
  const bool cutters = nodes_[node].how == Combination::intersection;
  const auto is_large = [&](Index child) {
    return !is_bounded(cutters ? nodes_[child].extent.outside : nodes_[child].extent.inside);
  };
  const auto small = static_cast<std::ptrdiff_t>(children.size()) > most_siblings
                         ? std::stable_partition(children.begin(), children.end(), is_large)
                         : children.end();
  if (children.end() - small > most_siblings) {
    const auto invert = [&](Index at) {
      nodes_[at].inverted = !nodes_[at].inverted;
      nodes_[at].extent = nodes_[at].extent.inverted();
    };
    if (cutters) std::for_each(small, children.end(), invert);
    const Index group =
        gather(cutters ? Combination::merge : nodes_[node].how, &*small, children.data() + children.size());
    if (cutters) invert(group);
    children.erase(small, children.end());
    children.push_back(group);
  }
  nodes_[node].children = std::move(children);
}

Index CsgTree::gather(Combination how, Index* first, Index* last) {
  Node group{.how = how};
  if (last - first > most_siblings) {
    const auto centre = [&](Index at) {
      return nodes_[at].extent.inside.empty() ? Vec3d{} : nodes_[at].extent.inside.centre();
    };
    Bounds3d centres;
    std::for_each(first, last, [&](Index at) { centres.add(centre(at)); });
    const Vec3d size = centres.size();
    const int axis = size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
    Index* middle = first + (last - first) / 2;
    std::nth_element(first, middle, last, [&](Index a, Index b) { return centre(a)[axis] < centre(b)[axis]; });
    group.children = {gather(how, first, middle), gather(how, middle, last)};
  } else {
    group.children.assign(first, last);
  }
  for (const Index child : group.children) group.extent.combine(how, nodes_[child].extent);
  return append(nodes_, group);
}

Index CsgTree::write_solid(Scene& scene, std::vector<Solid>* seen, Index leaf, Index node) {
  Solid solid = leaves_[leaf].solid;
  solid.node = node;
  const bool visible = seen != nullptr && !solid.bounds.empty();
  if (visible && is_bounded(widen(solid.bounds))) {
    seen->push_back(solid);
    return no_index;
  }
  const Index index = append(scene.geometry.solids, solid);
  if (visible) scene.geometry.unbounded_solids.push_back(index);
  return index;
}

Index CsgTree::write(Scene& scene, std::vector<Solid>* seen) {
  find_extents();
  cut_bounds();
  for (Index at = 0, count = static_cast<Index>(nodes_.size()); at < count; ++at) regroup(at);

  auto& records = scene.geometry.csg_nodes;
  const auto root = static_cast<Index>(records.size());
  struct Step {
    Index node, parent;
  };
  std::vector<Index> leaf_records(leaves_.size());
  for (std::vector<Step> steps{{0, no_index}}; !steps.empty();) {
    const Step step = steps.back();
    steps.pop_back();
    const Node& node = nodes_[step.node];
    const Index at = append(records, {.bounds = roomy(node.inverted ? node.extent.outside : node.extent.inside),
                                      .parent = step.parent,
                                      .op = node.leaf != no_index ? CsgOp::leaf : op_of(node.how),
                                      .inverted = node.inverted});
    records[at].end = at + 1;
    if (node.leaf != no_index) leaf_records[node.leaf] = at;
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) steps.push_back({*child, at});
  }
  for (auto at = static_cast<Index>(records.size() - 1); at > root; --at) {
    Index& end = records[records[at].parent].end;
    end = max(end, records[at].end);
  }
  // Of hits at one distance, that on the first solid wins.
  std::vector<Index> order(leaves_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return leaves_[a].rank < leaves_[b].rank; });
  for (const Index leaf : order) {
    records[leaf_records[leaf]].solid = write_solid(scene, seen, leaf, leaf_records[leaf]);
  }
  return root;
}

}  // namespace wfrt
