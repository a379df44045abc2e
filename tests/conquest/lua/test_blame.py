"""Whatever a mod hands over, its author is told what is wrong and on which line."""

import pytest

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import RED
from tests.conquest.lua.kit import Desk, lua, on_front
from warlog_engine import RefusalError
from warlog_engine.screens import Choose, ClickMap, Open
from warlog_games.conquest.actions import ModMessage

NO_TEXT = "setmetatable({}, {__tostring = function() return {} end})"


@pytest.mark.parametrize(
    ("hook", "statement", "error"),
    [
        ("created", "settings.OffenseKillRate = nil", "OffenseKillRate is missing"),
        ("created", "settings.OverriddenBonuses = {'many'}", "a bonus must be a finite number"),
        ("start_game", "standing.Territories[1].OwnerPlayerID = 140", "has no player 140"),
        ("start_game", "standing.Territories[1].NumArmies = nil", "territory 1 is missing"),
        ("start_game", "standing.Territories[1].Structures = {[0] = 1}", "has no member 0"),
        ("start_game", "standing.Cards = {[140] = standing.Cards[101]}", "has no player 140"),
        ("start_game", "standing.Cards[101].Pieces = {[77] = 1}", "has no card 77"),
        ("start_game", "standing.IncomeMods = {5}", "must be a IncomeMod"),
        ("order", "result.ActualArmies = nil", "ActualArmies is missing"),
        ("order", "result.DamageToSpecialUnits = {a = true}", "must be a finite number"),
        ("turn_end", "Mod.PublicGameData = {('x'):rep(2e6)}", "the limit is 1048576"),
        ("turn_end", "Mod.PublicGameData = {[1 / 0] = 1}", "infinity cannot be a key"),
        ("turn_end", "for n = 1, 99 do Mod.PublicGameData = {Mod.PublicGameData} end", "64 deep"),
        ("message", "reply({('x'):rep(1e5)})", "a reply takes"),
    ],
)
def test_a_bad_value_is_blamed_on_the_line_that_wrote_it(hook, statement, error):
    game = on_front(lua(**{hook: f"\n{statement}\nlocal later = 1"}))

    game.act(RED, ModMessage("test")) if hook == "message" else game.when(red=[INVASION])

    [failure] = game.mod_failures
    assert error in failure.error
    assert (failure.hook[:7], failure.line) == ("Server_", 2)


def test_an_error_with_a_level_is_blamed_on_the_caller():
    game = on_front(lua(turn_end="local function check() error('no', 2) end\n\ncheck()"))

    game.when()

    assert [(failure.error, failure.line) for failure in game.mod_failures] == [("no", 3)]


@pytest.mark.parametrize(
    "call",
    [
        "UI.Alert(%s)",
        "UI.CreateLabel(root).SetColor(%s)",
        "UI.PromptFromList(%s, {})",
        "game.SendGameCustomMessage(%s, {})",
    ],
)
def test_a_table_whose_text_is_no_string_is_an_error_of_the_mod(call):
    mod = lua(menu="\n" + call % NO_TEXT)

    failure = Desk(mod, on_front(mod), RED).do(Open("menu")).failure

    assert (failure.error, failure.line) == ("'__tostring' must return a string", 2)


@pytest.mark.parametrize(
    ("statement", "gesture"),
    [
        ("UI.InterceptNextTerritoryClick(5)", ClickMap("territory", 1)),
        ("UI.PromptFromList('?', {{text = 'a', selected = 5}})", Choose("question-1", 0)),
    ],
)
def test_a_callback_that_is_no_function_is_blamed_on_the_line_that_gave_it(statement, gesture):
    mod = lua(menu=f"\n{statement}")
    desk = Desk(mod, on_front(mod), RED)
    assert desk.do(Open("menu")).failure is None

    failure = desk.do(gesture).failure

    assert failure.error.endswith("must be a function, not a number")
    assert (failure.file, failure.line) == ("Client_PresentMenuUI.lua", 2)


def test_a_form_can_refuse_a_game_after_replacing_the_alert_function():
    with pytest.raises(RefusalError, match="test: Too few"):
        on_front(lua(save="UI.Alert = print alert('Too few')"))
