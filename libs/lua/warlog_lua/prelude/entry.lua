-- The one function that Python calls. Each call runs in a coroutine, whose stack outlives an
-- error: so even a script that ran out of memory can be told its line.
local read_module, answer, limit_memory, main_name = ...

local loaded = { border = { answer = answer, limit_memory = limit_memory } }

function require(name)
  if loaded[name] == nil then loaded[name] = assert(load(read_module(name), "=[host]", "b"))() end
  return loaded[name]
end

local budget = require("budget")
local codec = require("codec")
local errors = require("errors")
local host = require("host")
local main = require(main_name)

local function work(name, arguments) return codec.encode((main[name](host.values_in(arguments)))) end

local function explained(thread, problem) return codec.encode(errors.explain(thread, problem)) end

return function(name, arguments, instructions)
  local thread = coroutine.create(work)
  budget.watch(thread, instructions)
  limit_memory(true)
  local is_fine, result = coroutine.resume(thread, name, arguments)
  limit_memory(false)
  return is_fine, is_fine and result or budget.for_free(explained, thread, result)
end
