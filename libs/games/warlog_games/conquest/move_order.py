"""The order in which the seats act in a round."""

from itertools import zip_longest
from math import inf

from warlog_engine import Dice, Seat
from warlog_games.conquest.events import EVERYONE, NOBODY, MoveOrderSet
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments


def take_move_order(game: Game, commitments: Commitments, dice: Dice) -> list[Seat]:
    """The order of the round that is resolving. The next round's is left in the state."""
    mode, state = game.settings.move_order, game.state
    seats = [player.seat for player in game.playing()]
    times_ms: tuple[int | None, ...] = ()
    if state.move_order:
        order = [seat for seat in state.move_order if game.is_playing(seat)]
    elif mode == "no_luck_cycle":
        took_ms = {seat: commitment.elapsed_ms for seat, commitment in commitments.items()}
        order = sorted(seats, key=lambda seat: took_ms.get(seat, inf))
        times_ms = tuple(took_ms.get(seat) for seat in order)
    else:
        order = fair_order(game, dice, "move order")
    game.move_order = order
    state.move_order = [] if mode == "random" else order[::-1]
    audience = EVERYONE if game.settings.fog == "none" else NOBODY
    game.tell(MoveOrderSet(state.round, tuple(order), times_ms), audience)
    return order


def fair_order(game: Game, dice: Dice, purpose: str) -> list[Seat]:
    """One seat of each side in turn, so that no team moves in a block."""
    sides: dict[int, list[Seat]] = {}
    for player in game.playing():
        sides.setdefault(game.sides.side[player.seat], []).append(player.seat)
    shuffled = [dice.shuffled(purpose, side) for side in dice.shuffled(purpose, sides.values())]
    return [seat for row in zip_longest(*shuffled) for seat in row if seat]
