-- Armies and the special units among them.
local chance = require("chance")
local constants = require("constants")
local identity = require("identity")
local objects = require("objects")

local data_of, class_of = objects.data, objects.class_of

local function with_unit_fields(fields)
  fields.ID, fields.OwnerID, fields.CombatOrder = "string", "integer", "integer"
  return fields
end

local CUSTOM_FIELDS = with_unit_fields({
  AttackPower = "integer",
  DefensePower = "integer",
  AttackPowerPercentage = "number",
  DefensePowerPercentage = "number",
  Health = "integer",
  DamageToKill = "integer",
  DamageAbsorbedWhenAttacked = "integer",
  CanBeAirliftedToSelf = "boolean",
  CanBeAirliftedToTeammate = "boolean",
  CanBeTransferredToTeammate = "boolean",
  CanBeGiftedWithGiftCard = "boolean",
  IsVisibleToAllPlayers = "boolean",
  IncludeABeforeName = "boolean",
  Name = "string",
  ImageFilename = "string",
  TextOverHeadOpt = "string",
  ModData = "string",
  ModID = "integer",
})

local function copy_over(copy, data)
  for field, value in pairs(data) do
    copy[field] = value
  end
  return copy
end

local function build(draft)
  local unit = copy_over(copy_over({}, constants.blank_unit), draft)
  unit.ID, unit.ModID = chance.guid(), unit.ModID or identity.mod_id
  return objects.new("CustomSpecialUnit", unit)
end

objects.declare("CustomSpecialUnit", { fields = CUSTOM_FIELDS })
objects.declare("CustomSpecialUnitBuilder", {
  fields = CUSTOM_FIELDS,
  writable = "all",
  methods = { Build = build },
})

local makers = {
  CustomSpecialUnitBuilder = {
    Create = objects.constructor(
      "CustomSpecialUnitBuilder",
      { "OwnerID" },
      function(draft) copy_over(draft, constants.blank_unit) end
    ),
    CreateCopy = function(unit)
      unit = objects.required(unit, "CustomSpecialUnit", "the unit to copy")
      return objects.new("CustomSpecialUnitBuilder", copy_over({}, data_of(unit)), true)
    end,
  },
}

local is_unit = { CustomSpecialUnit = true }

for name, stages in pairs(constants.built_in_units) do
  is_unit[name] = true
  objects.declare(name, {
    fields = with_unit_fields({ Health = "integer", Power = "integer", Stage = "integer" }),
    writable = { "OwnerID" },
  })
  local create = objects.constructor(
    name,
    { "OwnerID", "Stage" },
    function(unit) copy_over(unit, stages[unit.Stage] or stages[1]).ID = chance.guid() end
  )
  makers[name] = { Create = create, CreateForScenario = function() return create(0) end }
end

local function new_armies(count, units)
  return objects.new("Armies", { NumArmies = count, SpecialUnits = units })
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
  local units = copy_over({}, armies.SpecialUnits)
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

local sorted_pairs = require("iteration").pairs

makers.Armies = {
  Create = function(count, special_units)
    local units = {}
    for _, unit in sorted_pairs(objects.checked(special_units, "table", "the special units") or {}) do
      if not is_unit[class_of(unit)] then error("the list must hold only special units", 0) end
      units[#units + 1] = unit
    end
    return new_armies(objects.checked(count or 0, "integer", "a number of armies"), units)
  end,
}

return makers
