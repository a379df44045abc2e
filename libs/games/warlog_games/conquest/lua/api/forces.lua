-- The class `Armies`, which nearly every step needs. `armies.lua` has the units and the makers.
local constants = require("constants")
local objects = require("objects")

local data_of, new = objects.data, objects.new
local NO_UNITS = {}

-- Nobody writes to the data of armies, so small ones without units share theirs.
local MOST_SHARED = 1000
local shared_data = {}

local function new_armies(count, units)
  local data = not units and shared_data[count]
  if not data then
    data = { NumArmies = count, SpecialUnits = units or NO_UNITS }
    if not units and count <= MOST_SHARED then shared_data[count] = data end
  end
  return new("Armies", data)
end

local function power_getter(power, factor)
  return function(armies)
    local total, product = armies.NumArmies, 1
    for _, unit in ipairs(armies.SpecialUnits) do
      local data = data_of(unit)
      total = total + (data[power] or data.Power or constants.commander_power)
      product = product * (data[factor] or 1)
    end
    return math.floor(total * product + 0.5)
  end
end

local function add(armies, other)
  other = data_of(objects.required(other, "Armies", "what is added to armies"))
  local units = {}
  for at, unit in ipairs(armies.SpecialUnits) do
    units[at] = unit
  end
  for _, unit in ipairs(other.SpecialUnits) do
    units[#units + 1] = unit
  end
  return new_armies(armies.NumArmies + other.NumArmies, units)
end

local function subtract(armies, other)
  other = data_of(objects.required(other, "Armies", "what is subtracted from armies"))
  local is_taken, units = {}, {}
  for _, unit in ipairs(other.SpecialUnits) do
    is_taken[unit.ID] = true
  end
  for _, unit in ipairs(armies.SpecialUnits) do
    if not is_taken[unit.ID] then units[#units + 1] = unit end
  end
  return new_armies(armies.NumArmies - other.NumArmies, units)
end

objects.declare("Armies", {
  fields = { NumArmies = "integer", SpecialUnits = "table" },
  getters = {
    ArmiesOrZero = function(armies) return armies.NumArmies end,
    Fogged = function(armies) return armies.is_fogged == true end,
    IsEmpty = function(armies) return armies.NumArmies == 0 and #armies.SpecialUnits == 0 end,
    AttackPower = power_getter("AttackPower", "AttackPowerPercentage"),
    DefensePower = power_getter("DefensePower", "DefensePowerPercentage"),
  },
  methods = { Add = add, Subtract = subtract },
})

return { new = new_armies }
