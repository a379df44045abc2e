function Client_PresentMenuUI(rootParent, setMaxSize, setScrollable, game, close)
  UI.CreateLabel(rootParent).SetText("Militias raised: " .. (Mod.PlayerGameData.Raised or 0))
  UI.CreateButton(rootParent).SetText("Close").SetOnClick(close)
end
