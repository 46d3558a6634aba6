// The features that a GPU kernel can be compiled without. A kernel gets the registers and the stack of the greediest
// code that it can reach, so each is built in several variants, and a scene runs the smallest that serves it.
#pragma once

#include "core/base/portable.h"

namespace wfrt {

using Features = std::uint32_t;

namespace feature {
enum : Features {
  instances = 1 << 0,
  simple_solids = 1 << 1,        // sphere, plane, box, cone, disc, torus and quadric, with CSG
  complex_solids = 1 << 2,       // all other shapes but isosurfaces
  isosurfaces = 1 << 3,          // of functions that look up no pattern or pigment
  patterns = 1 << 4,             // one stack of layers, each with at most a colour map and a normal pattern; and skies
  nested_textures = 1 << 5,      // all other textures, and functions within patterns or the other way round
  translucent_shadows = 1 << 6,  // through plain colours
  textured_shadows = 1 << 7,     // through a projector, fog, instances or interiors that fade light
  patterned_shadows = 1 << 17,   // through surfaces whose textures must be evaluated, or that have caustics
  part_textures = 1 << 18,       // of triangles' corners, of interiors and of cutaways
  fog = 1 << 8,                  // and rainbows
  radiosity = 1 << 9,            // and reflection exponents
  curved_camera = 1 << 10,       // any that FlatCamera does not serve
  other_accelerators = 1 << 11,  // the grid and the list
  media = 1 << 12,
  dispersion = 1 << 13,
  photons = 1 << 14,
  mesh_camera = 1 << 15,
  subsurface = 1 << 16,
  all = ~Features{0},
};
}  // namespace feature

// backends/cuda/runtime/Kernels.cmake lists these too.
namespace variant {
inline constexpr Features lean = 0;
inline constexpr Features translucent = feature::instances | feature::translucent_shadows | feature::radiosity;
inline constexpr Features textured = translucent | feature::patterns | feature::part_textures |
                                     feature::textured_shadows | feature::fog | feature::curved_camera;
inline constexpr Features solids = translucent | feature::simple_solids;
inline constexpr Features textured_solids = textured | solids;
inline constexpr Features functions = textured_solids | feature::isosurfaces | feature::patterned_shadows;
inline constexpr Features full = feature::all;
inline constexpr Features smallest_first[] = {lean, translucent, textured, solids, textured_solids, functions, full};
}  // namespace variant

#if defined(__CUDA_ARCH__) && defined(WFRT_KERNEL_VARIANT)
inline constexpr Features compiled_features = variant::WFRT_KERNEL_VARIANT;
#else
inline constexpr Features compiled_features = feature::all;
#endif

// Whether this code is compiled with at least one of the features.
WFRT_HD constexpr bool compiled_with(Features features) { return (compiled_features & features) != 0; }

}  // namespace wfrt
