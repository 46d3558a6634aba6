#include "io/lua/sandbox.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "io/base/files.h"

namespace wfrt {
namespace {

constexpr std::size_t lua_memory_limit = std::size_t{1} << 30;
constexpr const char* lua_memory_message = "the scene needs more than the 1 GiB of memory that Lua may use";

// Lua puts "file:line: " before its messages. Returns the line, or 0, and leaves the rest.
int take_position(std::string& message) {
  for (auto colon = message.find(':'); colon < LUA_IDSIZE; colon = message.find(':', colon + 1)) {
    const auto end = message.find_first_not_of("0123456789", colon + 1);
    if (end == std::string::npos || end == colon + 1 || end > colon + 9 || message.compare(end, 2, ": ") != 0) continue;
    const int line = std::stoi(message.substr(colon + 1));
    message.erase(0, end + 2);
    return line;
  }
  return 0;
}

std::string string_at(lua_State* lua, int index) {
  if (lua_isstring(lua, index) == 0)
    LuaSandbox::fail(lua, fmt::format("expected a string, not {}", luaL_typename(lua, index)));
  std::size_t size = 0;
  const char* const text = lua_tolstring(lua, index, &size);
  return {text, size};
}

}  // namespace

LuaSandbox::LuaSandbox(const std::filesystem::path& scene, ReadContext& context)
    : scene_(scene), context_(context), state_(lua_newstate(allocate, this), lua_close) {
  if (!state_) throw std::bad_alloc();
  *static_cast<LuaSandbox**>(lua_getextraspace(state())) = this;
  open_libraries();
}

void* LuaSandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  std::size_t& memory = static_cast<LuaSandbox*>(sandbox)->memory_;
  if (block == nullptr) old_size = 0;  // it names a type then
  if (size > old_size && memory + (size - old_size) > lua_memory_limit) return nullptr;
  void* moved = nullptr;
  if (size == 0) {
    std::free(block);
  } else if (moved = std::realloc(block, size); moved == nullptr) {
    return nullptr;
  }
  memory += size - old_size;
  return moved;
}

void LuaSandbox::charge(lua_State* lua, std::size_t bytes) {
  if (memory_ + bytes > lua_memory_limit) lua_gc(lua, LUA_GCCOLLECT);
  if (memory_ + bytes > lua_memory_limit) fail(lua, lua_memory_message);
  memory_ += bytes;
}

int LuaSandbox::call(lua_State* lua) {
  LuaSandbox& self = of(lua);
  try {
    return (*static_cast<Function*>(lua_touserdata(lua, lua_upvalueindex(1))))(lua);
  } catch (const std::exception& error) {
    self.thrown_ = std::current_exception();
    self.thrown_message_ = error.what();
  }
  lua_pushstring(lua, self.thrown_message_.c_str());
  return lua_error(lua);
}

void LuaSandbox::define(const char* name, Function function) {
  lua_pushlightuserdata(state(), &functions_.emplace_back(std::move(function)));
  lua_pushcclosure(state(), call, 1);
  lua_setfield(state(), -2, name);
}

void LuaSandbox::check_deadline(lua_State* lua, lua_Debug*) {
  if (!of(lua).context_.options.expired()) return;
  lua_sethook(lua, check_deadline, LUA_MASKCOUNT, 1);  // from now on every step fails, so pcall cannot carry on
  lua_pushliteral(lua, "the time limit was reached while the scene was read");
  lua_error(lua);
}

SourceLocation LuaSandbox::line_of(const std::string& file, int line) const {
  SourceLocation where{file, line};
  if (!found_files_.contains(file)) return where;
  std::ifstream text(file);
  for (int i = 0; i < line; ++i) std::getline(text, where.source_line);
  return where;
}

std::optional<std::filesystem::path> LuaSandbox::locate(lua_State* lua, const std::string& name) {
  auto path = find_beside(scene_.parent_path(), name, source_location(lua), context_);
  if (path) found_files_.insert(*path);
  return path;
}

std::filesystem::path LuaSandbox::find(lua_State* lua, const std::string& name) {
  const auto path = locate(lua, name);
  if (!path) fail(lua, "cannot find the file '" + name + "'");
  return *path;
}

