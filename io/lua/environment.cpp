#include "io/lua/sandbox.h"

namespace wfrt {

std::string_view lua_environment() {
  return R"lua(
local host = ...
local real_io, real_os, real_load, real_setmetatable, real_random = io, os, load, setmetatable, math.random

local function refused(name)
  return function() error(name .. ' is not allowed: a scene cannot write files or run programs', 0) end
end

-- What a scene prints goes where warnings go, since standard output may carry the picture.
local function write(...) host.print(table.concat({...})) end
local console = {flush = function() end, setvbuf = function() end}
function console:write(...)
  write(...)
  return self
end
function print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  write(table.concat(words, '\t'), '\n')
end
warn = print

-- Reading files.
local function open(name, mode)
  if mode and not mode:match('^r[bt]?$') then refused("io.open with mode '" .. mode .. "'")() end
  local path = host.locate(name)
  if not path then return nil, name .. ': No such file or directory', 2 end
  local file, why = real_io.open(path, 'rb')
  if file and mode ~= 'rb' then file:seek('set', host.text_start(file:read(3) or '', path)) end
  return file, why
end
local input
io = {open = open, type = real_io.type, write = write, flush = console.flush, stdout = console, stderr = console}
function io.input(file)
  if type(file) == 'string' then file = assert(open(file)) end
  input = file or input or error('a scene cannot read standard input', 0)
  return input
end
function io.read(...) return io.input():read(...) end
function io.lines(name, ...)
  local file = name and assert(open(name)) or io.input()
  return file:lines(...), nil, nil, name and file
end
function io.close(file) return file and file ~= console and file:close() end
for _, name in ipairs{'output', 'popen', 'tmpfile'} do io[name] = refused('io.' .. name) end

os = {clock = real_os.clock, date = real_os.date, difftime = real_os.difftime, time = real_os.time}
function os.getenv() error('os.getenv is not allowed: a scene cannot read the environment', 0) end
for _, name in ipairs{'execute', 'remove', 'rename', 'tmpname'} do os[name] = refused('os.' .. name) end
function os.exit() error('the scene called os.exit', 0) end

-- Loading code: only text, since Lua does not check compiled chunks.
function load(chunk, name, _, ...) return real_load(chunk, name and name:gsub('^@', '='), 't', ...) end
function dofile(name) return host.load_file(name)() end
function loadfile(name, _, environment)
  local file, why = open(name)
  if not file then return nil, why end
  return real_load(file:read('a'), '@' .. host.locate(name), 't', environment or _G)
end

package = {path = '?.lua', preload = {}, loadlib = refused('package.loadlib'),
           loaded = {_G = _G, coroutine = coroutine, io = io, math = math, os = os, string = string, table = table}}
local function loader_of(name)
  for pattern in package.path:gmatch('[^;]+') do
    for _, stem in ipairs{(name:gsub('%.', '/')), name} do
      local file = pattern:gsub('%?', function() return stem end)
      if host.locate(file) then return host.load_file(file) end
    end
  end
  if name == 'readobj' then return function() return readobj end end
  error("cannot find the file '" .. name .. ".lua'", 0)
end
local loading = {}
function require(name)
  if loading[name] then error("'" .. name .. "' requires itself", 0) end
  if package.loaded[name] == nil then
    loading[name] = true
    local done <close> = real_setmetatable({}, {__close = function() loading[name] = nil end})
    package.loaded[name] = (package.preload[name] or loader_of(name))(name) or package.loaded[name] or true
  end
  return package.loaded[name]
end

-- Finalisers run with hooks off, where the time limit could not stop them.
function setmetatable(object, meta)
  if type(meta) == 'table' then rawset(meta, '__gc', nil) end
  return real_setmetatable(object, meta)
end

-- Lua 5.1.
unpack, loadstring, string.gfind, math.mod, math.atan2 = table.unpack, load, string.gmatch, math.fmod, math.atan
function table.getn(list) return #list end
function math.pow(base, power) return base ^ power end
function math.log10(x) return math.log(x, 10) end
function math.random(low, high)
  if not low then return real_random() end
  if not high then return real_random((math.modf(low))) end
  return real_random(math.modf(low), (math.modf(high)))
end
math.randomseed(0)
)lua";
}

}  // namespace wfrt
