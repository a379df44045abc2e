-- The one function that Python calls. Each call runs in a coroutine, whose stack outlives an
-- error: so even a script that ran out of memory can be told its line.
local read_module, answer, limit_memory, main_name = ...

local loaded = { border = { answer = answer, limit_memory = limit_memory } }
local is_started = false

function require(name)
  if loaded[name] == nil then
    -- Python must not run out of Lua's memory.
    if is_started then limit_memory(false) end
    local code = read_module(name)
    if is_started then limit_memory(true) end
    local chunk, problem = load(code, "=[host]", "b")
    loaded[name] = (chunk or error(problem, 0))()
  end
  return loaded[name]
end

-- The modules leave little garbage.
collectgarbage("stop")
local budget = require("budget")
local codec = require("codec")
local errors = require("errors")
local host = require("host")
local main = require(main_name)
collectgarbage("restart")
is_started = true

local resume, yield, encode = coroutine.resume, coroutine.yield, codec.encode

local function work(name, source, ...)
  local answer
  if source then
    answer = main[name](host.values_in(source))
  else
    answer = main[name](...)
  end
  if answer ~= nil then return encode(answer) end
end

-- One coroutine serves all calls, until an error ends it.
local function serve(...) return serve(yield((work(...)))) end

local thread

local function explained(ended, problem) return encode(errors.explain(ended, problem)) end

-- Gives nil, or the answer, or false and the error. Python lifts the memory limit afterwards.
return function(instructions, ...)
  thread = thread or coroutine.create(serve)
  budget.watch(thread, instructions)
  limit_memory(true)
  local is_fine, result = resume(thread, ...)
  if is_fine then return result end
  limit_memory(false)
  local ended = thread
  thread = nil
  return false, budget.for_free(explained, ended, result)
end
