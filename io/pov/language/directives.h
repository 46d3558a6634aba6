// Each of these starts with the directive's token, or the macro's name, just taken.
#pragma once

#include "io/pov/language/interpreter.h"

namespace wfrt::pov {

void run_directive(Interpreter& in, Keyword word);

// While it lives, a directive after a complete value ends that value; see DeclarationStart.
class HeldDirectives {
 public:
  explicit HeldDirectives(Interpreter& in)
      : in_(in), outer_(std::exchange(in.declaration, {in.brackets, in.open_directives.size()})) {}
  ~HeldDirectives() { in_.declaration = outer_; }
  HeldDirectives(const HeldDirectives&) = delete;
  HeldDirectives& operator=(const HeldDirectives&) = delete;

 private:
  Interpreter& in_;
  DeclarationStart outer_;
};

// flow.cpp
void run_if(Interpreter& in, Keyword word);
void run_else(Interpreter& in, Keyword word);
void run_switch(Interpreter& in);
void run_case(Interpreter& in, Keyword word);
void run_while(Interpreter& in);
void run_for(Interpreter& in);
void run_break(Interpreter& in);
void run_end(Interpreter& in);
void open_directive(Interpreter& in, Keyword word, Position position);
[[noreturn]] void fail_without_end(Interpreter& in, Keyword word, Position position);

// declarations.cpp
void run_declare(Interpreter& in, bool local);
void run_undef(Interpreter& in);
void define_macro(Interpreter& in);
void call_macro(Interpreter& in, const Name& name, const MacroRef& macro);
// Reads "(Name)" or "(Name[i])".
bool read_defined(Interpreter& in);

// Where a #declare or a #read puts its value.
class Target {
 public:
  Target(Interpreter& in, Name& name, bool local);
  void assign(Interpreter& in, Value&& value) const;

 private:
  Name* name_;
  Scope scope_;
  ArrayRef array_;
  std::size_t index_ = 0;
};

// files.cpp
std::optional<std::filesystem::path> seek_file(Interpreter& in, const std::string& name,
                                               std::initializer_list<std::string_view> extensions);
bool file_exists(Interpreter& in, const std::string& name);
// At the scene's end: writes the files that are still open, and fails if a file changed while it was read.
void finish_files(Interpreter& in);
void include_file(Interpreter& in, const std::string& name, Position site);
void run_fopen(Interpreter& in);
void run_fclose(Interpreter& in);
void run_read(Interpreter& in);
void run_write(Interpreter& in);

}  // namespace wfrt::pov
