local records

function Server_AdvanceTurn_Start(game, addNewOrder)
  records = Mod.PlayerGameData
  for id in pairs(game.Game.Players) do
    records[id] = records[id] or { Attacks = 0, Captures = 0, Killed = 0, Lost = 0 }
  end
end

function Server_AdvanceTurn_Order(game, order, result, skipThisOrder, addNewOrder)
  if order.proxyType ~= "GameOrderAttackTransfer" or not result.IsAttack then return end

  local record = records[order.PlayerID]
  record.Attacks = record.Attacks + 1
  record.Killed = record.Killed + result.DefendingArmiesKilled.NumArmies
  record.Lost = record.Lost + result.AttackingArmiesKilled.NumArmies
  if result.IsSuccessful then record.Captures = record.Captures + 1 end
end

function Server_AdvanceTurn_End(game, addNewOrder)
  Mod.PlayerGameData = records
end
