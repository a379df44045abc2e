"""The game as server hooks read it, and the stores."""

import pytest

from tests.conquest.kit import BLUE, RED, cards, held
from tests.conquest.lua.kit import data, evaluated, lua, on_front
from warlog_engine import RefusalError
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.orders import Move

STANDING = "game.ServerGame.LatestTurnStanding"
PERU = f"{STANDING}.Territories[1]"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (
            f"{{{PERU}.OwnerPlayerID, {PERU}.NumArmies.NumArmies, {PERU}.IsNeutral}}",
            [101, 9, False],
        ),
        (
            f"{{{PERU}.proxyType, {PERU}.readOnly, {PERU}.readonly}}",
            ["TerritoryStanding", True, True],
        ),
        (f"{PERU}.Structures", None),
        (f"{PERU}.NoSuchField", None),
        (f"{PERU}.ownerPlayerID", 101),
        (f"{STANDING}.Territories['1'].ID", 1),
        ("#game.Map.Territories[1].ConnectedTo", 3),
        ("game.Map.Territories[1].ConnectedTo[2].ID", 2),
        ("{game.Game.NumberOfTurns, game.Game.TurnNumber}", [0, 1]),
        ("game.Game.ServerTime", "1970-01-01 00:00:00:000"),
        ("game.Game.Players[102].DisplayName(nil, false)", "Player 2"),
        ("game.Game.Players[102]:DisplayName(nil, false)", "Player 2"),
        ("{game.Game.Players[101].Team, game.Game.Players[101].State}", [-1, 2]),
        ("{game.Settings.OffenseKillRate, game.Settings.CommerceGame}", [0.6, False]),
        ("game.ServerGame.CyclicMoveOrder", [101, 102]),
        (
            "WL.Armies.Create(2.9).Add(WL.Armies.Create(4)).Subtract(WL.Armies.Create(1)).NumArmies",
            5,
        ),
        ("WL.Armies.Create(3, {WL.Commander.Create(101)}).AttackPower", 10),
    ],
)
def test_a_field_reads_as_in_warzone(expression, expected):
    assert evaluated(expression) == expected


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        (f"{PERU}.OwnerPlayerID = 0", "the object is read-only"),
        ("WL.Armies.Create(1).NumArmies = 2", "Armies.NumArmies cannot be written"),
        ("WL.Armies.Create(0/0)", "must be a finite number, not infinity or NaN"),
        ("WL.TerritoryModification.Create(1).AddArmies = {}", "not a table"),
        ("Mod.PublicGameData = {print}", "a function cannot be stored"),
        ("local t = {} t.t = t Mod.PublicGameData = t", "a table holds itself"),
        ("add('attack')", "addNewOrder takes an order"),
        ("add(WL.GameOrderEvent.Create(7, 'Hello'))", "the game has no player 7"),
        ("add(WL.GameOrderEvent.Create(0, '', nil, {1}))", "must be a TerritoryModification"),
        (
            "add(WL.GameOrderReceiveCard.Create(101, {WL.NoParameterCardInstance.Create(13)}))",
            "no bomb card",
        ),
    ],
)
def test_a_misuse_is_an_error_that_names_its_cause(statement, error):
    game = on_front(lua(turn_end=statement))

    game.when()

    assert error in game.failures()[0]


def test_a_table_read_from_the_host_is_a_copy():
    emptied = "local t = game.Game.Players t[101] = nil return game.Game.Players[101].ID"

    assert evaluated(f"(function() {emptied} end)()") == 101


def test_income_is_worked_out_by_the_rules():
    income = f"game.Game.Players[101].Income(3, {STANDING}, %s, false).Total"
    both = f"{{{income % 'false'}, {income % 'true'}}}"

    game = on_front(
        lua(start_game=f"Mod.PublicGameData = {both}"), base_income=10, army_cap_percent=150
    )

    assert list(data(game).values()) == [7, 13]


def test_a_hand_lists_its_whole_cards_and_its_pieces():
    hand = f"{STANDING}.Cards[101]"
    spies = cards(spy={"pieces": 3, "initial_pieces": 7})

    assert evaluated(f"{{#{hand}.WholeCards, {hand}.Pieces[WL.CardID.Spy]}}", cards=spies) == [2, 1]


def test_past_standings_are_kept_for_a_mod_that_names_them():
    armies = "game.ServerGame.%s.Territories[1].NumArmies.NumArmies"
    boards = ("TurnZeroStanding", "PreviousTurnStanding", "LatestTurnStanding")
    game = on_front(
        lua(turn_end=f"Mod.PublicGameData = {{{', '.join(armies % each for each in boards)}}}")
    )

    game.when(red=[Move(1, 4, 2)])
    game.when(red=[Move(1, 4, 3)])

    assert list(data(game).values()) == [9, 7, 4]


def test_a_store_keeps_every_kind_of_key_and_value():
    stored = "{[0] = 'zero', [7] = {1, {}}, ['7'] = 0.1, ['[7]'] = false, [true] = 1/0, [1.5] = -3}"
    check = """local t = Mod.PrivateGameData
        reply({t[0], t[7][1], next(t[7][2]) == nil, t['7'], t['[7]'], t[true] > 1e308, t[1.5]})"""
    game = on_front(lua(start_game=f"Mod.PrivateGameData = {stored}", message=check))

    answer = game.act(RED, ModMessage("test"))

    assert list(answer.values()) == ["zero", 1, True, 0.1, False, True, -3]


def test_a_store_changes_only_when_a_table_is_assigned_to_it():
    game = on_front(
        lua(
            start_game="""local t = {list = {1}} Mod.PublicGameData = t t.list[2] = 'late'
                Mod.PublicGameData.list[3] = 'in place'
                local again = Mod.PublicGameData again.seen = #again.list
                Mod.PublicGameData = again"""
        )
    )

    assert data(game) == {"list": [1], "seen": 1}


def test_each_player_gets_only_their_own_entry_and_the_server_all_of_them():
    game = on_front(
        lua(
            start_game="Mod.PlayerGameData = {[101] = {gold = 1}, [102] = {}, note = 'shared'}",
            message="reply(Mod.PlayerGameData)",
        )
    )

    assert data(game, seat=RED) == {"gold": 1}
    assert game.act(BLUE, ModMessage("test")) == {
        "[101]": {"gold": 1},
        "[102]": {},
        "note": "shared",
    }


def test_turn_hooks_share_their_globals_for_one_turn():
    game = on_front(lua(turn_start="n = (n or 0) + 1", turn_end="Mod.PublicGameData = {n = n}"))

    game.when()
    game.when()

    assert data(game) == {"n": 1}


def test_a_message_can_move_gold_between_turns():
    gift = "game.ServerGame.SetPlayerResource(payload.to, WL.ResourceType.Gold, player)"
    game = on_front(lua(message=gift), commerce={})

    game.act(RED, ModMessage("test", {"to": 102}))

    assert game.player(BLUE).gold == 101


def test_a_message_that_is_nested_too_deeply_is_refused_and_no_failure_of_the_mod():
    game, payload = on_front(lua(message="", start_game=""), peru=held(RED, 1)), {}
    for _ in range(200):
        payload = {"in": payload}

    with pytest.raises(RefusalError, match="nested 64 deep"):
        game.act(RED, ModMessage("test", payload))

    assert game.mod_failures == []


def test_a_field_can_be_written_with_its_first_letter_in_lower_case():
    written = "local change = WL.TerritoryModification.Create(1) change.addArmies = 2"

    assert evaluated(f"(function() {written} return change.AddArmies end)()") == 2
