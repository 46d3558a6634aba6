#include "wavefront/accel/builders/host_device.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace wfrt {
namespace {

constexpr std::align_val_t host_device_alignment{64};

}  // namespace

HostDevice::HostDevice() : loop_([](Index count, const auto& body) { body(0, count); }) {}

void* HostDevice::allocate(std::size_t bytes) { return ::operator new(bytes, host_device_alignment); }

void HostDevice::release(void* memory) noexcept { ::operator delete(memory, host_device_alignment); }

void HostDevice::upload(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
}

void HostDevice::zero(void* memory, std::size_t bytes) {
  if (bytes > 0) std::memset(memory, 0, bytes);
}

void HostDevice::launch(const SceneView& scene, const BuildStep& step, Index count) {
  loop_(count, [&](Index first, Index end) {
    std::visit(
        [&](const auto& chosen) {
          for (Index item = first; item < end; ++item) chosen(scene, item);
        },
        step);
  });
}

// Deals the pairs into buckets by their keys' top bits, then sorts the buckets side by side.
void HostDevice::sort(SortArrays from, SortArrays to, Index count, int key_bits) {
  const int bucket_bits = min<int>(std::bit_width(count / 4), 16);
  const int shift = max(key_bits - bucket_bits, 0);
  std::vector<Index> starts((1U << bucket_bits) + 1);
  for (Index i = 0; i < count; ++i) ++starts[from.keys[i] >> shift];
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<SortKey, Index>> pairs(count);  // with the place before sorting, which settles ties
  for (Index i = count; i-- > 0;) pairs[--starts[from.keys[i] >> shift]] = {from.keys[i], i};

  loop_(1U << bucket_bits, [&](Index first, Index end) {
    for (Index bucket = first; bucket < end; ++bucket) {
      std::sort(pairs.begin() + starts[bucket], pairs.begin() + starts[bucket + 1]);
    }
    for (Index i = starts[first]; i < starts[end]; ++i) {
      to.keys[i] = pairs[i].first;
      to.values[i] = from.values[pairs[i].second];
    }
  });
}

void HostDevice::scan(std::uint64_t* values, Index count) {
  std::uint64_t sum = 0;
  for (Index i = 0; i < count; ++i) sum += std::exchange(values[i], sum);
}

}  // namespace wfrt
