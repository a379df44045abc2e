-- The client's hooks, for one viewer.
local budget = require("budget")
local constants = require("constants")
local copies = require("copies")
local errors = require("errors")
local globals = require("globals")
local host = require("host")
local objects = require("objects")
local screen = require("screen")
local script = require("script")
local standings = require("standing")
local stores = require("stores")
local to_text = require("strings").to_text
local widgets = require("widgets")
local world = require("world")

local main = script.main()
globals.env.UI = screen.UI

local game
local awaiting_reply = {}

local function open_dialog(kind)
  local root, set_max_size, set_scrollable, close = screen.open(kind)
  return root, set_max_size, set_scrollable, game, close
end

local function past_standing(board)
  return host.ask("has_board", board) and standings.new(board) or nil
end

local function turn_number(turn) return objects.required(turn, "integer", "the number of a turn") end

local methods = {}

function methods.CreateDialog(_, present) present(open_dialog("dialog")) end

function methods.SendGameCustomMessage(_, text, payload, callback)
  payload = objects.checked(payload or {}, "table", "a message's payload")
  local id = host.ask("send", text == nil and "" or to_text(text), copies.freeze(payload, true))
  awaiting_reply[id] = errors.callback(callback, "a message's callback")
end

function methods.GetTurn(_, turn, callback) callback(host.fetch("turn", turn_number(turn))) end
function methods.GetDistributionStanding(_, callback) callback(past_standing("distribution")) end

-- Some scripts pass the place of an order within the turn before the callback.
function methods.GetStanding(_, turn, second, third)
  (third or second)(past_standing(turn_number(turn)))
end

function methods.HighlightTerritories(_, ids)
  screen.highlighted = copies.freeze(objects.checked(ids or {}, "table", "the territories"), true)
end

function methods.CreateLocatorCircle(_, x, y)
  screen.tell(
    "locators",
    { objects.required(x, "number", "x"), objects.required(y, "number", "y") }
  )
end

objects.declare("GameClientHook", {
  fields = { Orders = "table" },
  writable = { "Orders" },
  on_write = function(data) host.ask("set_draft", data.Orders) end,
  getters = {
    Game = function() return world.game end,
    Map = world.map,
    Settings = world.settings,
    Us = function(data) return world.players()[data.viewer] end,
    LatestStanding = function(data) return data.has_started and world.standing or nil end,
    Orders = function() return host.ask("draft") end,
  },
  methods = methods,
})

game = objects.new("GameClientHook", {}, true)

function main.look(viewer, has_started)
  local data = objects.data(game)
  data.viewer, data.has_started = viewer, has_started
  standings.forget(world.standing)
  world.update_players()
  stores.forget()
end

function main.begin()
  globals.lines_printed = 0
  world.update_progress()
end

function main.screen() return budget.for_free(screen.describe) end

local function veto() screen.news.vetoed = true end

local function object(text)
  screen.alert(text)
  veto()
end

function main.refresh(hook) script.call(hook, game) end
function main.commit(hook) script.call(hook, game, veto) end
function main.order_created(hook, order) script.call(hook, game, order, veto) end
function main.create_game(hook) script.call(hook, world.settings(), object) end

function main.open(hook, kind)
  local root, set_max_size, set_scrollable, _, close = open_dialog(kind)
  if kind == "menu" then
    return script.call(hook, root, set_max_size, set_scrollable, game, close)
  end
  if kind == "purchase" then return script.call(hook, root, game, close) end
  return script.call(hook, root)
end

local CARD_FIELDS = {
  "Name",
  "CustomCardDescription",
  "ImageFilename",
  "NumPieces",
  "MinimumPiecesPerTurn",
  "InitialPieces",
  "Weight",
  "ActiveDuration",
  "ExpireBehavior",
}
local new_card = objects.constructor("CardGameCustom", CARD_FIELDS)

function main.save(hook)
  local cards = {}
  script.call(hook, object, function(...)
    if #cards == constants.most_custom_cards then
      error("a mod may add " .. #cards .. " cards", 0)
    end
    cards[#cards + 1] = new_card(...)
    return constants.own_card_base + #cards
  end)
  return { settings = copies.freeze(stores.Mod.Settings, true), cards = cards }
end

local new_play = objects.constructor("GameOrderPlayCardCustom", {
  "PlayerID",
  "CardInstanceID",
  "Description",
  "ModData",
  "Phase",
  "TerritoryAnnotationsOpt",
  "JumpToActionSpotOpt",
  "Icon",
})

function main.play_card(hook, instance)
  local function play(...)
    return host.ask("play", new_play(objects.data(game).viewer, instance.ID, ...))
  end
  script.call(hook, game, instance, play, function() end)
end

main.close, main.click, main.edit, main.choose =
  screen.close, widgets.click, widgets.edit, screen.choose

function main.click_map(on, id)
  local callback = screen.intercepts[on]
  screen.intercepts[on] = nil
  if not callback then return end
  local map = objects.data(world.map())
  local details = id and (on == "territory" and map.Territories or map.Bonuses)[id]
  if callback(details) ~= constants.cancel_click and id then veto() end
end

function main.reply(id, answer)
  local callback = awaiting_reply[id]
  awaiting_reply[id] = nil
  if callback and answer then callback(answer) end
end

return main
