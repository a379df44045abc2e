from tests.conquest.hooks.samples import FRONT, mod
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    NEUTRAL,
    PERU,
    RED,
    given_live,
    held,
    neutral,
)
from warlog_games.conquest.modding import CardChange, GoldChange, IncomeChange, TerritoryChange


def test_a_mod_changes_the_settings_of_a_new_game_and_keeps_the_hosts_bonus_values():
    def on_created(call):
        call.change_settings(base_income=call.settings.base_income + 1)
        call.set_bonus_values({2: 20})

    game = given_live(
        [mod(on_created=on_created)],
        **FRONT,
        bonuses=[(1, [PERU]), (1, [INDIA])],
        bonus_values=[{"bonus": 1, "value": 300}],
    )

    assert game.player(RED).income == 321


def test_a_mods_settings_pass_the_same_checks_as_a_hosts():
    greedy = mod(on_created=lambda call: call.change_settings(luck_percent=500))

    assert given_live([greedy], **FRONT).rules.settings.luck_percent == 0


def test_a_mod_edits_the_board_before_the_picks():
    def on_start_distribution(call):
        call.set_pickable(PERU, False)
        call.set_pickable(EGYPT)
        call.edit(TerritoryChange(EGYPT, armies=40), TerritoryChange(INDIA, owner=BLUE))

    game = given_live(
        [mod(on_start_distribution=on_start_distribution)],
        **FRONT,
        manual_picks=True,
        refuges=False,
    )

    assert (game.view().pickable, game.at(EGYPT)) == ((BRAZIL, EGYPT), neutral(40))


def test_the_distribution_hook_is_not_called_without_picks():
    early = mod(on_start_distribution=lambda call: call.edit(TerritoryChange(EGYPT, armies=40)))

    assert given_live([early], **FRONT).at(EGYPT) == neutral(2)


def test_a_mod_edits_the_starting_position():
    changes = GoldChange(RED, 7), IncomeChange(RED, 100), CardChange(RED, "bomb", add_pieces=9)
    generous = mod(on_start_game=lambda call: call.edit(*changes, TerritoryChange(PERU, cities=2)))

    game = given_live([generous], **FRONT, commerce={}, cards={"bomb": {}})

    assert (game.player(RED).gold, game.hand(RED)) == (109, {("bomb", 0): 1})


def test_commanders_follow_their_seats_when_a_mod_swaps_the_starts():
    swap = TerritoryChange(PERU, owner=BLUE), TerritoryChange(BRAZIL, owner=RED)
    board = {"peru": held(RED, 9, True), "brazil": held(BLUE, 3, True), "refuges": False}

    game = given_live([mod(on_start_game=lambda call: call.edit(*swap))], **board)

    assert (game.at(PERU), game.at(BRAZIL)) == (held(BLUE, 9, True), held(RED, 3, True))


def test_a_mod_can_decide_the_game_before_round_1():
    lotto = mod(on_start_game=lambda call: call.edit(TerritoryChange(BRAZIL, owner=RED)))

    assert given_live([lotto], **FRONT, refuges=False).results() == {RED: "won", BLUE: "lost"}


def test_a_mod_reads_the_whole_game_through_the_fog():
    seen = []

    def survey(call):
        game = call.game
        seen.extend(
            [game.territories_of(NEUTRAL), [bonus.value for bonus in game.bonuses_of(BLUE)]]
        )
        seen.extend([game.income(BLUE), game.pieces(RED, "bomb"), game.sees_armies(RED, BRAZIL)])

    scene = {"bonuses": [(3, [BRAZIL])], "cards": {"bomb": {"initial_pieces": 2}}, "fog": "heavy"}
    given_live([mod(on_start_game=survey)], **FRONT, **scene)

    assert seen == [[EGYPT], [3], 3, 2, False]
