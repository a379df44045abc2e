-- Asking Python.
local border = require("border")
local budget = require("budget")
local codec = require("codec")
local objects = require("objects")

local QUESTION_COST = 500

local host = {}

function host.values_in(source)
  local chunk, problem = load(source, "=[host]", "t", {})
  if not chunk then error(problem, 0) end
  return chunk(objects.new)
end

function host.ask_for_text(name, ...)
  budget.charge(QUESTION_COST)
  local arguments = { n = select("#", ...) }
  for at = 1, arguments.n do
    arguments["n" .. at] = (select(at, ...))
  end
  local is_fine, answer = border.answer(name, codec.encode(arguments))
  border.limit_memory(true)
  if is_fine == nil then budget.stop("the host failed") end
  if not is_fine then error(answer, 0) end
  budget.charge(#answer / 4)
  return answer
end

function host.ask(name, ...) return (host.values_in(host.ask_for_text(name, ...))) end

-- For the game's own data, whose size is no fault of the script.
function host.fetch(name, ...)
  budget.charge(QUESTION_COST)
  return budget.for_free(host.ask, name, ...)
end

return host
