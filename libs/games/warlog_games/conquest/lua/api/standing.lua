-- Standings. Each part of one is fetched when a script first reads it.
local budget = require("budget")
local constants = require("constants")
local enums = require("enums")
local host = require("host")
local new_armies = require("forces").new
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

-- The host sends a territory that holds nothing but armies as three numbers, and others whole.
local function territories_in(sent, is_writable)
  local lands, plain, whole, new = {}, sent[1], sent[2], objects.new
  local visible = constants.visible_fog_level
  for at = 1, #plain, 3 do
    local id, armies = plain[at], new_armies(plain[at + 2])
    local data = { ID = id, OwnerPlayerID = plain[at + 1], NumArmies = armies, FogLevel = visible }
    lands[id] = new("TerritoryStanding", data, is_writable)
  end
  for at = 1, #whole do
    lands[objects.data(whole[at]).ID] = whole[at]
  end
  return lands
end

local function fetch(standing, part)
  local sent = host.fetch("standing", standing.board, part, standing.is_writable)
  if part ~= "Territories" then return sent end
  return budget.for_free(territories_in, sent, standing.is_writable)
end

local fields, getters = {}, {}

for _, part in ipairs(PARTS) do
  fields[part] = "table"
  getters[part] = function(standing)
    if standing[part] == nil then standing[part] = fetch(standing, part) end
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

function standings.forget_all_but_land(standing)
  local data = objects.data(standing)
  data.Cards, data.Resources, data.ActiveCards, data.IncomeMods, data.FogModsOpt = nil
end

function standings.forget(standing)
  standings.forget_all_but_land(standing)
  objects.data(standing).Territories = nil
end

-- A territory that a script still holds shows the news too.
function standings.update_land(standing, changed)
  local territories = objects.data(standing).Territories
  for id, land in pairs(territories and territories_in(changed) or {}) do
    objects.take_over(territories[id], land)
  end
end

return standings
