"""Small Lua mods, and putting them into games."""

import asyncio
import io
import zipfile

from tests.services.site import deploy_all, reaches_turn

PNG = b"\x89PNG\r\n\x1a\n" + bytes(24)


def hook_file(name, arguments, body):
    file = "Server_AdvanceTurn" if name.startswith("Server_AdvanceTurn") else name
    return {f"{file}.lua": f"function {name}({arguments})\n{body}\nend\n".encode()}


def at_turn_start(body):
    """The body begins on line 2."""
    return hook_file("Server_AdvanceTurn_Start", "game, addNewOrder", body)


def menu(body):
    return hook_file("Client_PresentMenuUI", "root, setMaxSize, setScrollable, game, close", body)


COUNT_THE_TURN = """\
local data = Mod.PublicGameData
data.turns = (data.turns or 0) + 1
Mod.PublicGameData = data
addNewOrder(WL.GameOrderEvent.Create(WL.PlayerID.Neutral, "dawn " .. math.random(1000000)))"""
COUNTER = at_turn_start(COUNT_THE_TURN)

BACKTRACK = 'string.find(string.rep("a", 200), string.rep("a-", 30) .. "b")'

TOLL = {
    **hook_file(
        "Client_PresentConfigureUI",
        "root",
        "field = UI.CreateNumberInputField(root).SetValue(Mod.Settings.Toll or 3)",
    ),
    **hook_file(
        "Client_SaveConfigureUI",
        "alert",
        """Mod.Settings.Toll = field.GetValue()
        if Mod.Settings.Toll < 0 then alert("The toll is negative.") end""",
    ),
    **hook_file(
        "Server_GameCustomMessage",
        "game, player, payload, setReturn",
        """if payload.fumble then error("the vault is at " .. 1234) end
        local data = Mod.PublicGameData
        data.paid = (data.paid or 0) + Mod.Settings.Toll
        Mod.PublicGameData = data
        setReturn({ paid = data.paid })""",
    ),
    **menu(
        """local clicks, label = 0, UI.CreateLabel(root).SetText("")
        local function button(text, act) UI.CreateButton(root).SetText(text).SetOnClick(act) end
        local function pay(payload, after)
          game.SendGameCustomMessage("Paying", payload, after or function(reply)
            UI.Alert("paid " .. reply.paid)
          end)
        end
        local function pay_for_ever() pay({}, pay_for_ever) end
        button("Count", function()
          clicks = clicks + 1
          label.SetText(label.GetText() .. clicks .. "@" .. game.Game.TurnNumber .. " ")
        end)
        button("Roll", function() label.SetText(label.GetText() .. math.random(1000000) .. " ") end)
        button("Pay", function() pay({}) end)
        button("Pay for ever", pay_for_ever)
        button("Fumble", function() pay({ fumble = true }) end)
        button("Hang", function() """
        + BACKTRACK
        + " end)"
    ),
    "ModDescription.txt": b"Pay a toll.",
    "Icon.png": PNG,
    "CardImages/Toll booth.png": PNG + b"booth",
}


def zipped(files, folder=""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(folder + path, content)
    return buffer.getvalue()


async def uploaded(site, **mods):
    """The `mods` of a new game."""
    client = site.client()
    return [
        {"name": name, "package": (await client.upload_mod("conquest", files)).package}
        for name, files in mods.items()
    ]


async def commit_all(game, players, turn):
    await asyncio.gather(
        *[each.commit(game, turn, await deploy_all(each, game)) for each in players]
    )


async def play_turn(game, players, turn):
    await commit_all(game, players, turn)
    await reaches_turn(players[0], game, turn + 1)
    return await players[0].turn(game, turn)


def messages_in(report):
    return [event["message"] for event in report.events if "message" in event]
