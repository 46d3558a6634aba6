// A GPU that interprets the PTX of a folder's files. Its timings say nothing about a real one.
#pragma once

#include <deque>
#include <filesystem>
#include <fstream>

#include "tests/ptx/interpreter/module.h"
#include "tests/ptx/interpreter/warp.h"

namespace wfrt::ptx {

class Device {
 public:
  // If `counts_file` is not empty, it gets a line of tab-separated counts for each launch.
  Device(const std::filesystem::path& ptx_folder, const std::filesystem::path& counts_file);

  // `arguments` points to each of the kernel's.
  void launch(const std::string& kernel, std::uint32_t blocks, std::uint32_t block_threads, void** arguments);
  // The compute capability that its PTX is for, such as 75.
  int target_of(const std::string& kernel) { return find_kernel(kernel).module->target(); }

  GlobalMemory memory;

 private:
  Function& find_kernel(const std::string& name);
  Warp& start_warp(Launch& launch, std::size_t slot, std::uint32_t warp_in_grid);
  void run_warps_in_any_order(const Function& kernel, Launch& launch);
  void run_block_by_block(const Function& kernel, Launch& launch);

  std::vector<std::filesystem::path> unread_files_;
  std::deque<Module> modules_;
  std::map<std::string, Function*> kernels_;
  std::deque<Warp> warps_;
  std::minstd_rand random_;
  std::ofstream counts_;
};

}  // namespace wfrt::ptx
