#include "io/flatten/csg_flattener.h"

#include <algorithm>
#include <utility>

#include "io/flatten/csg_tree.h"
#include "io/flatten/half_spaces.h"

namespace wfrt {
namespace {

// Inversion is pushed down to the leaves. As in POV-Ray, an inverted union loses its inner surfaces.
Combination combination_of(const Compound& compound, bool inverted) {
  if (!inverted) return compound.combination;
  return compound.combination == Combination::intersection ? Combination::merge : Combination::intersection;
}

// The kinds of ray from which POV-Ray lets a part of a tree hide. Only the whole tree can be without a shadow.
std::uint32_t may_hide_within(Combination combination) {
  if (combination == Combination::intersection) return 0;
  return reflected_ray | gathering_ray | (combination == Combination::merge ? direct_ray : 0U);
}

// Deals out the ranks of a compound's parts, by which coincident surfaces show. In POV-Ray the last part of the whole
// object wins. Each compound but an unclipped union turns the order round within each of its parts.
struct Ranks {
  double low = 0, high = 0;
  bool descending = true;

  static double count_of(const Object& object) { return object.compound() != nullptr ? object.compound()->objects : 1; }

  Ranks take(const Object& part, bool turns_order) {
    const double count = count_of(part);
    const double first = descending ? high -= count : std::exchange(low, low + count);
    return {first, first + count, descending != turns_order};
  }
};

// In POV-Ray the caps of these are not inside them, so they cut away the faces that an intersection has there.
bool shows_own_caps(const Object& object) {
  const auto* shape = std::get_if<ShapeModel>(&object.body);
  return shape != nullptr && (shape->kind() == ShapeKind::cone || shape->kind() == ShapeKind::prism);
}

class TreeMaker {
 public:
  TreeMaker(SolidBuilder& solids, MaterialBuilder* materials) : solids_(solids), materials_(materials) {}

  void add(const Object& object, const Affine3d& parent_to_world, const GraphicsState& entered) {
    const bool clipped = object.clip_and_bound && object.clip_and_bound->clip;
    const Compound* compound = object.compound();
    const Combination how =
        clipped || compound == nullptr ? Combination::intersection : combination_of(*compound, object.inverted);
    visit(object, parent_to_world,
          {entered, tree.add_branch(no_index, how), object.inverted, false, {.high = Ranks::count_of(object)}});
    walk_.run([&](const Object& part, State& parent) {
      const GraphicsState graphics = parent.graphics.enter(part, parent.clipping ? nullptr : materials_);
      visit(part, parent.graphics.to_world,
            {graphics, parent.branch, parent.inverted != part.inverted, parent.clipping,
             parent.ranks.take(part, parent.turns_order)});
    });
  }

  CsgTree tree;
  std::vector<FoundLight> lights;

 private:
  struct State {
    GraphicsState graphics;
    Index branch;
    bool inverted = false;
    bool clipping = false;
    Ranks ranks;
    bool turns_order = false;  // of its parts' parts
  };

  void visit(const Object& object, const Affine3d& parent_to_world, State state) {
    if (const LightModel* light = object.light()) {
      if (!state.clipping) lights.push_back({light, state.graphics});
      return;
    }
    if (object.compound() != nullptr || object.clip_and_bound) {
      // Endless parts that bound each other along their own axes no longer do once they are turned.
      const Bounds3d whole = transformed(extent_of(object).surface, parent_to_world);
      if (!whole.empty() && is_bounded(whole))
        state.graphics.promised = state.graphics.promised.overlap(whole.padded(1e-9 * max_component(whole.size())));
    }
    if (object.clip_and_bound && object.clip_and_bound->clip) {
      state.branch = tree.add_branch(state.branch, Combination::intersection);
      walk_.push(*object.clip_and_bound->clip, {{.to_world = parent_to_world}, state.branch, false, true});
    }
    if (const Compound* compound = object.compound()) {
      const Combination how = combination_of(*compound, state.inverted);
      state.graphics.may_hide = may_hide_within(how);
      state.branch = tree.add_branch(state.branch, how);
      state.turns_order = how != Combination::union_ || (object.clip_and_bound && object.clip_and_bound->clip);
      walk_.push(compound->parts, state);
    } else {
      add_leaf(object, state);
    }
  }

