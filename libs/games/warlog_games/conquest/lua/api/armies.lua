-- Special units, and making armies.
local chance = require("chance")
local constants = require("constants")
local identity = require("identity")
local new_armies = require("forces").new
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
