"""A Lua mod's files, its settings, and its hooks before round 1."""

import random

import pytest

from tests.conquest.kit import BLUE, BRAZIL, EGYPT, PERU, RED, LiveGame, cards, held
from tests.conquest.lua.kit import SCRIPTING, data, lua, on_front
from tests.conquest.random_games import random_map, random_settings
from warlog_engine import RefusalError, Viewer
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.orders import Pick

PNG = b"\x89PNG\r\n\x1a\n..."
FORM = {
    "configure": """turns = UI.CreateNumberInputField(root).SetValue(Mod.Settings.Turns or 10)
        loud = UI.CreateCheckBox(root).SetIsChecked(true)""",
    "save": """Mod.Settings.Turns, Mod.Settings.Loud = turns.GetValue(), loud.GetIsChecked()
        Mod.Settings.Double = 2 * Mod.Settings.Turns
        if Mod.Settings.Turns > 99 then alert('Too many turns') end""",
}


def settings_of(mod, typed):
    [pinned] = on_front((mod, typed)).scene(Viewer()).summary.mods
    return {key: value for key, value in pinned.settings.items() if key != "[cards]"}


def test_a_mod_is_found_inside_its_folder_and_only_what_games_need_is_kept():
    files = {
        "Repo/My Mod/Server_AdvanceTurn.lua": b"",
        "Repo/My Mod/old/Server_Created.lua": b"",
        "Repo/My Mod/client_gamerefresh.lua": b"",
        "Repo/My Mod/ModDescription.txt": "Café\r\n".encode("cp1252"),
        "Repo/My Mod/CardImages/a.png": PNG,
        "Repo/My Mod/Icon.png": b"<script>",
        "Repo/My Mod/notes.md": b"",
        "__MACOSX/Repo/Server_Created.lua": b"",
    }

    reading = SCRIPTING.read(files)

    assert (reading.description, reading.images) == ("Café", {"CardImages/a.png": "image/png"})
    assert reading.hooks == [f"Server_AdvanceTurn_{each}" for each in ("Start", "Order", "End")]
    assert [fault.rule for fault in reading.warnings] == ["hook_file_name", "not_an_image"]
    assert len(reading.package.files) == 5
    assert SCRIPTING.read(reading.package.files).package == reading.package


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"main.lua": b""}, "There is no hook file"),
        ({"Server_Created.lua.txt": b""}, "unless it is named Server_Created.lua"),
        ({"a/Server_Created.lua": b"", "b/Server_Created.lua": b""}, "several mods"),
        ({"Server_Created.lua": b" " * 9_000_000}, "more than 8 MiB"),
    ],
)
def test_files_that_are_not_one_mod_are_refused_with_the_cause(files, cause):
    with pytest.raises(RefusalError, match=cause):
        SCRIPTING.read(files)


def test_the_defaults_are_what_the_form_saves_untouched():
    assert settings_of(lua(**FORM), {}) == {"Turns": 10, "Loud": True, "Double": 20}


def test_typed_settings_pass_through_the_form_and_stand_even_if_it_forgets_them():
    typed = {"Turns": 3, "Loud": False}

    assert settings_of(lua(**FORM), typed) == {"Turns": 3, "Loud": False, "Double": 6}


