#include "tests/ptx/interpreter/device.h"

#include <cxxabi.h>

#include <algorithm>
#include <numeric>

#include "tests/ptx/interpreter/activation.h"
#include "tests/ptx/interpreter/decoder.h"

namespace wfrt::ptx {
namespace {

constexpr std::size_t shared_bytes = 48 << 10;

std::string read_file(const std::filesystem::path& path) {
  std::string text(std::filesystem::file_size(path), '\0');
  std::ifstream(path).read(text.data(), static_cast<std::streamsize>(text.size()));
  return text;
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                    free);
  return text != nullptr ? text.get() : symbol;
}

}  // namespace

Device::Device(const std::filesystem::path& ptx_folder, const std::filesystem::path& counts_file) {
  for (const auto& entry : std::filesystem::directory_iterator(ptx_folder)) {
    if (entry.path().extension() == ".ptx") unread_files_.push_back(entry.path());
  }
  std::sort(unread_files_.begin(), unread_files_.end(),
            [](const auto& a, const auto& b) { return file_size(a) < file_size(b); });
  if (counts_file.empty()) return;
  counts_.open(counts_file);
  counts_ << "symbol\tname\tinstructions\tlane_instructions\tfp64_instructions\tlongest_warp\tglobal_accesses\t"
             "local_bytes\tqueue_bytes\n";
}

Function& Device::find_kernel(const std::string& name) {
  Function*& kernel = kernels_[name];
  if (kernel != nullptr) return *kernel;
  const std::string definition = ".entry " + name + '(';
  for (Module& module : modules_) {
    if (module.defines(name)) return *(kernel = &module.function(name));
  }
  for (auto file = unread_files_.begin(); file != unread_files_.end(); ++file) {
    if (std::string text = read_file(*file); text.find(definition) != std::string::npos) {
      unread_files_.erase(file);
      return *(kernel = &modules_.emplace_back(std::move(text), memory).function(name));
    }
  }
  throw Fault("no PTX file has the kernel " + demangled(name));
}

void Device::launch(const std::string& kernel, std::uint32_t blocks, std::uint32_t block_threads, void** arguments) {
  Function& function = find_kernel(kernel);
  decode(function);
  Launch launch{memory, blocks, block_threads, random_};
  for (const Slot parameter : function.parameters) {
    launch.parameters.resize(parameter.offset + parameter.size);
    std::memcpy(&launch.parameters[parameter.offset], *arguments++, parameter.size);
  }

  // Only CUB's threads synchronise with each other.
  const std::string name = demangled(kernel);
  const bool is_cub = name.find("cub::") != std::string::npos,
             is_stage = name.find("wfrt::kernels::") != std::string::npos;
  memory.start_launch(blocks * block_threads, {.threads_are_independent = !is_cub, .writes_queues = is_stage});
  is_cub ? run_block_by_block(function, launch) : run_warps_in_any_order(function, launch);

  const Counts& counts = launch.counts;
  counts_ << kernel << '\t' << name;
  for (const std::uint64_t count :
       {counts.instructions, counts.lane_instructions, counts.fp64_instructions, counts.longest_warp,
        counts.global_accesses, counts.local_bytes, memory.queue_bytes()})
    counts_ << '\t' << count;
  counts_ << std::endl;
}

Warp& Device::start_warp(Launch& launch, std::size_t slot, std::uint32_t warp_in_grid) {
  if (slot == warps_.size()) warps_.emplace_back();
  Warp& warp = warps_[slot];
  warp.launch = &launch;
  warp.block = warp_in_grid * warp_size / launch.block_threads;
  warp.first_thread = warp_in_grid * warp_size % launch.block_threads;
  warp.alive = all_lanes;
  return warp;
}

void Device::run_warps_in_any_order(const Function& kernel, Launch& launch) {
  std::vector<std::uint32_t> order(launch.blocks * launch.block_threads / warp_size);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random_);
  for (const std::uint32_t warp : order) {
    const std::uint64_t before = launch.counts.instructions;
    if (!Activation(kernel, start_warp(launch, 0, warp), all_lanes).run()) throw Fault("a barrier outside CUB");
    launch.counts.longest_warp = std::max(launch.counts.longest_warp, launch.counts.instructions - before);
  }
}

// A block of CUB's may wait for earlier blocks, but never for later ones.
void Device::run_block_by_block(const Function& kernel, Launch& launch) {
  const std::uint32_t block_warps = launch.block_threads / warp_size;
  for (std::uint32_t block = 0; block < launch.blocks; ++block) {
    launch.shared.assign(shared_bytes, std::byte{0x7F});
    std::vector<Activation> warps;
    for (std::uint32_t n = 0; n < block_warps; ++n)
      warps.emplace_back(kernel, start_warp(launch, n, block * block_warps + n), all_lanes);
    for (bool done = false; !done;) {
      done = true;
      for (Activation& warp : warps) done &= warp.run();
      launch.last_barrier_vote = std::exchange(launch.barrier_vote, false);
    }
  }
}

}  // namespace wfrt::ptx
