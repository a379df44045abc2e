-- Standings. Each part of one is fetched when a script first reads it.
local enums = require("enums")
local host = require("host")
local objects = require("objects")

local PARTS = { "Territories", "Cards", "Resources", "ActiveCards", "IncomeMods", "FogModsOpt" }

objects.declare("TerritoryStanding", {
  fields = {
    ID = "integer",
    OwnerPlayerID = "integer",
    NumArmies = "Armies",
    Structures = "table",
    FogLevel = "integer",
  },
  writable = { "OwnerPlayerID", "NumArmies", "Structures" },
  on_write = objects.note_write,
  getters = { IsNeutral = function(land) return land.OwnerPlayerID == enums.PlayerID.Neutral end },
})

local fields, getters = {}, {}

for _, part in ipairs(PARTS) do
  fields[part] = "table"
  getters[part] = function(standing)
    if standing[part] == nil then
      standing[part] = host.fetch("standing", standing.board, part, standing.is_writable)
    end
    return standing[part]
  end
end

local function resources_of(standing, player, kind)
  local resources = getters.Resources(standing)[player]
  return resources and resources[kind] or 0
end

objects.declare("GameStanding", {
  fields = fields,
  writable = { "Territories", "Cards", "Resources", "IncomeMods", "FogModsOpt" },
  on_write = objects.note_write,
  getters = getters,
  methods = { NumResources = resources_of },
})

local standings = {}

-- `board` is the host's name for it.
function standings.new(board, is_writable)
  return objects.new("GameStanding", { board = board, is_writable = is_writable }, is_writable)
end

-- Before a question whose answer depends on what the script has done to this part.
function standings.hand_over(standing, part)
  local data = objects.data(standing)
  if data.is_writable and data[part] then host.fetch("take_edits", part, data[part]) end
end

-- Without a list of the territories that changed, all are fetched again.
function standings.update(standing, changed)
  local data = objects.data(standing)
  local territories = changed and data.Territories
  for _, part in ipairs(PARTS) do
    data[part] = nil
  end
  data.Territories = territories
  for _, land in ipairs(territories and changed or {}) do
    objects.take_over(territories[land.ID], land)
  end
end

return standings
