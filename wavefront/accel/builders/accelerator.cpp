#include "wavefront/accel/builders/accelerator.h"

#include <cmath>

namespace wfrt {
namespace {

void check_leaf_count(std::uint64_t count) {
  if (count > max_primitives) throw BackendError("the scene has more shapes than an octree or a grid can hold");
}

std::vector<Index> find_group_starts(const Scene& scene) {
  std::vector<Index> starts{0};
  for (const Group& group : scene.geometry.groups) {
    const std::uint64_t end = std::uint64_t{starts.back()} + group.triangles.count + group.spheres.count +
                              group.cylinders.count + group.solids.count + group.instances.count;
    check_leaf_count(end);
    starts.push_back(static_cast<Index>(end));
  }
  return starts;
}

// Cutting may multiply the leaves of a small scene, but at most doubles those of a large one.
Index most_pieces_among(Index primitives) { return clamp<Index>((1U << 21) / max(primitives, 1U), 2, 32); }

// About `wanted` cells, as near to cubes as the bounds allow.
GridLayer plan_layer(const Bounds3f& bounds, double wanted, Index first_cell) {
  constexpr double most_along_an_axis = 512;
  const Bounds3f padded = conservative(bounds.padded(max(max_component(bounds.size()) * 1e-3F, 1e-20F)));
  const Vec3d size = widen(padded.size());
  // The other two candidates are for flat and for long bounds.
  const double volume = size.x * size.y * size.z;
  const double side = max(max(std::cbrt(volume / wanted), std::sqrt(volume / min_component(size) / wanted)),
                          max_component(size) / min(wanted, most_along_an_axis));
  const Vec3<int> cells = max(convert<int>(size / side), Vec3<int>::all(1));
  return {padded, cells, padded.size() / convert<float>(cells), first_cell};
}

}  // namespace

// The sorted leaves' keys and boxes, which only the build needs.
struct Accelerator::Build {
  Device& device;
  const SceneView& view;
  Index groups;
  KeyLayout layout;
  Buffer<SharedBounds> layer_bounds;
  Buffer<SortKey> keys;
  Buffer<Bounds3f> boxes;

  SortedKeys sorted_keys() const { return {{keys.data(), keys.size()}, layout}; }
  void run(const BuildStep& step, Index count) const { device.launch(view, step, count); }

  Buffer<PrimRef> cut_pieces(const Scene& scene, bool keep_whole) {
    const std::vector<Index> host_starts = find_group_starts(scene);
    const Index primitives = host_starts.back();
    const Buffer<Index> group_starts(device, host_starts);
    const PrimitiveRow row{group_starts.data(), keep_whole ? 1 : most_pieces_among(primitives)};

    const Buffer<int> magnitudes(device, groups);
    run(MeasureGroups{row, magnitudes.data()}, groups);
    const Buffer<std::uint64_t> starts(device, primitives + 1);
    run(CountPieces{row, starts.data()}, primitives);
    const std::uint64_t count = place_outputs(device, starts);
    check_leaf_count(count);

    Buffer<PrimRef> pieces(device, count);
    layer_bounds = {device, std::size_t{groups} * size_classes};
    layer_bounds.zero();
    run(CutPieces{row, magnitudes.data(), starts.data(), pieces.data(), layer_bounds.data()}, primitives);
    return pieces;
  }

  Buffer<Index> sort_pieces(const Buffer<PrimRef>& pieces) {
    const Index count = pieces.size();
    const int group_bits = std::bit_width(groups - 1);
    layout = {(60 - group_bits) / 3};
    const Buffer<SortKey> unsorted_keys(device, count);
    const Buffer<Index> unsorted(device, count);
    run(MakeKeys{layout, pieces.data(), layer_bounds.data(), unsorted_keys.data(), unsorted.data()}, count);
    keys = {device, count};
    Buffer<Index> order(device, count);
    device.sort({unsorted_keys.data(), unsorted.data()}, {keys.data(), order.data()}, count,
                group_bits + 3 + 3 * layout.levels);
    return order;
  }

  Buffer<Leaf> make_leaves(const Scene& scene, bool keep_whole) {
    const Buffer<PrimRef> pieces = cut_pieces(scene, keep_whole);
    const Buffer<Index> order = sort_pieces(pieces);
    Buffer<Leaf> leaves(device, pieces.size());
    boxes = {device, pieces.size()};
    run(GatherLeaves{pieces.data(), order.data(), leaves.data(), boxes.data()}, pieces.size());
    return leaves;
  }

