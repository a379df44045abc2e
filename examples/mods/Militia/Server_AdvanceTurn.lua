function Server_AdvanceTurn_Order(game, order, result, skipThisOrder, addNewOrder)
  if order.proxyType ~= "GameOrderAttackTransfer" then return end
  if not (result.IsAttack and result.IsSuccessful) then return end

  local militia = WL.TerritoryModification.Create(order.To)
  militia.AddArmies = Mod.Settings.Armies
  addNewOrder(WL.GameOrderEvent.Create(order.PlayerID, "A militia rises.", {}, { militia }), true)

  local all = Mod.PlayerGameData
  local own = all[order.PlayerID] or { Raised = 0 }
  own.Raised = own.Raised + 1
  all[order.PlayerID] = own
  Mod.PlayerGameData = all
end
