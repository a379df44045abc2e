-- All that a script can reach, and running its files.
local budget = require("budget")
local chance = require("chance")
local copies = require("copies")
local errors = require("errors")
local host = require("host")
local iteration = require("iteration")
local metatables = require("metatables")
local strings = require("strings")
local tables = require("tables")

local charge, open = budget.charge, copies.open
local MOST_PRINTED_LINES, LONGEST_PRINTED_LINE = 1000, 2000
local CATCHING_COST = 50

local function some_of(library, names)
  local picked = {}
  for name in string.gmatch(names, "%S+") do
    picked[name] = library[name]
  end
  return picked
end

local env = some_of(_G, "assert error rawequal select tonumber type _VERSION")
env._G, env.string, env.table, env.tostring = env, strings.library, tables, strings.to_text
env.pairs, env.ipairs, env.next = iteration.pairs, iteration.ipairs, iteration.next
env.unpack, env.pack = tables.unpack, tables.pack
env.bit32 =
  some_of(bit32, "arshift band bnot bor btest bxor extract replace lrotate lshift rrotate rshift")
env.math = some_of(
  math,
  [[abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp
  log max min modf pi pow rad sin sinh sqrt tan tanh]]
)
env.math.random, env.math.randomseed = chance.random, chance.randomseed

-- Every string reaches this table, so the host never calls a method on one.
debug.setmetatable("", { __index = strings.library, __metatable = { __index = strings.library } })

function env.rawget(subject, key) return rawget(open(subject), key) end
function env.rawset(subject, key, value) return rawset(open(subject), key, value) end
function env.rawlen(subject) return rawlen(open(subject)) end
env.getmetatable, env.setmetatable = metatables.get, metatables.set

local function after_pcall(is_fine, ...)
  if is_fine then return true, ... end
  charge(CATCHING_COST)
  return false, errors.caught((...))
end

local function protected(work, ...) return after_pcall(pcall(work, ...)) end
env.pcall = protected

local function after_xpcall(handler, is_fine, ...)
  if is_fine then return true, ... end
  return false, (select(2, protected(handler, ...)))
end

-- The handler runs once the stack has unwound, since no hook is called inside a native one.
function env.xpcall(work, handler, ...) return after_xpcall(handler, protected(work, ...)) end

local globals = { env = env, lines_printed = 0 }

function env.print(...)
  local values = table.pack(...)
  for at = 1, values.n do
    values[at] = strings.to_text(values[at])
  end
  globals.lines_printed = globals.lines_printed + 1
  if globals.lines_printed <= MOST_PRINTED_LINES then
    host.ask("printed", string.sub(table.concat(values, "\t"), 1, LONGEST_PRINTED_LINE))
  elseif globals.lines_printed == MOST_PRINTED_LINES + 1 then
    host.ask("printed", "(further output is dropped)")
  end
end

function globals.compile(path)
  -- For free, since the size of compiled code depends on the processor.
  local code, mode = budget.for_free(host.ask_for_text, "compiled_script", path), "b"
  if code == "" then
    code, mode = host.ask_for_text("read_script", path), "t"
  end
  local chunk, problem = load(code, "@" .. path, mode, env)
  return chunk or errors.raise_syntax_error(path, problem)
end

local paths, results = {}, {}

local function run_once(name)
  if type(name) ~= "string" then error("require takes the name of a file", 0) end
  paths[name] = paths[name] or host.ask("find_script", name)
  local path = paths[name] or error("the mod has no file " .. name .. ".lua", 0)
  if results[path] == nil then
    local chunk = globals.compile(path)
    results[path] = true
    local result = chunk(name)
    if result ~= nil then results[path] = result end
  end
  return results[path]
end
env.require = run_once

-- Runs the file, and says whether that left a global function of this name.
function globals.defines(file, name)
  run_once(file)
  return type(rawget(env, name)) == "function"
end

return globals
