#include "tests/ptx/interpreter/basic_blocks.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace wfrt::ptx {
namespace {

using Nodes = std::vector<int>;

std::vector<BasicBlock> split_into_blocks(const std::vector<Instruction>& code) {
  const int size = static_cast<int>(code.size());
  std::vector<bool> starts_block(size + 1);
  for (int n = 0; n < size; ++n) {
    if (code[n].flow != Instruction::Flow::goes_on) starts_block[n + 1] = true;
    if (code[n].flow == Instruction::Flow::branch) starts_block[code[n].target] = true;
  }
  std::vector<BasicBlock> blocks;
  std::vector<int> block_at(size + 1, BasicBlock::exit);
  for (int n = 0; n < size; ++n) {
    if (n == 0 || starts_block[n]) {
      block_at[n] = static_cast<int>(blocks.size());
      blocks.push_back({.first = n});
    }
    BasicBlock& block = blocks.back();
    block.end = n + 1;
    block.cost += code[n].space == Space::call ? 0 : 1;  // a GPU passes arguments in registers
    block.fp64_cost += code[n].fp64_cost;
  }
  for (BasicBlock& block : blocks) {
    const Instruction& last = code[block.end - 1];
    block.next = block_at[block.end];
    block.ends_in_barrier = last.flow == Instruction::Flow::barrier;
    if (last.flow != Instruction::Flow::branch) continue;
    --block.end;
    block.branch = last.guard;
    (last.guard.predicate != 0 ? block.taken : block.next) = block_at[last.target];
  }
  return blocks;
}

// Tarjan's strongly connected components of some blocks, leaving out the edges into the root.
class Components {
 public:
  Components(const std::vector<BasicBlock>& blocks, const Nodes& nodes, int root) : blocks_(blocks), root_(root) {
    for (const int node : nodes) marks_[node] = {};
    visit(root);
    std::reverse(found.begin(), found.end());
  }

  std::vector<Nodes> found;  // in topological order. Each ends with the block through which it is entered

 private:
  struct Mark {
    int index = 0, low = 0;
    bool on_path = false;
  };

  void visit(int node) {
    Mark& mark = marks_[node];
    ++visited_;
    mark = {visited_, visited_, true};
    path_.push_back(node);
    for (const int successor : {blocks_[node].taken, blocks_[node].next}) {
      if (successor == root_ || !marks_.contains(successor)) continue;
      const Mark& other = marks_[successor];
      if (other.index == 0) visit(successor);
      if (other.on_path) mark.low = std::min(mark.low, other.low);
    }
    if (mark.low != mark.index) return;
    Nodes& component = found.emplace_back();
    while (component.empty() || component.back() != node) {
      component.push_back(path_.back());
      marks_[path_.back()].on_path = false;
      path_.pop_back();
    }
  }

  const std::vector<BasicBlock>& blocks_;
  int root_, visited_ = 0;
  std::unordered_map<int, Mark> marks_;
  Nodes path_;
};

// A weak topological order, after Bourdoncle: each loop is contiguous. It ends in a new, empty block, at which its
// lanes meet before they go round again.
void arrange(std::vector<BasicBlock>& blocks, const Nodes& nodes, int root, Nodes& order) {
  const std::vector<Nodes> components = Components(blocks, nodes, root).found;
  for (const Nodes& component : components) {
    const int head = component.back(), latch = static_cast<int>(blocks.size());
    if (component.size() == 1) {
      order.push_back(head);
      continue;
    }
    blocks.push_back({.next = head});
    for (const int node : component) {
      if (blocks[node].next == head) blocks[node].next = latch;
      if (blocks[node].taken == head) blocks[node].taken = latch;
    }
    arrange(blocks, component, head, order);
    order.push_back(latch);
  }
}

}  // namespace

std::vector<BasicBlock> basic_blocks_of(const std::vector<Instruction>& code) {
  std::vector<BasicBlock> blocks = split_into_blocks(code);
  Nodes nodes(blocks.size()), order;
  std::iota(nodes.begin(), nodes.end(), 0);
  arrange(blocks, nodes, 0, order);

  std::vector<int> rank(blocks.size());
  for (std::size_t n = 0; n < order.size(); ++n) rank[order[n]] = static_cast<int>(n);
  std::vector<BasicBlock> ordered;
  for (const int node : order) {
    BasicBlock& block = ordered.emplace_back(blocks[node]);
    if (block.next != BasicBlock::exit) block.next = rank[block.next];
    if (block.taken != BasicBlock::exit) block.taken = rank[block.taken];
  }
  return ordered;
}

}  // namespace wfrt::ptx
