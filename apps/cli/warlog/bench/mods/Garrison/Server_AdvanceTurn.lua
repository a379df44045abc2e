function Server_AdvanceTurn_Order(game, order, result, skipThisOrder, addNewOrder)
  if order.proxyType ~= "GameOrderAttackTransfer" then return end
  if not (result.IsAttack and result.IsSuccessful) then return end

  local recruit = WL.TerritoryModification.Create(order.To)
  recruit.AddArmies = 1
  addNewOrder(WL.GameOrderEvent.Create(order.PlayerID, "A garrison is raised.", {}, { recruit }), true)
end