void LuaSandbox::load_file(lua_State* lua, const std::filesystem::path& path) {
  std::string code = read_text_file(path, source_location(lua));
  if (code.starts_with('#')) code.insert(0, "--");  // as in "#!/usr/bin/lua"
  if (luaL_loadbufferx(lua, code.data(), code.size(), ("@" + path.string()).c_str(), "t") == LUA_OK) return;
  std::string message = string_at(lua, -1);
  SourceLocation where = line_of(path, take_position(message));
  if (const SourceLocation caller = source_location(lua); caller.line > 0)
    where.chain = {fmt::format("loaded from {}:{}", caller.file, caller.line)};
  throw SceneError(where, message);
}

void LuaSandbox::open_libraries() {
  lua_State* const main = state();
  const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base}, {"coroutine", luaopen_coroutine}, {"table", luaopen_table}, {"string", luaopen_string},
      {"math", luaopen_math},    {"utf8", luaopen_utf8},           {"io", luaopen_io},       {"os", luaopen_os}};
  for (const luaL_Reg& library : libraries) luaL_requiref(main, library.name, library.func, 1);
  lua_settop(main, 0);

  const std::string_view code = lua_environment();
  luaL_loadbufferx(main, code.data(), code.size(), "=wfrt", "t");
  lua_newtable(main);
  define("locate", [this](lua_State* lua) {
    const auto path = locate(lua, string_at(lua, 1));
    lua_pushstring(lua, path ? path->c_str() : nullptr);
    return 1;
  });
  define("text_start", [](lua_State* lua) {
    const std::string head = string_at(lua, 1);
    lua_pushinteger(lua, std::ssize(head) - std::ssize(decode_text(head, {string_at(lua, 2), 1})));
    return 1;
  });
  define("load_file", [this](lua_State* lua) {
    load_file(lua, find(lua, string_at(lua, 1)));
    return 1;
  });
  define("print", [this](lua_State* lua) {
    context_.diagnostics.print(string_at(lua, 1));
    return 0;
  });
  if (lua_pcall(main, 1, 0, 0) != LUA_OK) throw std::logic_error(lua_tostring(main, -1));
}

SourceLocation LuaSandbox::source_location(lua_State* lua) {
  constexpr std::size_t longest_chain = 8;
  SourceLocation where;
  lua_Debug frame;
  for (int level = 0; level < 100 && where.chain.size() < longest_chain && lua_getstack(lua, level, &frame) != 0;
       ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] != '@' || frame.currentline <= 0) continue;
    if (where.line == 0) {
      where = of(lua).line_of(frame.source + 1, frame.currentline);
    } else {
      where.chain.push_back(fmt::format("called from {}:{}", frame.source + 1, frame.currentline));
    }
  }
  return where;
}

void LuaSandbox::throw_failure(lua_State* lua, int status) const {
  if (status == LUA_YIELD) fail(lua, "attempt to yield from outside a coroutine");
  if (status == LUA_ERRMEM) fail(lua, lua_memory_message);
  if (lua_type(lua, -1) != LUA_TSTRING)
    fail(lua, fmt::format("the scene raised a {} as an error", luaL_typename(lua, -1)));
  std::string message = lua_tostring(lua, -1);
  if (thrown_ && message.ends_with(thrown_message_)) std::rethrow_exception(thrown_);
  const SourceLocation where = source_location(lua);
  // A position elsewhere, as in a coroutine, stays in the message.
  if (std::string rest = message; take_position(rest) == where.line || message.starts_with("wfrt:")) message = rest;
  throw SceneError(where, message);
}

void LuaSandbox::run_scene() {
  // A coroutine keeps its stack when it fails, which tells the line even when memory has run out.
  lua_State* const lua = lua_newthread(state());
  if (context_.options.may_expire()) lua_sethook(lua, check_deadline, LUA_MASKCOUNT, 10000);
  context_.files.push_back(scene_);
  found_files_.insert(scene_);
  load_file(lua, scene_);
  context_.use_size();  // every picture's camera has its shape
  int results = 0;
  if (const int status = lua_resume(lua, state(), 0, &results); status != LUA_OK) throw_failure(lua, status);
}

}  // namespace wfrt