def test_a_first_save_that_is_rejected_is_tried_again_with_what_it_wrote():
    shy = lua(save="if not Mod.Settings.Seen then alert('Again') end Mod.Settings.Seen = true")

    assert settings_of(shy, {}) == {"Seen": True}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"Turns": 100}, "test: Too many turns"),
        ({"Trns": 1}, "There is no setting 'Trns'. Its settings are: Double, Loud, Turns."),
        ({"Turns": "many"}, r"Client_PresentConfigureUI\.lua:1: Value must be a finite number"),
        ({"[cards]": 3}, "Give a list of cards"),
        ({"[cards]": [{"pieces": 0}]}, "pieces"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        settings_of(lua(**FORM), typed)


def test_a_mod_can_refuse_the_games_settings():
    picky = lua(create_game="if not settings.CommerceGame then alert('I need gold') end")

    on_front(picky, commerce={})
    with pytest.raises(RefusalError, match="I need gold"):
        on_front(picky)


def test_a_card_added_by_the_form_is_dealt_like_any_other():
    mod = lua(
        save="Mod.Settings.Card = addCard('Storm', 'Wet', 'storm.png', 2, 1, 5, 0.5, 3)",
        start_game="""local card = game.Settings.Cards[Mod.Settings.Card]
            Mod.PublicGameData = {card.Name, card.Weight, card.ActiveOrderDuration, card.ModID}""",
    )

    game = on_front(mod)

    assert game.hand(RED) == {("test/1", 0): 2}
    assert list(data(game).values()) == ["Storm", 0.5, 3, 1]


def test_the_created_hook_changes_the_games_settings():
    changes = """settings.MultiAttack, settings.LuckModifier = true, 0.16
        settings.OverriddenBonuses = {[1] = 5000, [99] = 1}
        local cards = settings.Cards
        cards[WL.CardID.Bomb] = nil
        cards[WL.CardID.Spy] = WL.CardGameSpy.Create(2, 3, 1, 0, 4, true)
        settings.Cards = cards"""
    game = on_front(lua(created=changes), cards=cards("bomb"), bonuses=[(2, [PERU, BRAZIL])])

    settings = game.rules.settings

    assert (settings.multi_attack, settings.luck_percent, settings.pieces_per_turn) == (True, 16, 3)
    assert [(each.bonus, each.value) for each in settings.bonus_values] == [(1, 1000)]
    assert (list(settings.cards.in_game()), settings.cards.spy.duration) == (["spy"], 4)


@pytest.mark.parametrize("seed", range(15))
def test_a_created_hook_that_writes_nothing_changes_nothing(seed):
    chance = random.Random(seed)
    game_map, seats = random_map(chance), 3
    typed = random_settings(chance, seats)

    game = LiveGame(CONQUEST, game_map, typed, seats=seats, mods=[(lua(created=""), {})])

    assert game.mod_failures == []
    assert game.rules.settings == CONQUEST.read_settings(typed, game_map, seats)


def test_the_start_hook_writes_to_the_standing():
    writes = """local land = standing.Territories[3]
        land.OwnerPlayerID, land.NumArmies = 102, WL.Armies.Create(7)
        land.Structures = {[WL.StructureType.Mine] = 1}
        standing.IncomeMods = {WL.IncomeMod.Create(101, 6, 'A head start')}
        local hands, hand = standing.Cards, WL.PlayerCards.Create(101)
        local card = WL.ReinforcementCardInstance.Create(9)
        hand.WholeCards, hands[101] = {[card.ID] = card}, hand
        standing.Cards = hands
        Mod.PublicGameData = {game.Game.Players[102].Income(0, standing, false, false).Total}"""

    game = on_front(
        lua(start_game=writes), cards=cards("reinforcement"), bonuses=[(4, [BRAZIL, EGYPT])]
    )

    assert (game.at(EGYPT), game.land(EGYPT).structures) == (held(BLUE, 7), {"mine": 1})
    assert (game.player(RED).income, game.hand(RED)) == (6, {("reinforcement", 9): 1})
    assert data(game) == {"[1]": 4}


def test_seats_that_swap_their_land_keep_one_commander_each():
    swap = """for _, land in pairs(standing.Territories) do
        if not land.IsNeutral then land.OwnerPlayerID = 203 - land.OwnerPlayerID end end"""

    game = on_front(lua(start_game=swap), peru=held(RED, 9, True))

    lands = game.view().territories
    assert sorted(land.owner for land in lands if land.commander) == [RED, BLUE]
    assert not any(land.units for land in lands)


def test_the_distribution_hook_chooses_what_can_be_picked_and_the_start_hook_sees_the_picks():
    mod = lua(
        distribution="""standing.Territories[1].OwnerPlayerID = WL.PlayerID.Neutral
            standing.Territories[3].OwnerPlayerID = WL.PlayerID.AvailableForDistribution""",
        start_game="""Mod.PublicGameData = {game.ServerGame.ActiveTerritoryPicks[101],
            game.ServerGame.DistributionStanding.Territories[3].OwnerPlayerID}""",
    )
    game = on_front(mod, manual_picks=True, refuges=False)
    assert game.view().pickable == (2, 3, 4)

    game.when(red=[Pick(EGYPT)])

    assert list(data(game).values()) == [[EGYPT], -2]


def test_gold_given_through_the_standing_survives_setting_a_resource():
    both = "standing.Resources = {[101] = {77}} game.ServerGame.SetPlayerResource(102, 1, 55)"

    game = on_front(lua(start_game=both), commerce={})
    without = on_front(commerce={})

    assert [game.player(seat).gold - without.player(seat).gold for seat in (1, 2)] == [77, 55]


def test_a_hand_that_is_left_out_of_the_standing_is_emptied():
    mod = lua(start_game="standing.Cards = {[102] = standing.Cards[102]}")

    game = on_front(mod, cards={"bomb": {"pieces": 1, "initial_pieces": 1}})

    assert (game.hand(1), game.hand(2)) == ({}, {("bomb", 0): 1})
