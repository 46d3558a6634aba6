// The records of patterned textures. They have no padding, so equal records have equal bytes.
#pragma once

#include <array>
#include <cstring>

#include "core/base/tables.h"
#include "core/math/transform.h"
#include "core/scene/finish.h"

namespace wfrt {

struct Turbulence {
  int octaves = 6;
  float lambda = 2;
  float omega = 0.5F;
};

// Holds one of the structs of pattern_parameters.h; the record's kind says which.
struct Parameters {
  std::array<double, 13> numbers{};

  template <class T>
  WFRT_HD T as() const {
    static_assert(sizeof(T) <= sizeof numbers);
    // nvcc would copy from memory byte by byte.
    const std::array<double, 13> copy = numbers;
    T value;
    memcpy(static_cast<void*>(&value), &copy, sizeof value);
    return value;
  }
  template <class T>
  static Parameters of(const T& value) {
    static_assert(sizeof(T) <= sizeof numbers);
    Parameters result;
    memcpy(static_cast<void*>(&result.numbers), &value, sizeof value);
    return result;
  }
};

// Both are listed in pattern_parameters.h.
enum class PatternKind : std::uint8_t;
enum class WarpKind : std::uint64_t;

// One step from a hit towards a pattern's own space.
struct Warp {
  WarpKind kind{};
  Parameters parameters;
};

struct MapEntry {
  float position = 0;      // under `average`, its share of the whole
  Index child = no_index;  // a pigment, normal or texture; a pigment map's plain colours have none
  Rgbft colour;            // in a slope map: height and slope
};

enum class WaveForm : std::uint8_t { ramp, sine, triangle, scallop, cubic, poly };

enum PatternFlag : std::uint8_t {
  no_bump_scale = 1,
  has_slope_map = 2,   // the entries are heights, not normals
  has_colour_map = 4,  // no entry has a child
};

// A pigment, a normal or the pattern of a texture map.
struct Pattern {
  PatternKind kind{};
  WaveForm wave = WaveForm::ramp;
  std::uint8_t generator = 0;  // 0 is the scene's
  std::uint8_t flags = 0;
  float frequency = 1;
  float phase = 0;
  float wave_exponent = 1;
  Range warps;  // in the order in which a point meets them
  Range entries;
  Vec3f turbulence_amount;  // for the patterns that have turbulence in their own formula
  Turbulence turbulence;
  float bump_size = 0.5F;
  float accuracy = 0.02F;
  Index source = no_index;  // its image, function, pigment, CSG node or first real
  Index source_size = 0;    // the number of its reals
  Parameters parameters;
};

struct Layer {
  Rgbft colour;  // if it has no pigment
  Index pigment = no_index;
  Index normal = no_index;
  Index finish = 0;
};

// Layers from the top down, or a pattern whose entries are textures.
struct TextureProgram {
  Range layers;
  Index pattern = no_index;
};

enum class ImageMapping : std::uint8_t { planar, spherical, cylindrical, toroidal, course_spherical, course_uv };
enum class Interpolation : std::uint8_t { nearest, bilinear, bicubic, by_distance };
enum class ImageUse : std::uint8_t { colour, alpha, index };

// How a picture is laid on a surface.
struct ImagePlacing {
  ImageMapping mapping = ImageMapping::planar;
  Interpolation interpolation = Interpolation::nearest;
  ImageUse use = ImageUse::colour;
  bool once = false;
  Vec3f centre;                 // of course_spherical
  Vec2f repeat{1, 1}, offset;   // in the unit square that the mapping covers: copies of the picture, and their shift
  Vec2<std::uint16_t> clamped;  // 1 for each axis along which the picture's edges go on beyond it
};

// A stored value v stands for v ^ power, or sRGB's linear value of v to that power.
struct ImageCurve {
  std::uint32_t srgb = 0;
  float power = 1;
};

// One use of a picture. Uses share the pixels, which stay as the file stores them.
struct ImageRecord {
  Index samples = 0;         // in image_bytes: row by row from the top, a pixel's channels together
  Index indices = no_index;  // in image_bytes: each pixel's place in the palette
  Index levels = no_index;   // in reals: the curve at each value of a one-byte sample
  Index palette = no_index;  // in reals: filter and transmit for each place in the palette
  int width = 0, height = 0;
  int channels = 0;     // grey, grey and alpha, RGB or RGBA
  int sample_size = 1;  // 1 or 2 bytes for integers, 4 for floats
  int alpha_power = 0;  // colour is multiplied (1) or divided (-1) by alpha
  float filter = 0, transmit = 0;
  ImageCurve curve;
  ImagePlacing placing;
};

struct NoiseTables {
  static constexpr Index period = 4096;
  static constexpr Index perlin_period = 2048;

  // For each corner's hash, the value and the gradient of the three components of vector noise, and a spare.
  struct alignas(64) Corner {
    std::array<float, 16> values;
  };
  std::array<Corner, 256> lattice;
  std::array<std::uint16_t, period> hash;
  std::array<float, period + 2> uniform;
  std::array<std::uint16_t, perlin_period> perlin_hash;
  std::array<float, 4 * perlin_period> perlin_gradients;  // rows of 0, x, y, z
};

// The most layers that one point may show, over all textures that are blended there.
inline constexpr int max_blended_layers = 1 << 16;

struct Texture {
  // A plain texture is one layer of one colour with no normal, and has no program.
  Rgbft colour;
  Index finish = 0;
  Index program = no_index;
  bool translucent = false;
  bool needs_uv = false;
  std::uint16_t spare = 0;  // in place of padding, so that equal textures have equal bytes

  WFRT_HD bool plain() const { return program == no_index; }
};

template <template <class> class Array>
struct TextureTables {
  Array<Texture> textures;
  Array<Finish> finishes;
  Array<TextureProgram> programs;
  Array<Layer> layers;
  Array<Pattern> patterns;
  Array<Warp> warps;
  Array<MapEntry> entries;
  Array<ImageRecord> images;
  Array<std::uint8_t> image_bytes;
  Array<float> reals;
  Array<NoiseTables> noise;  // one, or none in a scene without noise

  static auto arrays(auto& t) {
    return std::tie(t.textures, t.finishes, t.programs, t.layers, t.patterns, t.warps, t.entries, t.images,
                    t.image_bytes, t.reals, t.noise);
  }
};

}  // namespace wfrt
