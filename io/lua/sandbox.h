#pragma once

#include <deque>
#include <exception>
#include <functional>
#include <lua.hpp>
#include <set>
#include <string_view>

#include "io/base/read_context.h"

namespace wfrt {

// A Lua state for a scene: it can read files, but not write them, run programs or load compiled code. Its memory and
// its time are limited, and its errors become SceneErrors.
class LuaSandbox {
 public:
  // Returns how many results it pushed. It reports errors by throwing, never by lua_error, which skips destructors.
  using Function = std::function<int(lua_State*)>;

  LuaSandbox(const std::filesystem::path& scene, ReadContext& context);
  LuaSandbox(const LuaSandbox&) = delete;

  lua_State* state() const { return state_.get(); }
  // Sets a field of the table that is on top of the stack.
  void define(const char* name, Function function);
  void run_scene();

  // The line of the scene that is running, with the calls that led to it.
  static SourceLocation source_location(lua_State* lua);
  [[noreturn]] static void fail(lua_State* lua, const std::string& what) {
    throw SceneError(source_location(lua), what);
  }
  std::optional<std::filesystem::path> locate(lua_State* lua, const std::string& name);
  // An error if the file is nowhere to be found.
  std::filesystem::path find(lua_State* lua, const std::string& name);
  // Counts memory that is held for the scene outside Lua.
  void charge(lua_State* lua, std::size_t bytes);

 private:
  static LuaSandbox& of(lua_State* lua) { return **static_cast<LuaSandbox**>(lua_getextraspace(lua)); }
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static int call(lua_State* lua);
  static void check_deadline(lua_State* lua, lua_Debug*);
  void open_libraries();
  SourceLocation line_of(const std::string& file, int line) const;
  void load_file(lua_State* lua, const std::filesystem::path& path);
  [[noreturn]] void throw_failure(lua_State* lua, int status) const;

  std::filesystem::path scene_;
  ReadContext& context_;
  std::size_t memory_ = 0;
  std::deque<Function> functions_;
  std::set<std::string>
      found_files_;  // only these are quoted in messages, for a scene can give its code any file's name
  // The last SceneError that went into Lua as a message. The scene may catch it there, or let it come out again.
  std::exception_ptr thrown_;
  std::string thrown_message_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

// Lua code that completes the environment. Its argument is a table of the host's functions.
std::string_view lua_environment();

}  // namespace wfrt
