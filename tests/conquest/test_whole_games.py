import os
import random
import subprocess
import sys
import textwrap

import pytest

from tests.conquest.kit import BLUE, RED, LiveGame, Position, cards, draw_map, given, held
from tests.conquest.random_games import random_map, random_settings
from tests.conquest.random_player import random_orders
from warlog_engine import Dice, Viewer
from warlog_events.record import encode
from warlog_games.conquest.events import Attacked, TurnMissed
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.orders import Spy

WORLD = next(iter(CONQUEST.built_in_maps().values()))


def bots_play(game):
    lists = {}
    for due in game.prompt.awaited:
        options = game.options(due.seat, others=lists)
        dice = Dice(f"{game.state.round} {due.seat}".encode())
        lists[due.seat] = game.rules.bot(game.view(due.seat), options, dice)
    return game.play(lists)


@pytest.mark.parametrize(
    ("preset", "seats"),
    [
        (None, 2),
        ("ladder-1v1", 2),
        ("free-for-all", 6),
        ("teams", 5),
        ("commerce", 3),
        ("diplomacy", 4),
    ],
)
def test_bots_play_each_preset_to_a_win(preset, seats):
    game = Position(WORLD, {}, seats, preset=preset)

    while game.prompt and game.state.round < 300:
        bots_play(game)

    assert game.view().ending.reason == "last_side_standing"


@pytest.mark.parametrize("seed", range(400, 425))
def test_the_bots_orders_are_legal_under_any_settings(seed):
    rng = random.Random(seed)
    game = Position(random_map(rng), random_settings(rng, 4), seats=4, seed=seed)

    while game.prompt and game.state.round < 8:
        assert bots_play(game).of(TurnMissed) == []


def test_40_seats_play_on_5000_territories():
    lands = list(range(5_000))
    game_map = draw_map(
        lands, in_a_row=True, bonuses=[(2, lands[at : at + 5]) for at in lands[::5]]
    )
    game = Position(game_map, {"starts_per_seat": 60, "luck_percent": 16}, seats=40)

    assert len(bots_play(game).of(Attacked)) > 1_000
    assert len(encode(game.state)) < 30_000


def test_the_state_does_not_grow_with_the_rounds():
    game = given(peru=held(RED, 1), brazil=held(BLUE, 1), cards=cards(spy={"initial_pieces": 90}))
    sizes = []

    for _ in range(60):
        game.when(red=[Spy(BLUE)])
        sizes.append(len(encode(game.state)))

    assert sizes[20] == sizes[-1]


def test_a_game_with_every_card_verifies_under_another_hash_seed():
    game = LiveGame(CONQUEST, WORLD, {"luck_percent": 50}, seats=4, preset="diplomacy")
    rng = random.Random(1)
    while game.turn < 12:
        seat = game.awaited[0]
        game.commit(
            seat, random_orders(game.rules, game.view(Viewer(seat)), game.options(seat), rng)
        )
    script = textwrap.dedent("""
        import sys
        from warlog_engine.verify import verify
        print(verify(sys.stdin.buffer.read()).game.turn.number)
    """)

    checked = subprocess.run(
        [sys.executable, "-c", script],
        input=game.export(),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )

    assert int(checked.stdout) == 12
