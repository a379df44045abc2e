-- Cards: their settings, their instances, and hands of them.
local chance = require("chance")
local constants = require("constants")
local enums = require("enums")
local objects = require("objects")

local makers = {}

local DEALING = { "NumPieces", "MinimumPiecesPerTurn", "Weight", "InitialPieces" }
local TYPES = {
  NumPieces = "integer",
  MinimumPiecesPerTurn = "integer",
  Weight = "number",
  InitialPieces = "integer",
  Duration = "integer",
  Percentage = "number",
  CanSpyOnNeutral = "boolean",
  MultiplyAmount = "number",
  Mode = "integer",
  ProgressivePercentage = "number",
  FixedArmies = "integer",
  Name = "string",
  CustomCardDescription = "string",
  ImageFilename = "string",
  ActiveDuration = "integer",
  ExpireBehavior = "integer",
  ModID = "integer",
}

local function percent_text(fraction) return string.format("%g%%", 100 * fraction) end

local function declare_card(name, title, own_fields)
  local parameters, fields = { table.unpack(DEALING) }, { CardID = "integer" }
  for _, field in ipairs(own_fields) do
    parameters[#parameters + 1] = field
  end
  for _, field in ipairs(parameters) do
    fields[field] = TYPES[field]
  end
  local function duration(card) return card.Duration or card.ActiveDuration or -1 end
  local function description(card) return card.CustomCardDescription or title .. " Card" end
  objects.declare(name, {
    fields = fields,
    writable = parameters,
    getters = {
      ID = function(card) return card.CardID end,
      Description = description,
      FriendlyDescription = description,
      ActiveOrderDuration = duration,
      IsStoredInActiveOrders = function(card) return duration(card) >= 0 end,
      ActiveCardExpireBehavior = function() return enums.ActiveCardExpireBehaviorOptions.EndOfTurn end,
      MultiplyPercentage = fields.MultiplyAmount
        and function(card) return percent_text(card.MultiplyAmount) end,
      PercentString = fields.Percentage and function(card) return percent_text(card.Percentage) end,
    },
  })
  return parameters
end

for title, card in pairs(constants.cards) do
  local name = "CardGame" .. title
  local parameters = declare_card(name, title, card.fields)
  makers[name] =
    { Create = objects.constructor(name, parameters, function(made) made.CardID = card.id end) }
end

declare_card("CardGameCustom", "Custom", {
  "Name",
  "CustomCardDescription",
  "ImageFilename",
  "ActiveDuration",
  "ExpireBehavior",
  "ModID",
})

-- The rules know no single cards, so an id spells out the kind and the worth of its card.
local function instance_id(card)
  local hex = chance.hex_digits
  local worth = math.max(0, math.min(card.Armies or 0, 0xffffff))
  local kind = math.max(0, math.min(card.CardID or 0, 0xffffffff))
  return string.format("%08x-%s-%s-%s-%s%06x", kind, hex(4), hex(4), hex(4), hex(6), worth)
end

objects.declare("NoParameterCardInstance", { fields = { ID = "string", CardID = "integer" } })
objects.declare("ReinforcementCardInstance", {
  fields = { ID = "string", CardID = "integer", Armies = "integer" },
})
objects.declare("PlayerCards", {
  fields = { PlayerID = "integer", Pieces = "table", WholeCards = "table" },
  writable = { "Pieces", "WholeCards" },
  on_write = objects.note_write,
  getters = { ID = function(hand) return hand.PlayerID end },
})
objects.declare("ActiveCard", {
  fields = { Card = "any", ExpiresAfterTurn = "integer" },
  getters = { ExpiresAfterTurnForDisplay = function(card) return card.ExpiresAfterTurn end },
})

makers.NoParameterCardInstance = {
  Create = objects.constructor(
    "NoParameterCardInstance",
    { "CardID" },
    function(card) card.ID = instance_id(card) end
  ),
}
makers.ReinforcementCardInstance = {
  Create = objects.constructor("ReinforcementCardInstance", { "Armies" }, function(card)
    card.CardID = enums.CardID.Reinforcement
    card.ID = instance_id(card)
  end),
}
makers.PlayerCards = {
  Create = objects.constructor("PlayerCards", { "PlayerID" }, function(hand)
    hand.Pieces, hand.WholeCards = {}, {}
  end),
}

return makers
