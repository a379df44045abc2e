function Client_SaveConfigureUI(alert)
  Mod.Settings.Armies = armiesInput.GetValue()
  if Mod.Settings.Armies < 1 then alert("A militia needs at least one army.") end
end