  Buffer<Range> find_runs(Index layers_in_run) const {
    Buffer<Range> runs(device, groups * size_classes / layers_in_run);
    run(FindRuns{sorted_keys(), layers_in_run, runs.data()}, runs.size());
    return runs;
  }
};

Accelerator::Accelerator(Device& device, const Scene& scene, const SceneView& view, Accel accel) : tracer_{accel} {
  Build build{device, view, static_cast<Index>(scene.geometry.groups.size())};
  if (build.groups == 0) return;
  leaves_ = build.make_leaves(scene, accel == Accel::none);
  if (accel == Accel::octree) {
    build_octree(build);
  } else if (accel == Accel::grid) {
    build_grid(build);
  } else {
    group_runs_ = build.find_runs(size_classes);
    boxes_ = std::move(build.boxes);
    tracer_.list = {{group_runs_.data(), boxes_.data(), leaves_.data()}};
  }
}

void Accelerator::build_octree(const Build& build) {
  struct Level {
    Range nodes;
    Buffer<Range> runs;
    Buffer<std::uint64_t> child_starts;
  };
  std::vector<Level> levels;
  Index node_count = 0;
  for (Buffer<Range> runs = build.find_runs(size_classes); runs.size() > 0;) {
    const Index count = runs.size();
    Buffer<std::uint64_t> starts(build.device, count + 1);
    build.run(CountChildren{build.sorted_keys(), runs.data(), starts.data()}, count);
    Buffer<Range> child_runs(build.device, place_outputs(build.device, starts));
    build.run(ListChildren{build.sorted_keys(), runs.data(), starts.data(), child_runs.data()}, count);
    levels.push_back({{node_count, count}, std::exchange(runs, std::move(child_runs)), std::move(starts)});
    node_count += count;
  }
  if (levels.size() > max_octree_depth) throw std::logic_error("the octree is deeper than its walk's stack");

  nodes_ = {build.device, node_count};
  const Buffer<Bounds3f> node_boxes(build.device, node_count);
  for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
    build.run(FitNodes{build.sorted_keys(), build.boxes.data(), level->runs.data(), level->child_starts.data(),
                       level->nodes, nodes_.data(), node_boxes.data()},
              level->nodes.count);
  }
  tracer_.octree = {{nodes_.data(), leaves_.data()}};
}

void Accelerator::build_grid(const Build& build) {
  Device& device = build.device;
  const std::vector<Range> runs = build.find_runs(1).read();
  const std::vector<SharedBounds> bounds = build.layer_bounds.read();
  const Index leaves = leaves_.size();
  const Buffer<std::uint64_t> starts(device, leaves + 1);

  // Shapes that all overlap would each be in every cell, so the cells grow until the entries are few enough.
  const std::uint64_t most_entries = min<std::uint64_t>(std::uint64_t{24} * leaves + 4096, 1U << 31);
  GridLeaves placed{build.sorted_keys(), build.boxes.data()};
  Index cells = 0;
  std::uint64_t entries = most_entries + 1;
  for (double cells_for_each_leaf = 4; entries > most_entries; cells_for_each_leaf /= 4) {
    std::vector<GridLayer> layers(runs.size());
    cells = 0;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (bounds[i].get().empty()) continue;
      layers[i] = plan_layer(bounds[i].get(), max(runs[i].count * cells_for_each_leaf, 1.0), cells);
      cells += layers[i].cells.x * layers[i].cells.y * layers[i].cells.z;
    }
    layers_ = {device, layers};
    placed.layers = layers_.data();
    build.run(CountEntries{placed, starts.data()}, leaves);
    entries = place_outputs(device, starts);
  }

  const Buffer<SortKey> unsorted_keys(device, entries), keys(device, entries);
  const Buffer<Index> unsorted_leaves(device, entries);
  entry_leaves_ = {device, entries};
  build.run(ListEntries{placed, starts.data(), unsorted_keys.data(), unsorted_leaves.data()}, leaves);
  device.sort({unsorted_keys.data(), unsorted_leaves.data()}, {keys.data(), entry_leaves_.data()}, keys.size(),
              std::bit_width(cells) + neighbour_bits);
  cell_starts_ = {device, std::size_t{cells} + 1};
  entry_neighbours_ = {device, entries};
  build.run(IndexCells{{keys.data(), keys.size()}, cell_starts_.data(), entry_neighbours_.data()}, cells + 1);
  tracer_.grid = {
      {layers_.data(), cell_starts_.data(), entry_leaves_.data(), entry_neighbours_.data(), leaves_.data()}};
}

}  // namespace wfrt
