-- Takes the place of `chance` for an auditor: the same numbers, each told to the host.
local budget = require("budget")
local chance = require("unheard_chance")
local host = require("host")

local random = chance.random

function chance.random(one, other)
  local value = random(one, other)
  budget.for_free(host.ask, "rolled", value, tonumber(one), tonumber(other))
  return value
end

return chance