  void add_leaf(const Object& object, const State& state) {
    const GraphicsState& graphics = state.graphics;
    const bool has_material = materials_ != nullptr && !state.clipping;
    const std::vector<Index> textures =
        has_material ? materials_->part_textures(object, graphics.inherited) : std::vector<Index>{};
    Solid solid = solids_.make(object.body, graphics.to_world, textures);
    if (materials_ != nullptr)
      solid.material = has_material
                           ? materials_->material(graphics.inherited, state.inverted, graphics.to_world, textures)
                           : materials_->unseen_material();
    Extent extent = extent_of_leaf(object.body, graphics.to_world);
    extent.surface = graphics.limited(extent.surface);
    const bool first =
        !state.inverted && shows_own_caps(object) && tree.combination(state.branch) == Combination::intersection;
    tree.add_leaf(state.branch,
                  {solid, state.inverted && !is_patch(object.body), !state.clipping,
                   state.ranks.low - (first ? max_scene_cost : 0)},
                  extent);
    const auto* shape = std::get_if<ShapeModel>(&object.body);
    if (shape != nullptr && shape->kind() == ShapeKind::quadric) {
      tree.leaves().back().extent_within = [shape, to_world = graphics.to_world](const Bounds3d& box) {
        return Extent{shape->surface_bounds(to_world, box), shape->inside_bounds(to_world, box),
                      shape->outside_bounds(to_world, box)};
      };
    }
    if (const auto* plane = shape != nullptr ? std::get_if<PlaneModel>(&shape->form) : nullptr) {
      const double side = state.inverted ? -1 : 1;
      tree.add_plane(state.branch,
                     transformed(PlaneModel{plane->normal * side, plane->distance * side}, graphics.to_world));
    }
  }

  SolidBuilder& solids_;
  MaterialBuilder* materials_;
  ObjectWalk<State> walk_;
};

// A cutaway surface lets light pass if a texture that it can borrow does.
void lend_to_cutaways(const Scene& scene, MaterialBuilder& materials, std::vector<CsgTree::Leaf>& leaves) {
  const auto has = [&](const CsgTree::Leaf& leaf, std::uint32_t flag) {
    return (scene.materials[leaf.solid.material].flags & flag) != 0;
  };
  for (const std::uint32_t flag : {translucent_material, needs_uv}) {
    const auto lender = std::find_if(leaves.begin(), leaves.end(), [&](const auto& leaf) { return has(leaf, flag); });
    if (lender == leaves.end()) continue;
    for (CsgTree::Leaf& leaf : leaves) {
      if (has(leaf, cutaway_textures))
        leaf.solid.material = materials.borrowing(leaf.solid.material, lender->solid.material);
    }
  }
}

}  // namespace

// Jmol clips every object by the box of its view, which holds most of them whole.
static bool clip_cuts_nothing(const Object& object) {
  const Object& clip = *object.clip_and_bound->clip;
  if (object.compound() != nullptr || clip.compound()->parts.size() != 1) return false;
  const Object& part = clip.compound()->parts.front();
  const auto* shape = std::get_if<ShapeModel>(&part.body);
  const auto* box = shape != nullptr ? std::get_if<BoxModel>(&shape->form) : nullptr;
  if (box == nullptr || part.inverted || part.clip_and_bound) return false;
  const Affine3d to_box = object.transform.then(part.transform.then(clip.transform).inverse());
  const Bounds3d surface = extent_of_leaf(object.body, to_box).surface;
  return surface.finite() && min_component(min(surface.low - box->low, box->high - surface.high)) > 0;
}

bool needs_csg(const Object& object) {
  if (object.light() != nullptr) return false;
  if (object.clip_and_bound && object.clip_and_bound->clip) return !clip_cuts_nothing(object);
  return object.compound() != nullptr && combination_of(*object.compound(), object.inverted) != Combination::union_;
}

std::vector<FoundLight> flatten_csg(Scene& scene, SolidBuilder& solids, MaterialBuilder& materials,
                                    const Object& object, const Affine3d& parent_to_world, const GraphicsState& entered,
                                    std::vector<Solid>& seen) {
  TreeMaker maker(solids, &materials);
  maker.add(object, parent_to_world, entered);
  lend_to_cutaways(scene, materials, maker.tree.leaves());
  maker.tree.write(scene, &seen);
  return std::move(maker.lights);
}

Index add_unseen(SolidBuilder& solids, const Object& object, const Affine3d& to_world) {
  if (memory_cost_in_csg(object) > max_scene_cost) fail_too_large({});
  TreeMaker maker(solids, nullptr);
  maker.add(object, to_world, GraphicsState{.to_world = to_world}.enter(object, nullptr));
  return maker.tree.write(solids.scene(), nullptr);
}

void fail_too_large(const SourceLocation& where) {
  throw SceneError(where,
                   "too many objects: the limit is 200 million triangles, 100 million spheres or 12 million other "
                   "shapes, where an instanced object counts once");
}

}  // namespace wfrt
