#pragma once

#include <fmt/format.h>

#include "io/lua/sandbox.h"

namespace wfrt {

// The arguments of a call from a scene, counted from 1. A wrong one is a SceneError that names the function.
class LuaArguments {
 public:
  LuaArguments(lua_State* state, const char* function) : lua(state), count(lua_gettop(state)), function_(function) {}

  [[noreturn]] void fail(const std::string& what) const {
    LuaSandbox::fail(lua, fmt::format("{}: {}", function_, what));
  }
  SourceLocation source_location() const { return LuaSandbox::source_location(lua); }
  int type(int index) const { return lua_type(lua, index); }

  // These also take -1, for an element that has been pushed. `what` is the argument's name.
  double number(int index, const char* what) const {
    expect(lua_isnumber(lua, index) != 0, index, what, "a number");
    const double value = lua_tonumber(lua, index);
    if (!std::isfinite(static_cast<float>(value))) fail(fmt::format("{} must be finite, not {}", what, value));
    return value;
  }

  std::string text(int index, const char* what) const {
    expect(lua_isstring(lua, index) != 0, index, what, "a string");
    return lua_tostring(lua, index);
  }

  // Calls visit() with each element of a table pushed.
  template <class Visit>
  void each(int index, const char* what, Visit visit) const {
    expect(type(index) == LUA_TTABLE, index, what, "a table");
    const auto size = static_cast<lua_Integer>(lua_rawlen(lua, index));
    for (lua_Integer i = 1; i <= size; ++i) {
      lua_rawgeti(lua, index, i);
      visit();
      lua_pop(lua, 1);
    }
  }

  Vec3d triple(int index, const char* what) const {
    expect(type(index) == LUA_TTABLE && lua_rawlen(lua, index) >= 3, index, what, "a table of three numbers");
    Vec3d result;
    for (int axis = 0; axis < 3; ++axis) {
      lua_rawgeti(lua, index, axis + 1);
      expect(lua_isnumber(lua, -1) != 0, -1, what, "three numbers");
      result.at(axis) = number(-1, what);
      lua_pop(lua, 1);
    }
    return result;
  }

  // The object that push_handle made with the same kind.
  template <class T>
  T& handle(int index, const char* what, const char* kind) const {
    void* const found = luaL_testudata(lua, index, kind);
    if (found == nullptr) expect(false, index, what, fmt::format("a {}", kind).c_str());
    return **static_cast<T**>(found);
  }

  // The object must outlive the Lua state.
  int push_handle(void* object, const char* kind) const {
    *static_cast<void**>(lua_newuserdatauv(lua, sizeof object, 0)) = object;
    luaL_setmetatable(lua, kind);
    return 1;
  }

  lua_State* const lua;
  const int count;

 private:
  void expect(bool holds, int index, const char* what, const char* wanted) const {
    if (holds) return;
    const std::string found = type(index) == LUA_TTABLE ? fmt::format("a table of {}", lua_rawlen(lua, index))
                              : luaL_getmetafield(lua, index, "__name") == LUA_TSTRING ? lua_tostring(lua, -1)
                                                                                       : luaL_typename(lua, index);
    fail(fmt::format("{} must be {}, not {}", what, wanted, found));
  }

  const char* function_;
};

}  // namespace wfrt
