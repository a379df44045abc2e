"""Orders for the seats that a game type's bot has taken over."""

from collections.abc import Callable, Iterator

from warlog_engine.clock import idle_bots
from warlog_engine.dice import Dice
from warlog_engine.game import Game
from warlog_engine.game_type import Commitment, Viewer
from warlog_engine.rulebook import Rulebook
from warlog_events.inputs import BotOrders
from warlog_events.record import Seat, embed


def bot_orders(
    book: Rulebook, game: Game, dice: Dice, on_error: Callable[[Seat, Exception], None]
) -> Iterator[BotOrders]:
    """Each bot sees its own seat's view. One that raises misses its turn."""
    if not (seats := idle_bots(game)):
        return
    rules, state = book.rules(game), book.state(game)
    others = dict(book.commitments(game))
    for seat in seats:
        try:
            view, options = rules.view(state, Viewer(seat)), rules.options(state, seat, others)
            orders = rules.bot(view, options, dice.apart(f"seat {seat}"))
        except Exception as error:
            on_error(seat, error)
            orders = []
        others[seat] = Commitment(orders, by_bot=True)
        yield BotOrders(game.turn.number, seat, embed(orders))
