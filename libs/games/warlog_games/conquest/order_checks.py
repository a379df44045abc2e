"""Judging a list of orders. Nothing here may depend on what the seat cannot see."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warlog_engine import Fault, Seat
from warlog_games.conquest import orders as kinds
from warlog_games.conquest.budget_checks import budget_faults
from warlog_games.conquest.card_checks import (
    Flown,
    Problem,
    absence_problem,
    foreign_problem,
    play_problem,
)
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Card, Commitments, card_used_by, cards_open_to, cards_to_use
from warlog_games.conquest.knowledge import Knowledge
from warlog_games.conquest.limits import LARGEST_PHASE_OFFSET, MOST_CUSTOM_ORDERS, MOST_ORDERS
from warlog_games.conquest.orders import (
    PHASES,
    Moment,
    Order,
    territories_named,
    with_moments,
)
from warlog_games.conquest.payloads import SIZE_RULE, hints_fit, payload_fits


def check_orders(
    game: Game, seat: Seat, orders: Sequence[Order], others: Commitments
) -> list[Fault]:
    if game.stage == "over" or not game.is_playing(seat):
        return [Fault("not_playing", "You are out of the game.")]
    if len(orders) > MOST_ORDERS:
        return [Fault("too_many_orders", f"A list holds up to {MOST_ORDERS} orders.")]
    if game.stage == "picks":
        return list(_pick_faults(game, orders))

    cards = cards_open_to(game, seat, others)
    most_kept = cards.total() - cards_to_use(game, seat, cards, others)
    known = Knowledge(game, seat)
    reader = _ListReader(known, cards)
    faults = [
        Fault(*problem, index=index)
        for index, (moment, order) in enumerate(with_moments(orders))
        if (problem := reader.read(moment, order))
    ]
    if (excess := reader.cards.total() - most_kept) > 0:
        faults.append(Fault("hand_limit", f"Play or discard {excess} more of your cards."))
    return [*faults, *budget_faults(known, orders)]


def _pick_faults(game: Game, orders: Sequence[Order]) -> Iterator[Fault]:
    pickable, picked = set(game.state.pickable), set()
    for index, order in enumerate(orders):
        if not isinstance(order, kinds.Pick):
            yield Fault("picks_only", "Only picks can be ordered before round 1.", index)
        elif order.territory not in pickable:
            yield Fault("not_pickable", f"Territory {order.territory} is not on offer.", index)
        elif order.territory in picked:
            yield Fault("duplicate_pick", f"Territory {order.territory} is picked twice.", index)
        else:
            picked.add(order.territory)


def _named(moment: Moment) -> str:
    phase, offset = moment
    return f"{PHASES[phase]} {offset:+}" if offset else PHASES[phase]


def _size_problem(order: kinds.CustomOrder | kinds.CustomPlay) -> Problem | None:
    if not (payload_fits(order) and hints_fit(order)):
        return "payload_too_large", f"Each of a payload and its hints {SIZE_RULE}."
    return None


class _ListReader:
    """Reads a list from the top, remembering what the earlier orders used."""

    def __init__(self, known: Knowledge, cards: Counter[Card]) -> None:
        self.cards = cards
        self._known = known
        self._game = known.game
        self._seat = known.seat
        self._moment: Moment = 0, -LARGEST_PHASE_OFFSET
        self._borders_used: set[tuple[int, int]] = set()
        self._blockades: set[kinds.Play] = set()
        self._custom_orders = 0
        self._flown = Flown()

    def read(self, moment: Moment, order: Order) -> Problem | None:
        """The order's first problem."""
        out_of_phase = None if moment == self._moment else self._phase_problem(moment)
        if isinstance(order, kinds.Move):
            return self._route_problem(order) or self._force_problem(order) or out_of_phase
        if isinstance(order, kinds.Deploy):
            return self._unknown(order.territory) or self._foreign(order.territory) or out_of_phase
        return self._missing_card(order) or self._problem(order) or out_of_phase

    def _phase_problem(self, moment: Moment) -> Problem | None:
        if moment < self._moment:
            early, late = _named(moment), _named(self._moment)
            return "out_of_phase", f"Orders of the phase {early} go before those of {late}."
        self._moment = moment
        return None

    def _missing_card(self, order: Order) -> Problem | None:
        card = card_used_by(order)
        if card is None:
            return None
        if not self.cards[card]:
            return "card_not_held", f"You have no such {card[0]} card left to use."
        self.cards[card] -= 1
        return None

    def _problem(self, order: Order) -> Problem | None:
        if unknown := self._unknown(*territories_named(order)):
            return unknown
        assert not isinstance(order, kinds.Move | kinds.Deploy)
        match order:
            case kinds.BuildCities():
                return self._city_problem(order)
            case kinds.CustomOrder():
                return self._custom_problem(order) or _size_problem(order)
            case kinds.CustomPlay():
                return _size_problem(order)
            case kinds.Pick():
                return "picks_are_over", "Starts are picked only before round 1."
            case kinds.Discard():
                return None
        return self._play_problem(order)

    def _unknown(self, *territories: int) -> Problem | None:
        for territory in territories:
            if territory not in self._game.atlas.place:
                return "unknown_territory", f"The map has no territory {territory}."
        return None

    def _foreign(self, territory: int) -> Problem | None:
        return foreign_problem(self._game, self._seat, territory)

    def _route_problem(self, move: kinds.Move) -> Problem | None:
        settings, border = self._game.settings, (move.source, move.target)
        if border not in self._game.atlas.borders:
            no_border = "not_connected", f"No border leads from {move.source} to {move.target}."
            return self._unknown(*border) or no_border
        if border in self._borders_used:
            return "duplicate_move", f"You already move from {move.source} to {move.target}."
        self._borders_used.add(border)
        if move.mode == "attack_only" and not settings.allow_attack_only:
            return "mode_not_allowed", "This game has no attack-only moves."
        if move.mode == "transfer_only" and not settings.allow_transfer_only:
            return "mode_not_allowed", "This game has no transfer-only moves."
        if settings.multi_attack or self._game.owner(move.source) == self._seat:
            return None
        return self._foreign(move.source)

    def _force_problem(self, move: kinds.Move) -> Problem | None:
        settings = self._game.settings
        if move.percent and not settings.allow_percentages:
            return "percent_not_allowed", "This game has no moves by percentage."
        if move.percent and move.armies:
            return "armies_and_percent", "Give armies or a percentage, not both."
        if not (move.armies or move.percent or move.commander or move.units or settings.no_split):
            return "nothing_sent", "Give armies, a percentage, the commander or units."
        if move.commander or move.units:
            return absence_problem(self._known, move, after_moving=settings.multi_attack)
        return None

    def _city_problem(self, order: kinds.BuildCities) -> Problem | None:
        commerce = self._game.settings.commerce
        if not commerce or commerce.city_price is None:
            return "no_cities", "Cities cannot be built in this game."
        return self._foreign(order.territory)

    def _custom_problem(self, order: kinds.CustomOrder) -> Problem | None:
        self._custom_orders += 1
        if self._custom_orders > MOST_CUSTOM_ORDERS:
            return "too_many_orders", f"A list holds up to {MOST_CUSTOM_ORDERS} custom orders."
        if order.cost and not self._game.settings.commerce:
            return "no_commerce", "There is no gold in this game."
        return None

    def _play_problem(self, play: kinds.Play) -> Problem | None:
        if isinstance(play, kinds.Blockade | kinds.EmergencyBlockade):
            if play in self._blockades:
                return "duplicate_blockade", f"You already blockade territory {play.territory}."
            self._blockades.add(play)
        if isinstance(play, kinds.Airlift):
            self._flown.commander |= play.commander
            self._flown.units.update(play.units)
        return play_problem(self._known, play, self._flown)
