// POV-Ray's three rules for integrating a medium along a ray. They are biased, but scenes were tuned to them.
#pragma once

#include "core/shading/sky_and_fog.h"

namespace wfrt::inline WFRT_TARGET {

struct MediumSample {
  Float3 source;  // the light that is emitted or scattered towards the ray's origin, for each unit of length
  Float3 extinction;
};

// Adds up intervals from near to far. sample_at(t, lanes) gives a MediumSample.
template <class SampleAt>
class MediumMarch {
 public:
  WFRT_INLINE MediumMarch(const MediumSampling& sampling, const SampleAt& sample_at, UInt seed)
      : sampling_(sampling), sample_at_(sample_at), seed_(seed) {}

  WFRT_HD_CALLED void add_interval(Float start, Float length, Mask active) {
    start_ = start;
    length_ = length;
    seed_ = select(active, hash_combine(seed_, 0), seed_);
    if (none(active &= sees_on())) return;
    sampling_.method == MediumMethod::adaptive ? add_cells(active) : add_points(active);
  }

  WFRT_INLINE void add(const Float3& emitted, const Float3& optical_depth, Mask active) {
    assign_where(active, segment, segment.before({emitted, fast_exp(-optical_depth)}));
  }

  MediumSegment segment;

 private:
  // A part of a cell that is yet to be halved. `from` and `to` are shares of the interval.
  struct Piece {
    MediumSample first, last;
    float from, to, weight;
    int splits_left;
    Mask lanes;
  };

  WFRT_INLINE Mask sees_on() const {
    constexpr float opaque = 1e-6F;
    return max_component(segment.transmittance) > opaque;
  }

  // `spread` is the width within which it is jittered.
  WFRT_HD_CALLED MediumSample sample(float share, float spread, Mask active) const {
    Float place = share;
    if (spread != 0) place += spread * (unit_float(hash_combine(seed_, std::bit_cast<Seed>(share))) - 0.5F);
    return sample_at_(start_ + length_ * place, active);
  }

  // Methods 1 and 2 dim each sample as if its own extinction held from the interval's start.
  WFRT_INLINE void add_points(Mask active) {
    const float step = 1 / static_cast<float>(sampling_.samples);
    const float jitter = sampling_.method == MediumMethod::random ? 1 : sampling_.jitter;
    MediumSample sum;
    for (int n = 0; n < sampling_.samples; ++n) {
      const float share = (static_cast<float>(n) + 0.5F) * step;
      const MediumSample one = sample(share, jitter * step, active);
      sum.source += one.source * fast_exp(one.extinction * (length_ * -share));
      sum.extinction += one.extinction;
    }
    add(sum.source * (length_ * step), sum.extinction * (length_ * step), active);
  }

  // Method 3 has cells that weigh a little more than they cover, so the interval's far end is never sampled.
  WFRT_INLINE void add_cells(Mask active) {
    const int cells = max(2, sampling_.samples / 2 + 1);
    const float width = 1 / static_cast<float>(cells + 1), spread = sampling_.jitter * width;
    const Float weight = length_ * (1 / static_cast<float>(cells));
    MediumSample last = sample(0, spread, active);
    for (int n = 0; n < cells && any(active); ++n) {
      const float from = static_cast<float>(n) * width;
      const MediumSample first = last;
      last = sample(from + width, spread, active);
      const MediumSample mean = mean_of({first, last, from, from + width, 1, sampling_.aa_level - 1, active});
      add(mean.source * weight, mean.extinction * weight, active);
      active &= sees_on();
    }
  }

  // Each half counts with its outer end and the middle, unless those differ so much that it is halved in turn.
  WFRT_INLINE MediumSample mean_of(Piece piece) const {
    union Stack {
      WFRT_HD Stack() {}  // NOLINT(modernize-use-equals-default): it leaves the pieces uncleared
      Piece pieces[max_medium_aa_level];
    } stack;
    MediumSample mean;
    for (int waiting = 0;; piece = stack.pieces[--waiting]) {
      const float centre = (piece.from + piece.to) / 2;
      const MediumSample middle = sample(centre, sampling_.jitter * (piece.to - piece.from), piece.lanes);
      const auto add_half = [&](const MediumSample& end, float at) {
        const Mask splits = piece.lanes && piece.splits_left > 0 &&
                            length_ * dot(abs(end.source - middle.source), white()) > sampling_.aa_threshold;
        const float sixth = piece.weight / 6;
        assign_where(piece.lanes && !splits, mean,
                     {mean.source + (end.source + end.source + middle.source) * sixth,
                      mean.extinction + (end.extinction + end.extinction + middle.extinction) * sixth});
        if (any(splits))
          stack.pieces[waiting++] = {end, middle, at, centre, piece.weight / 2, piece.splits_left - 1, splits};
      };
      add_half(piece.first, piece.from);
      add_half(piece.last, piece.to);
      if (waiting == 0) return mean;
    }
  }

  const MediumSampling& sampling_;
  const SampleAt& sample_at_;
  UInt seed_;
  Float start_ = 0, length_ = 0;
};

}  // namespace wfrt::inline WFRT_TARGET
