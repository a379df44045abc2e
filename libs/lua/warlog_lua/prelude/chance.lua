-- Random numbers and ids, from the dice that the host gave this state.
local host = require("host")
local objects = require("objects")

local function stream(name)
  local fractions, left = nil, 0
  return function()
    if left == 0 then
      fractions = host.ask("fractions", name)
      left = #fractions
    end
    left = left - 1
    return fractions[left + 1]
  end
end

local draw, draw_for_id = stream("numbers"), stream("ids")

local chance = {}

-- As in MoonSharp, bounds are cut to whole numbers and may come in either order.
function chance.random(one, other)
  if one == nil and other == nil then return draw() end
  one = objects.checked(one or 1, "integer", "a bound of math.random")
  other = objects.checked(other or 1, "integer", "a bound of math.random")
  local least, most = math.min(one, other), math.max(one, other)
  return least + math.floor(draw() * (most - least + 1))
end

-- The numbers still depend on the game's dice, or a script could make them known in advance.
function chance.randomseed(seed) draw = stream(string.format("seed %.17g", tonumber(seed) or 0)) end

function chance.hex_digits(count)
  return string.format("%0" .. count .. "x", math.floor(draw_for_id() * 16 ^ count))
end

function chance.guid()
  local hex = chance.hex_digits
  return table.concat({ hex(8), hex(4), hex(4), hex(4), hex(12) }, "-")
end

return chance
