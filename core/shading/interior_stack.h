#pragma once

#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

// The interiors that rays are in, the last entered first. This is a view of rows that lie elsewhere, each with one
// entry for every lane. A lane's unused entries are no_index.
struct InteriorStack {
  Index* first_row = nullptr;
  Index stride = 0;
  Index capacity = 0;  // 0 where the scene has no need of the stack

  WFRT_INLINE UInt operator[](Index n) const {
    return n < capacity ? load_lanes(first_row + std::size_t{n} * stride) : UInt(no_index);
  }
  WFRT_INLINE void set(Index n, UInt interior) const { store_lanes(first_row + std::size_t{n} * stride, interior); }

  // Calls visit(interior, lanes) for the entries of the active lanes, from the top down.
  template <class Visit>
  WFRT_INLINE void for_each(Mask active, Visit&& visit) const {
    for (Index n = 0; any(active &= (*this)[n] != no_index); ++n) for_each_unique((*this)[n], active, visit);
  }

  WFRT_INLINE Mask holds(UInt interior) const {
    Mask found = false;
    for (Index n = 0; n < capacity; ++n) found |= (*this)[n] == interior;
    return found;
  }

  // Calls put(n, entries) for each row of the stack as it is after the lanes have crossed a surface of the interior.
  // `put` may overwrite this stack. Returns the lanes that it has no room for.
  template <class Put>
  WFRT_INLINE Mask cross(UInt interior, Mask lanes, Put&& put) const {
    const Mask leaves = lanes && holds(interior), enters = lanes && !leaves;
    Mask below = false;
    UInt above = interior;
    for (Index n = 0; n < capacity; ++n) {
      const UInt entry = (*this)[n];
      below |= leaves && entry == interior;
      put(n, select(enters, above, select(below, (*this)[n + 1], entry)));
      above = entry;
    }
    return enters && above != no_index;
  }

  WFRT_INLINE Mask all_hollow(const SceneView& scene, Mask active) const {
    for_each(active, [&](Index interior, Mask lanes) {
      if (scene.interiors[interior].hollow == 0) active &= !lanes;
    });
    return active;
  }

  // The index of refraction before a surface of the interior, divided by the one behind it.
  WFRT_INLINE Float eta(const SceneView& scene, UInt interior, Float own_ior, Mask active) const {
    const Mask leaves = holds(interior);
    const Float ratio =
        ior_of(scene, (*this)[0], active) / select(leaves, ior_of(scene, (*this)[1], active && leaves), own_ior);
    return select(leaves && (*this)[0] != interior, 1.0F, ratio);
  }

  // The same ratio for `dispersion`.
  WFRT_INLINE Float relative_dispersion(const SceneView& scene, UInt interior, Mask active) const {
    const auto dispersion_of = [&](const UInt& interiors) {
      Float dispersion = 1;
      gather(dispersion, interiors, active && interiors != no_index,
             [&](Index index) { return Float(scene.interiors[index].dispersion); });
      return dispersion;
    };
    const Mask leaves = holds(interior);
    const Float ratio = dispersion_of((*this)[0]) / dispersion_of(select(leaves, (*this)[1], interior));
    return select(leaves && (*this)[0] != interior, 1.0F, ratio);
  }

  // The relative index for Fresnel reflection, which POV-Ray takes by another rule than for refraction.
  WFRT_INLINE Float fresnel_index(const SceneView& scene, UInt interior, Mask active) const {
    const Float own = ior_of(scene, interior, active), around = ior_of(scene, (*this)[0], active);
    const Mask leaves = holds(interior);
    return select(leaves, select((*this)[1] == no_index, 1.0F, around), own) / select(leaves, own, around);
  }

  WFRT_INLINE static Float ior_of(const SceneView& scene, const UInt& interiors, Mask active) {
    Float ior = 1;
    gather(ior, interiors, active && interiors != no_index,
           [&](Index interior) { return Float(scene.interiors[interior].ior); });
    return ior;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
