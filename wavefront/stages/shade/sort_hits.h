// A counting sort of a wave's slots by the textures of their hits, so that the threads of a warp shade alike.
#pragma once

#include "core/shading/surface_layers.h"
#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

struct HitPlace {
  Index bin, rank;
};

struct HitSort {
  // One for misses, one for plain colours, and the others for the textures that have programs.
  static constexpr Index bins = 32;

  Index* bin_sizes = nullptr;
  HitPlace* places = nullptr;
  Index* slots = nullptr;  // sorted
};

// Gives each hit a place in the bin of its texture.
//   reads   hits
//   writes  places, and the bins' sizes, which must start at 0
struct BinHits {
  static constexpr const char* name = "bin_hits";
  static constexpr StageKind kind = StageKind::shade;

  Queue<HitLanes> hits;
  HitSort sort;

  WFRT_HD void operator()(const SceneView& scene, Index slot) const {
    const Index bin = bin_of(scene, get_lane(hits.load(slot), 0));
    sort.places[slot] = {bin, push_index(&sort.bin_sizes[bin])};
  }

 private:
  WFRT_INLINE static Index bin_of(const SceneView& scene, const Hit& hit) {
    if (!hit.found()) return 0;
    const ResolvedMaterial material(scene, material_of(scene, hit.primitive), hit.instance);
    const Texture& texture = scene.texturing.textures[material.texture];
    return texture.plain() ? 1 : 2 + texture.program % (HitSort::bins - 2);
  }
};

// Lists the slots bin by bin.
//   reads   places, and the bins' sizes
//   writes  the sorted slots
struct SortHits {
  static constexpr const char* name = "sort_hits";
  static constexpr StageKind kind = StageKind::shade;

  HitSort sort;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot) const {
    HitPlace place = sort.places[slot];
    for (Index bin = 0; bin < place.bin; ++bin) place.rank += sort.bin_sizes[bin];
    sort.slots[place.rank] = slot;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
