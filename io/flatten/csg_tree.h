#pragma once

#include <functional>
#include <vector>

#include "core/scene/scene.h"
#include "io/model/extent.h"
#include "io/model/shape.h"

namespace wfrt {

// One CSG object while it is flattened. Only its leaves are inverted. A parent is added before its children.
class CsgTree {
 public:
  struct Leaf {
    Solid solid;
    bool inverted = false;
    bool has_surface = true;  // a clip has none
    double rank = 0;          // of coincident surfaces the lowest shows
    // For a quadric, which is often endless on its own but not within its siblings' box. Before it is inverted.
    std::function<Extent(const Bounds3d&)> extent_within;
  };

  // The first has no parent. A branch that combines as its parent does is that parent.
  Index add_branch(Index parent, Combination how);
  // `extent` is that of the solid before it is inverted.
  void add_leaf(Index parent, const Leaf& leaf, const Extent& extent);
  // Notes that a leaf of the branch is this half-space, since boxes alone cannot bound a polyhedron.
  void add_plane(Index branch, const PlaneModel& plane);
  Combination combination(Index branch) const { return nodes_[branch].how; }
  std::vector<Leaf>& leaves() { return leaves_; }

  // Writes the nodes and returns the root. Bounded solids that rays can meet go to `seen`, if that is given, whose
  // owner must link their nodes to them; the others go to the scene, the endless ones as its unbounded solids.
  Index write(Scene& scene, std::vector<Solid>* seen);

 private:
  struct Node {
    Combination how = Combination::union_;
    Index leaf = no_index;
    std::vector<Index> children;
    Extent extent;
    bool inverted = false;
    std::vector<PlaneModel> planes;
    Bounds3d hull = Bounds3d::everything();  // of an intersection's planes, or of a merge's inverted
  };

  void find_extents();
  void bound_by_siblings(Node& child, Bounds3d& enclosed) const;
  void cut_bounds();
  void regroup(Index node);
  Index gather(Combination how, Index* first, Index* last);
  Index write_solid(Scene& scene, std::vector<Solid>* seen, Index leaf, Index node);

  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
};

}  // namespace wfrt
