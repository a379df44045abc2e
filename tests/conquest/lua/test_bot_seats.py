from tests.conquest.lua.kit import Desk, data, lua
from warlog_engine.offline import OfflineGame
from warlog_engine.screens import Open
from warlog_engine.verify import verify
from warlog_games.conquest.game_type import CONQUEST

DESCRIBE = """
local found = {}
for id, player in pairs(game.Game.Players) do
  found[#found + 1] = table.concat(
    {id, tostring(player.IsAI), tostring(player.HumanTurnedIntoAI),
     tostring(player.IsAIOrHumanTurnedIntoAI)}, " ")
end
table.sort(found)
found = table.concat(found, "; ")
"""
PLAYERS = "101 false false false; 103 false false false; 2 true false true"


def against_a_bot(mod):
    world = CONQUEST.built_in_maps()["world"]
    return OfflineGame(CONQUEST, world, seats=3, bots=[2], mods=[(mod, {})])


def test_server_and_client_scripts_know_a_bot_by_its_seat_number():
    mod = lua(
        start_game=DESCRIBE + "Mod.PublicGameData = {found = found}",
        menu=DESCRIBE + "UI.CreateLabel(root).SetText(found)",
    )
    game = against_a_bot(mod)
    desk = Desk(mod, game, seat=1)
    desk.do(Open("menu"))

    assert data(game)["found"] == PLAYERS
    assert desk.texts() == [PLAYERS]


def test_a_script_gives_a_bot_land_and_data_under_that_id():
    body = """
    standing.Territories[1].OwnerPlayerID = 2
    Mod.PlayerGameData = {[2] = {bot = true}, [1] = {nobody = true}}"""
    game = against_a_bot(lua(start_game=body))

    assert game.mod_failures == []
    assert game.state.owners[game.rules.atlas.place[1]] == 2
    assert (data(game, seat=2), data(game, seat=1)) == ({"bot": True}, {})
    assert verify(game.export(), deep=True).transcripts_rerun


def test_a_bot_does_not_answer_to_a_humans_id():
    game = against_a_bot(lua(start_game="standing.Territories[1].OwnerPlayerID = 102"))

    assert "no player 102" in game.mod_failures[0].error
