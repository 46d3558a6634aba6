// The PTX of one .cu file. Modules share nothing: the variants' functions have the same names and different code.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "tests/ptx/interpreter/global_memory.h"
#include "tests/ptx/interpreter/scanner.h"

namespace wfrt::ptx {

class Module {
 public:
  // Finds the functions, and puts the global variables into memory.
  Module(std::string text, GlobalMemory& memory);
  Module(const Module&) = delete;

  std::string_view text() const { return text_; }
  int target() const { return target_; }
  bool defines(std::string_view name) const { return functions_.contains(name); }
  Function& function(std::string_view name);
  std::optional<std::uint64_t> address_of(std::string_view variable) const;
  // The source file and line.
  std::string place_of(const Instruction& instruction) const;

 private:
  void find_function(Scanner& scanner);
  void read_global(Scanner& scanner, GlobalMemory& memory);

  std::string text_;
  int target_ = 0;
  std::map<std::string_view, Function> functions_;
  std::map<std::string_view, std::uint64_t> variables_;
  std::map<std::uint64_t, std::string_view> files_;
};

}  // namespace wfrt::ptx
