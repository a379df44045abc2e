-- What server and client hooks both read: the map, the settings, the players and the game.
local constants = require("constants")
local enums = require("enums")
local host = require("host")
local objects = require("objects")
local standings = require("standing")

local world = {}

local function declare_plain(name, listed, getters, methods)
  objects.declare(name, function()
    local fields = {}
    for field in string.gmatch(listed, "%S+") do
      fields[field] = "any"
    end
    return { fields = fields, getters = getters, methods = methods }
  end)
end

local function connections_of(land)
  if not land.connections then
    local connections = {}
    for _, id in ipairs(land.neighbours) do
      connections[id] =
        objects.new("TerritoryConnection", { ID = id, Wrap = enums.TerritoryConnectionWrap.Normal })
    end
    land.connections = connections
  end
  return land.connections
end

declare_plain("MapDetails", "ID Name Territories Bonuses DistributionModes DefaultDistributionMode")
declare_plain(
  "TerritoryDetails",
  "ID Name PartOfBonuses MiddlePointX MiddlePointY",
  { ConnectedTo = connections_of }
)
declare_plain("TerritoryConnection", "ID Wrap")
declare_plain("BonusDetails", "ID Name Amount Territories Color")
declare_plain("DistributionMode", "ID Name Description")
declare_plain("GameColor", "HtmlColor Name Index IntColor A R G B")
declare_plain("GameTurn", "TurnNumber MoveOrder Orders")
declare_plain("PlayerIncome", "Total FreeArmies BonusRestrictions ArmyCapInEffect")

objects.declare("GameSettings", {
  fields = constants.settings_fields,
  writable = "all",
  on_write = objects.note_write,
  getters = {
    HasAnySortOfFog = function(settings) return settings.FogLevel ~= enums.GameFogLevel.NoFog end,
    OneArmyMustStandGuardOneOrZero = function(settings)
      return settings.OneArmyStandsGuard and 1 or 0
    end,
  },
})

local function income_of(player, from_cards, standing, bypasses_cap, ignores_sanctions)
  objects.required(standing, "GameStanding", "the standing of an income")
  from_cards = objects.checked(from_cards or 0, "integer", "the armies from cards")
  standings.hand_over(standing, "Territories")
  return host.ask(
    "income",
    objects.data(standing).board,
    player.ID,
    from_cards,
    bypasses_cap == true,
    ignores_sanctions == true
  )
end

declare_plain(
  "GamePlayer",
  [[ID PlayerID State Team Slot Color IsAI HumanTurnedIntoAI
  IsAIOrHumanTurnedIntoAI HasCommittedOrders Surrendered TimesComeBackFromAI]],
  nil,
  {
    DisplayName = function(player) return player.name end,
    Income = income_of,
  }
)

local known = {}

local function fetched(name)
  return function()
    if known[name] == nil then known[name] = host.fetch(name) end
    return known[name]
  end
end

world.map, world.settings, world.players = fetched("map"), fetched("settings"), fetched("players")
local progress = fetched("progress")

local function playing_players()
  if not known.playing then
    local playing = {}
    for id, player in pairs(world.players()) do
      if objects.data(player).State == enums.GamePlayerState.Playing then playing[id] = player end
    end
    known.playing = playing
  end
  return known.playing
end

local game_getters = { Players = world.players, PlayingPlayers = playing_players }
for field in
  string.gmatch(
    "ID State NumberOfTurns NumberOfLogicalTurns TurnNumber ServerTime MoveOrderOpt",
    "%S+"
  )
do
  game_getters[field] = function() return progress()[field] end
end
declare_plain("GameWL", "", game_getters)

world.game = objects.new("GameWL", {})
world.standing = standings.new("latest")

-- A player that a script still holds shows the news too.
function world.update_players()
  known.playing = nil
  for id, player in pairs(known.players and host.fetch("players") or {}) do
    if known.players[id] then
      objects.take_over(known.players[id], player)
    else
      known.players[id] = player
    end
  end
end

function world.update_progress() known.progress = nil end

return world
