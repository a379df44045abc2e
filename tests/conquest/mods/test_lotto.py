from tests.conquest.kit import BLUE, GREEN, RED, LiveGame, draw_map, refusal
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.lotto import Lotto


def drawn(seed, surrendered=(), **settings):
    game = LiveGame(
        CONQUEST,
        draw_map(range(1, 7)),
        {"starts_per_seat": 1, "base_income": 0} | settings,
        seats=3,
        seed=str(seed),
        mods=[(Lotto, {})],
    )
    for seat in surrendered:
        game.act(seat, Surrender())
    game.when()
    (winner,) = [seat for seat, result in game.results().items() if result == "won"]
    return game, winner


def test_the_winner_gets_every_territory_in_round_1_without_any_picks():
    game, winner = drawn(0, manual_picks=True, instant_surrender=False, commanders=True)

    assert {land.owner for land in game.view().territories} == {winner}
    assert (game.finished, game.rules.settings.instant_surrender) == (True, True)


def test_any_seat_can_win_the_last_too():
    assert {drawn(seed)[1] for seed in range(15)} == {RED, BLUE, GREEN}


def test_a_seat_that_has_left_is_not_drawn():
    assert {drawn(seed, surrendered=[RED])[1] for seed in range(10)} == {BLUE, GREEN}


def test_a_scenario_that_needs_picks_is_refused():
    scenario = {"territories": [{"id": land, "armies": 1, "slot": RED} for land in (1, 2, 3)]}

    assert refusal(drawn, 0, scenario=scenario, manual_picks=True) == "empty_slot"
