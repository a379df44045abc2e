function Client_PresentConfigureUI(rootParent)
  local row = UI.CreateHorizontalLayoutGroup(rootParent)
  UI.CreateLabel(row).SetText("Armies in a militia")
  armiesInput =
    UI.CreateNumberInputField(row).SetSliderMaxValue(10).SetValue(Mod.Settings.Armies or 2)
end
