-- Orders, their parts and their results.
local chance = require("chance")
local constants = require("constants")
local copies = require("copies")
local enums = require("enums")
local identity = require("identity")
local objects = require("objects")

local orders, maker_of = {}, {}

-- An order that came from the host has a handle, by which the host knows it until it is changed.
local function forget_handle(order) order.handle = nil end

-- `listed` is "Name:type" for each field. Those before a "|" are the constructor's parameters.
local function fields_in(listed)
  local fields = {}
  for field, kind in string.gmatch(listed, "(%w+):(%w+)") do
    fields[field] = kind
  end
  return fields
end

local function parameters_in(listed)
  local parameters = {}
  for field in string.gmatch(string.match(listed, "^[^|]*"), "(%w+):") do
    parameters[#parameters + 1] = field
  end
  return parameters
end

local function declare_as(name, listed, class, complete)
  objects.declare(name, class)
  if string.byte(listed) == string.byte("|") then return end
  maker_of[name] = function()
    return { Create = objects.constructor(name, parameters_in(listed), complete) }
  end
end

local function declare(name, listed, class, complete)
  declare_as(name, listed, function()
    class.fields, class.writable = fields_in(listed), "all"
    return class
  end, complete)
end

local function declare_order(name, phase, listed, complete)
  declare_as(name, listed, function()
    local fields = fields_in(listed)
    fields.OccursInPhase, fields.Result = "integer", "any"
    local getters = {
      OccursInPhase = function(order)
        return order.OccursInPhaseOpt
          or order.Phase
          or order.OccursInPhase
          or enums.TurnPhase[phase]
      end,
      ResultObj = function(order) return order.Result end,
      ResultsKnown = function(order) return order.Result ~= nil end,
    }
    return { fields = fields, writable = "all", getters = getters, on_write = forget_handle }
  end, complete)
end

local HINTS = " TerritoryAnnotationsOpt:table JumpToActionSpotOpt:RectangleVM Icon:string"

declare_order(
  "GameOrderDeploy",
  "Deploys",
  "PlayerID:integer NumArmies:integer DeployOn:integer Free:boolean"
)
declare_order(
  "GameOrderAttackTransfer",
  "Attacks",
  [[PlayerID:integer From:integer To:integer
  AttackTransfer:integer ByPercent:boolean NumArmies:Armies AttackTeammates:boolean]]
)
declare_order(
  "GameOrderCustom",
  nil,
  "PlayerID:integer Message:string Payload:string CostOpt:table OccursInPhaseOpt:integer |" .. HINTS
)
declare_order("GameOrderEvent", nil, [[PlayerID:integer Message:string VisibleToOpt:table
  TerritoryModifications:table SetResourceOpt:table IncomeMods:table | AddResourceOpt:table
  AddCardPiecesOpt:table RemoveWholeCardsOpt:table FogModsOpt:table RemoveFogModsOpt:table
  ModID:integer]] .. HINTS, function(event)
  event.ModID = identity.mod_id
  event.TerritoryModifications, event.IncomeMods =
    event.TerritoryModifications or {}, event.IncomeMods or {}
end)
declare_order(
  "GameOrderReceiveCard",
  "ReceiveCards",
  "PlayerID:integer InstancesCreated:table | CardIDs:table"
)
declare_order("GameOrderDiscard", "Discards", "PlayerID:integer CardInstanceID:string")
declare_order("GameOrderPurchase", "Purchase", "| PlayerID:integer BuildCities:table")
declare_order("GameOrderStateTransition", nil, "| PlayerID:integer NewState:integer")
declare_order("ActiveCardWoreOff", "CardsWearOff", "| PlayerID:integer Card:any")
declare_order(
  "GameOrderPlayCardCustom",
  nil,
  [[| PlayerID:integer CardID:integer CustomCardID:integer
  CardInstanceID:string ModData:string Description:string Phase:integer]] .. HINTS
)

for title, card in pairs(constants.cards) do
  local listed = "CardInstanceID:string PlayerID:integer "
    .. card.play_fields
    .. " | CardID:integer"
  declare_order(
    "GameOrderPlayCard" .. title,
    card.phase,
    listed,
    function(play) play.CardID = card.id end
  )
end

declare(
  "TerritoryModification",
  [[TerritoryID:integer | SetArmiesTo:integer AddArmies:integer
  SetOwnerOpt:integer SetStructuresOpt:table AddStructuresOpt:table AddSpecialUnits:table
  RemoveSpecialUnitsOpt:table]],
  {},
  function(change) change.AddSpecialUnits = {} end
)
declare("TerritoryAnnotation", "Text:string FontSize:integer Color:integer", {})
declare("RectangleVM", "Left:number Top:number Right:number Bottom:number", {})
declare("IncomeMod", "PlayerID:integer Mod:integer Message:string BonusID:integer", {})
declare(
  "FogMod",
  [[Message:string FogLevel:integer Priority:integer Territories:table
  PlayersAffectedOpt:table | ID:string]],
  {},
  function(fog) fog.ID = chance.guid() end
)

local note_write = objects.note_write

declare(
  "GameOrderAttackTransferResult",
  [[| ActualArmies:Armies AttackingArmiesKilled:Armies
  DefendingArmiesKilled:Armies DamageToSpecialUnits:table IsAttack:boolean IsSuccessful:boolean
  IsNullified:boolean OffenseLuck:number DefenseLuck:number]],
  { on_write = note_write }
)
declare(
  "GameOrderPlayCardAirliftResult",
  "| ArmiesAirlifted:Armies ActualArmies:integer",
  { on_write = note_write }
)
objects.declare("GameOrderResult", {
  fields = { CardInstancesCreated = "table" },
  getters = { proxyType = function(result) return result.order_type .. "Result" end },
})

function orders.is_order(value)
  local name = objects.class_of(value)
  return name ~= nil and string.find(name, "^GameOrder") ~= nil and not string.find(name, "Result$")
end

return copies.defer(
  orders,
  function(name) return maker_of[name] and maker_of[name]() end,
  function() return maker_of end
)
