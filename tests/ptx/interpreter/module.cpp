#include "tests/ptx/interpreter/module.h"

#include <cstring>

namespace wfrt::ptx {

Module::Module(std::string text, GlobalMemory& memory) : text_(std::move(text)) {
  for (Scanner scanner(text_, 0); !scanner.peek().empty();) {
    if (scanner.peek() == ".entry" || scanner.peek() == ".func") {
      find_function(scanner);
    } else if (scanner.take(".global")) {
      read_global(scanner, memory);
    } else if (scanner.take(".shared")) {
      variables_[scanner.variable().name] = 0;  // CUB has one for each kernel
    } else if (scanner.take(".file")) {
      const std::uint64_t number = scanner.number();
      const std::string_view quoted = scanner.next();
      files_[number] = quoted.substr(1, quoted.size() - 2);
    } else if (scanner.take(".target")) {
      target_ = std::stoi(std::string(scanner.next().substr(std::strlen("sm_"))));
    } else if (scanner.take(".section")) {
      scanner.skip_past("}");
    } else {
      scanner.next();
    }
  }
}

void Module::find_function(Scanner& scanner) {
  const bool is_kernel = scanner.next() == ".entry";
  const std::size_t source = scanner.position();
  if (scanner.take("(")) scanner.skip_past(")");
  const std::string_view name = scanner.next();
  while (!scanner.peek().empty() && scanner.peek() != "{" && scanner.peek() != ";") scanner.next();
  if (scanner.take(";")) return;
  functions_[name] = {.name = std::string(name), .module = this, .is_kernel = is_kernel, .source = source};
  // A body may hold braces in any column, but only its last has an empty line before it.
  scanner.skip_past("\n\n}\n");
}

void Module::read_global(Scanner& scanner, GlobalMemory& memory) {
  const Variable variable = scanner.variable();
  const std::uint64_t address = variables_[variable.name] = memory.allocate(variable.size);
  std::byte* bytes = memory.to_write(address, variable.size);
  std::memset(bytes, 0, variable.size);
  if (!scanner.take("=")) return;
  if (variable.type != ".b8") throw Fault("PTX: only arrays of bytes may have initial values");
  scanner.expect("{");
  for (; !scanner.take("}"); scanner.take(",")) *bytes++ = static_cast<std::byte>(scanner.number());
}

Function& Module::function(std::string_view name) {
  const auto found = functions_.find(name);
  if (found == functions_.end()) throw Fault("PTX: no definition of " + std::string(name));
  return found->second;
}

std::optional<std::uint64_t> Module::address_of(std::string_view variable) const {
  const auto found = variables_.find(variable);
  return found != variables_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Module::place_of(const Instruction& instruction) const {
  const auto file = files_.find(instruction.file);
  return std::string(file != files_.end() ? file->second : "?") + ':' + std::to_string(instruction.line);
}

}  // namespace wfrt::ptx
