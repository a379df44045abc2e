-- The server's hooks. Each gives back what the mod asked for, and the host carries that out.
local constants = require("constants")
local copies = require("copies")
local enums = require("enums")
local errors = require("errors")
local host = require("host")
local is_order = require("orders").is_order
local new_armies = require("forces").new
local objects = require("objects")
local script = require("script")
local standings = require("standing")
local stores = require("stores")
local world = require("world")

local main = script.main()

local function fetched(name)
  return function(data)
    if data[name] == nil then data[name] = host.fetch(name) end
    return data[name]
  end
end

local function past_standing(board)
  return function(data)
    if data[board] == nil then
      data[board] = host.ask("has_board", board) and standings.new(board)
    end
    return data[board] or nil
  end
end

local function the_game() return world.game end

objects.declare("ServerGame", {
  fields = {},
  getters = {
    Game = the_game,
    Map = world.map,
    Settings = world.settings,
    LatestTurnStanding = function() return world.standing end,
    TurnZeroStanding = past_standing("turn_zero"),
    DistributionStanding = past_standing("distribution"),
    PreviousTurnStanding = past_standing("previous"),
    ActiveTurnOrders = fetched("committed_orders"),
    ActiveTerritoryPicks = fetched("picks"),
    PickOrder = fetched("move_order"),
    CyclicMoveOrder = fetched("move_order"),
    PendingStateTransitions = function() return {} end,
  },
  methods = {
    SetPlayerResource = function(_, player, kind, amount)
      standings.hand_over(world.standing, "Resources")
      host.ask("set_resource", player, kind, objects.required(amount, "integer", "the amount"))
      objects.data(world.standing).Resources = nil
    end,
  },
})

local server_game = objects.new("ServerGame", {})

objects.declare("GameServerHook", {
  fields = {},
  getters = {
    Game = the_game,
    Map = world.map,
    Settings = world.settings,
    ServerGame = function() return server_game end,
  },
})

local game = objects.new("GameServerHook", {})

function main.created(hook)
  local settings = host.fetch("settings", true)
  script.call(hook, game, settings)
  return settings
end

function main.edit_board(hook)
  world.standing = standings.new("latest", true)
  script.call(hook, game, world.standing)
  return world.standing
end

function main.message(hook, player, payload)
  local reply = { answer = {} }
  script.call(hook, game, player, payload, function(answer)
    reply = errors.here()
    reply.answer = type(answer) == "table" and copies.freeze(answer, true) or {}
  end)
  return reply
end

local added, control
local own_orders = {}

local function add_order(order, only_if_kept)
  if not is_order(order) then error("addNewOrder takes an order", 0) end
  if #added == constants.most_added_orders then
    error("mods may add " .. #added .. " orders to a turn", 0)
  end
  own_orders[#own_orders + 1] = order
  local place = errors.here()
  added[#added + 1] =
    { order, #own_orders, only_if_kept == true, place.file or false, place.line or false }
end

local is_control = {}
for _, value in pairs(enums.ModOrderControl) do
  is_control[value] = true
end

local function skip_order(choice)
  if choice ~= nil and not is_control[choice] then
    error("skipThisOrder takes a WL.ModOrderControl", 0)
  end
  control = choice
end

function main.news(changed, players_changed)
  standings.update_land(world.standing, changed)
  if players_changed then world.update_players() end
end

local function begin()
  added, control = {}, nil
  standings.forget_all_but_land(world.standing)
end

function main.turn(hook)
  begin()
  script.call(hook, game, add_order)
  return { added = added }
end

local function was_written(result)
  local data = objects.data(result)
  return data.wroteActualArmies
    or data.wroteAttackingArmiesKilled
    or data.wroteDefendingArmiesKilled
    or data.wroteDamageToSpecialUnits
    or data.wroteArmiesAirlifted
end

local new, NONE = objects.new, {}
local ORDER_HOOK = "Server_AdvanceTurn_Order"

local function show(hook, order, result)
  begin()
  result = result
    or new("GameOrderResult", { order_type = order.proxyType, CardInstancesCreated = NONE })
  script.call(hook, game, order, result, skip_order, add_order)
  local changed_result = was_written(result) and result or nil
  if #added > 0 or control or changed_result then
    return { added = added, control = control, result = changed_result }
  end
end

-- An order that this mod added comes back as its number, and is then the very same object.
function main.order(hook, order, result) return show(hook, own_orders[order] or order, result) end

-- Most orders are of the next two kinds, which come as `plain_orders.py` lists their numbers.
function main.deploy(handle, player, territory, armies, is_free)
  local order =
    { handle = handle, PlayerID = player, DeployOn = territory, NumArmies = armies, Free = is_free }
  return show(ORDER_HOOK, new("GameOrderDeploy", order))
end

local function move_result(sent, attackers_killed, defenders_killed, is_attack, is_successful)
  local result = {
    ActualArmies = new_armies(sent),
    AttackingArmiesKilled = new_armies(attackers_killed),
    DefendingArmiesKilled = new_armies(defenders_killed),
    DamageToSpecialUnits = NONE,
    IsAttack = is_attack,
    IsSuccessful = is_successful,
    IsNullified = sent == 0,
  }
  if is_attack then
    result.OffenseLuck, result.DefenseLuck = 0, 0
  end
  return new("GameOrderAttackTransferResult", result, true)
end

function main.move(handle, player, from, to, mode, by_percent, armies, attacks_teammates, ...)
  local order = new("GameOrderAttackTransfer", {
    handle = handle,
    PlayerID = player,
    From = from,
    To = to,
    AttackTransfer = mode,
    ByPercent = by_percent,
    NumArmies = new_armies(armies),
    AttackTeammates = attacks_teammates,
  })
  return show(ORDER_HOOK, order, move_result(...))
end

main.stores, main.last_store_write = stores.written, stores.last_write

return main
