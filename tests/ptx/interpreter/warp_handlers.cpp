// Instructions by which threads work together, with the checks of their masks.
#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/warp.h"

namespace wfrt::ptx {
namespace {

// The lanes that take part with this one. All must be here, and must name the same lanes.
LaneMask members(const Warp& warp, Operand masks, unsigned lane, LaneMask active) {
  const auto named = static_cast<LaneMask>(warp[masks][lane]);
  if (!has_lane(named, lane)) throw Fault("bad warp mask: it lacks its own lane");
  if ((named & warp.alive & ~active) != 0) throw Fault("bad warp mask: it names a lane that is elsewhere");
  for_each_lane(named & active, [&](unsigned other) {
    if (static_cast<LaneMask>(warp[masks][other]) != named) throw Fault("bad warp mask: its lanes disagree on it");
  });
  return named & active;
}

// Results are stored only after all lanes have read, since a result's register may be a source too.
template <class Value>
void exchange(const Instruction& instruction, Warp& warp, LaneMask active, const Value& value) {
  Register results = warp[instruction.operands[0]];
  for_each_lane(active, [&](unsigned lane) { results[lane] = value(lane); });
  warp.result(instruction.operands[0]) = results;
}

// Splits the warp at random, as independent thread scheduling may.
void active_mask(const Instruction& instruction, Warp& warp, LaneMask active) {
  const LaneMask part = std::uniform_int_distribution<LaneMask>()(warp.launch->random);
  exchange(instruction, warp, active, [&](unsigned lane) { return active & (has_lane(part, lane) ? part : ~part); });
}

enum class Shuffle { up, down, butterfly, index };

template <Shuffle mode>
void shuffle(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto& operands = instruction.operands;
  LaneMask in_range = 0;
  exchange(instruction, warp, active, [&](unsigned lane) {
    const int own = static_cast<int>(lane), step = static_cast<int>(warp[operands[2]][lane] & 31);
    const int clamp = static_cast<int>(warp[operands[3]][lane]), segment = clamp >> 8 & 31;
    const int bound = (own & segment) | (clamp & 31 & ~segment);
    const std::array sources{own - step, own + step, own ^ step, (own & segment) | (step & ~segment)};
    int source = sources[static_cast<int>(mode)];
    if (mode == Shuffle::up ? source >= bound : source <= bound)
      in_range |= 1U << lane;
    else
      source = own;
    if (!has_lane(members(warp, operands[4], lane, active), source))
      throw Fault("bad warp mask: a shuffle from a lane outside it");
    return warp[operands[1]][source];
  });
  warp.set_predicate(instruction.second_result, in_range, active);
}

template <class T>
void match_any(const Instruction& instruction, Warp& warp, LaneMask active) {
  const Register& values = warp[instruction.operands[1]];
  exchange(instruction, warp, active, [&](unsigned lane) {
    LaneMask equal = 0;
    for_each_lane(members(warp, instruction.operands[2], lane, active), [&](unsigned other) {
      equal |= LaneMask{from_bits<T>(values[other]) == from_bits<T>(values[lane])} << other;
    });
    return equal;
  });
}

void ballot(const Instruction& instruction, Warp& warp, LaneMask active) {
  exchange(instruction, warp, active, [&](unsigned lane) {
    return warp.predicate(instruction.operands[1]) & members(warp, instruction.operands[2], lane, active);
  });
}

template <bool needs_all>
void vote(const Instruction& instruction, Warp& warp, LaneMask active) {
  LaneMask passed = 0;
  for_each_lane(active, [&](unsigned lane) {
    const LaneMask voters = members(warp, instruction.operands[2], lane, active);
    const LaneMask ayes = warp.predicate(instruction.operands[1]) & voters;
    passed |= LaneMask{needs_all ? ayes == voters : ayes != 0} << lane;
  });
  warp.set_predicate(instruction.operands[0], passed, active);
}

void synchronise_warp(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_lane(active, [&](unsigned lane) { members(warp, instruction.operands[0], lane, active); });
}

void arrive(const Instruction& /*instruction*/, Warp& warp, LaneMask active) {
  if (active != warp.alive) throw Fault("bad warp mask: only some lanes reach a barrier");
}

void arrive_and_vote(const Instruction& instruction, Warp& warp, LaneMask active) {
  arrive(instruction, warp, active);
  if ((warp.predicate(instruction.operands[2]) & active) != 0) warp.launch->barrier_vote = true;
}

}  // namespace

Handler warp_handler(Mnemonic name) {
  if (name.text == "activemask.b32") return active_mask;
  if (name.text == "shfl.sync.up.b32") return shuffle<Shuffle::up>;
  if (name.text == "shfl.sync.down.b32") return shuffle<Shuffle::down>;
  if (name.text == "shfl.sync.bfly.b32") return shuffle<Shuffle::butterfly>;
  if (name.text == "shfl.sync.idx.b32") return shuffle<Shuffle::index>;
  if (name.text == "match.any.sync.b32") return match_any<std::uint32_t>;
  if (name.text == "match.any.sync.b64") return match_any<std::uint64_t>;
  if (name.head() == "vote" && name.has("sync") && name.has("ballot")) return ballot;
  if (name.text == "vote.sync.all.pred") return vote<true>;
  if (name.text == "vote.sync.any.pred") return vote<false>;
  if (name.text == "bar.warp.sync") return synchronise_warp;
  if (name.text == "bar.sync") return arrive;
  if (name.text == "bar.red.or.pred") return arrive_and_vote;
  // Memory is always in order here, and no other warp runs meanwhile.
  if (name.head() == "membar" || name.head() == "nanosleep") return [](const Instruction&, Warp&, LaneMask) {};
  return nullptr;
}

void take_barrier_vote(const Instruction& instruction, Warp& warp, LaneMask active) {
  warp.set_predicate(instruction.operands[0], warp.launch->last_barrier_vote ? all_lanes : 0, active);
}

}  // namespace wfrt::ptx
