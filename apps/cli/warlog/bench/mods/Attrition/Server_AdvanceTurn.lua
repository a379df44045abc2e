local LARGEST_FED_STACK = 8

function Server_AdvanceTurn_End(game, addNewOrder)
  local losses = {}
  for id, territory in pairs(game.ServerGame.LatestTurnStanding.Territories) do
    local armies = territory.NumArmies.NumArmies
    if not territory.IsNeutral and armies > LARGEST_FED_STACK then
      local loss = WL.TerritoryModification.Create(id)
      loss.AddArmies = -math.ceil((armies - LARGEST_FED_STACK) / 2)
      table.insert(losses, loss)
    end
  end
  if #losses > 0 then
    addNewOrder(WL.GameOrderEvent.Create(WL.PlayerID.Neutral, "Large armies starve.", {}, losses))
  end
end
