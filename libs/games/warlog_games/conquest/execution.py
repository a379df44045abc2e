"""Carrying out one order, of whatever type."""

from warlog_engine import Seat
from warlog_games.conquest import moves, purchases
from warlog_games.conquest.card_plays import take_effect, tell_play
from warlog_games.conquest.combat import Outcome
from warlog_games.conquest.events import CardDiscarded, CardPlayed, Failure, OrderFailed
from warlog_games.conquest.hands import card_used_by, count_held, use_up
from warlog_games.conquest.orders import (
    Airlift,
    BuildCities,
    CustomOrder,
    Deploy,
    Discard,
    Move,
    Order,
    Pick,
    Play,
)
from warlog_games.conquest.turn import Turn

Plan = Outcome | Failure | None
"""None for an order that moves no armies."""


def plan(turn: Turn, seat: Seat, order: Order) -> Plan:
    if isinstance(order, Move):
        return moves.plan_move(turn, seat, order)
    return moves.plan_airlift(turn, seat, order) if type(order) is Airlift else None


def execute(turn: Turn, seat: Seat, order: Order, planned: Plan, is_free: bool = False) -> bool:
    """Returns whether the order used up its seat's slot in the snake."""
    failure: Failure | None = None
    if isinstance(order, Move):
        if isinstance(planned, Outcome):
            moves.carry_out_move(turn, seat, order, planned)
        else:
            failure = planned
        took_slot = not failure
    else:
        failure = _carry_out(turn, seat, order, planned, is_free)
        # A custom order that took a slot would be an Order Delay card for free.
        took_slot = type(order) is not CustomOrder
    if failure:
        _tell_failure(turn, seat, order, failure)
    if turn.fallen:
        turn.eliminate_fallen()
    return took_slot


def _carry_out(
    turn: Turn, seat: Seat, order: Order, planned: Plan, is_free: bool
) -> Failure | None:
    if isinstance(order, Deploy):
        return purchases.deploy(turn, seat, order, is_free)
    if isinstance(order, BuildCities):
        return purchases.build_cities(turn, seat, order, is_free)
    if isinstance(order, CustomOrder):
        return purchases.run_custom(turn, seat, order, is_free)
    assert not isinstance(order, Pick | Move)
    return _use_card(turn, seat, order, planned, is_free)


def _use_card(
    turn: Turn, seat: Seat, order: Play | Discard, planned: Plan, is_free: bool
) -> Failure | None:
    game, card = turn.game, card_used_by(order)
    assert card
    if not is_free:
        if not count_held(game, seat, card):
            return "card_missing"
        use_up(game, seat, card)
    if isinstance(order, Discard):
        audience = game.side_audience(seat, is_public=not game.settings.hide_hands)
        game.tell(CardDiscarded(seat, order.card), audience)
        return None

    tell_play(game, CardPlayed(seat, order))
    if isinstance(planned, Outcome):
        assert isinstance(order, Airlift)
        moves.carry_out_airlift(turn, seat, order, planned)
        return None
    return planned or take_effect(turn, seat, order)


def _tell_failure(turn: Turn, seat: Seat, order: Order, failure: Failure) -> None:
    sight, audience = turn.game.sight, turn.game.sides.audience[seat]
    # The reason speaks of both ends.
    if isinstance(order, Move) and (onlookers := sight.of_armies(order.source) & ~audience):
        audience |= onlookers & sight.of_armies(order.target)
    turn.game.tell(OrderFailed(seat, order, failure), audience)
