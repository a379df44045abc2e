import io
import zipfile

BANNER = {
    "ModDescription.txt": "<img src=x onerror=alert(1)> Raise a banner.",
    "Client_PresentConfigureUI.lua": """
function Client_PresentConfigureUI(root)
  UI.CreateLabel(root).SetText("Bearers")
  bearers = UI.CreateNumberInputField(root).SetValue(Mod.Settings.Bearers or 1)
end""",
    "Client_SaveConfigureUI.lua": """
function Client_SaveConfigureUI(alert)
  Mod.Settings.Bearers = bearers.GetValue()
  if Mod.Settings.Bearers < 1 then alert("A banner needs a bearer.") end
end""",
    "Client_PresentMenuUI.lua": """
function Client_PresentMenuUI(root, setMaxSize, setScrollable, game, close)
  local status = UI.CreateLabel(root).SetText("Motto")
  local motto = UI.CreateTextInputField(root)
  UI.CreateButton(root).SetText("Raise").SetOnClick(function()
    game.SendGameCustomMessage("Raising", { Motto = motto.GetText() }, function(reply)
      status.SetText(reply.Text)
      UI.Alert(reply.Text)
    end)
  end)
  UI.CreateButton(root).SetText("Plant").SetOnClick(function()
    UI.InterceptNextTerritoryClick(function(territory)
      status.SetText("Planted in " .. territory.Name)
    end)
  end)
end""",
    "Server_GameCustomMessage.lua": """
function Server_GameCustomMessage(game, playerID, payload, setReturn)
  Mod.PublicGameData = { Motto = payload.Motto }
  setReturn({ Text = Mod.Settings.Bearers .. " raise " .. payload.Motto })
end""",
}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, text in files.items():
            writer.writestr(name, text)
    return archive.getvalue()


def as_upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}
