#include "core/texture/patterns/noise_tables.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

namespace wfrt {
namespace {

void fill_cell_hash(NoiseTables& tables) {
  std::iota(tables.hash.begin(), tables.hash.end(), 0);
  DrawSequence draws{0};
  for (Index i = NoiseTables::period; i-- > 0;) {
    std::swap(tables.hash[i], tables.hash[draws.next() % NoiseTables::period]);
  }
}

// CRC-16/ARC of three big-endian copies of the value.
unsigned lattice_checksum(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  unsigned crc = 0;
  for (int byte = 0; byte < 24; ++byte) {
    crc ^= (bits >> (56 - 8 * (byte % 8))) & 0xFF;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xA001);
  }
  return crc;
}

double to_six_digits(double value) {
  double scale = 1e6;
  while (std::abs(value) * scale < 1e5) scale *= 10;
  return std::round(value * scale) / scale;
}

void fill_perlin(NoiseTables& tables) {
  constexpr Index period = NoiseTables::perlin_period;
  DrawSequence draws{1};
  for (Index i = 0; i < period;) {
    Vec3d candidate;
    for (int axis = 0; axis < 3; ++axis) candidate.at(axis) = (draws.next() % (2 * period)) / double{period} - 1;
    if (const double size = dot(candidate, candidate); size < 1e-5 || size > 1) continue;
    const Vec3f unit = narrow(normalize(candidate));
    const std::array row{0.0F, unit.x, unit.y, unit.z};
    std::copy(row.begin(), row.end(), &tables.perlin_gradients[4 * i++]);
  }
  std::array<std::uint16_t, period + 1> order{};
  std::iota(order.begin(), order.end() - 1, 0);
  for (Index i = period; i > 0; i -= 2) std::swap(order[i], order[draws.next() % period]);
  std::copy_n(order.begin(), period, tables.perlin_hash.begin());
}

}  // namespace

void add_noise_tables(Scene& scene) {
  if (!scene.texturing.noise.empty()) return;
  NoiseTables& tables = scene.texturing.noise.emplace_back();
  fill_cell_hash(tables);
  // The rows overlap: each starts one value after the one before.
  std::array<float, 256 + 16> values;
  for (Index i = 0; i < values.size(); ++i)
    values[i] = static_cast<float>(to_six_digits(lattice_checksum(i * 0.12345) * 2.0 / 65535 - 1));
  for (Index i = 0; i < tables.lattice.size(); ++i) std::copy_n(&values[i], 16, tables.lattice[i].values.begin());
  std::mt19937 twister;
  for (float& value : tables.uniform) value = static_cast<float>(static_cast<double>(twister()) * 0x1p-32);
  fill_perlin(tables);
}

}  // namespace wfrt
