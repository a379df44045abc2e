-- A fixed starting board, as a part of the game's settings.
local objects = require("objects")

objects.declare("CustomScenario", {
  fields = { SlotsAvailable = "table", Territories = "table" },
  writable = "all",
})
objects.declare("CustomScenarioTerritory", {
  fields = {
    TerritoryID = "integer",
    InitialArmies = "integer",
    Slot = "integer",
    SpecialUnits = "table",
  },
  writable = { "InitialArmies", "Slot", "SpecialUnits" },
})

local function create(map)
  local territories = {}
  for _, id in ipairs(objects.data(objects.required(map, "MapDetails", "the map")).ids) do
    local blank = { TerritoryID = id, InitialArmies = 0, SpecialUnits = {} }
    territories[id] = objects.new("CustomScenarioTerritory", blank, true)
  end
  return objects.new("CustomScenario", { SlotsAvailable = {}, Territories = territories }, true)
end

return { CustomScenario = { Create = create } }
