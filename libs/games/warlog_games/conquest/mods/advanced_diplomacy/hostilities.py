"""What peace forbids during a round, and the wars and broken alliances at its end."""

from typing import NamedTuple

from warlog_engine import Seat
from warlog_games.conquest.modding import NEUTRAL, GameReader, OrderCall
from warlog_games.conquest.mods.advanced_diplomacy.affairs import Affairs
from warlog_games.conquest.mods.advanced_diplomacy.desk import Desk
from warlog_games.conquest.mods.advanced_diplomacy.market import end_trade
from warlog_games.conquest.mods.advanced_diplomacy.settings import (
    AdvancedDiplomacySettings,
    Relation,
)
from warlog_games.conquest.mods.board import attack_in
from warlog_games.conquest.mods.player_input import require
from warlog_games.conquest.orders import Bomb, Gift, Sanctions, Spy

_WITH: dict[Relation, str] = {
    "war": "an enemy",
    "peace": "a player with whom you are at peace",
    "alliance": "an ally",
}


class _Intent(NamedTuple):
    call: OrderCall
    other: Seat
    skipped_by: tuple[str, ...] = ()
    """It is void if any mod but these skips the order."""

    @property
    def stands(self) -> bool:
        return self.call.skipped_by == self.skipped_by


class Hostilities:
    def __init__(
        self, settings: AdvancedDiplomacySettings, affairs: Affairs, game: GameReader
    ) -> None:
        self._settings = settings
        self._affairs = affairs
        self._game = game
        self._declarations: list[_Intent] = []
        self._cancellations: list[_Intent] = []

    def police(self, call: OrderCall) -> None:
        """Skip an attack or a card that the relation with its target does not allow."""
        order, settings = call.order, self._settings
        if attack := attack_in(call):
            victim = self._game.owner(attack.target)
            declares = settings.attacks_declare_war or self._game.is_ai(call.seat)
            self._restrict(call, victim, ("war",), "attack", declares)
        elif isinstance(order, Sanctions | Bomb | Spy | Gift) and not call.is_skipped:
            victim = self._game.owner(order.territory) if isinstance(order, Bomb) else order.seat
            allowed = getattr(settings, f"{order.card}_card")
            declares = "war" in allowed and self._card_declares(call.seat, victim)
            self._restrict(call, victim, allowed, f"play the {order.card} card on", declares)

    def declare_war(self, call: OrderCall, other: Seat) -> None:
        obstacle = self._obstacle(call.seat, other)
        require(not obstacle, obstacle)
        self._declarations.append(_Intent(call, other))

    def cancel_alliance(self, call: OrderCall, other: Seat) -> None:
        is_allied = self._affairs.relation(call.seat, other) == "alliance"
        require(is_allied, f"You are not allied with seat {other}.")
        self._cancellations.append(_Intent(call, other))

    def settle(self, desk: Desk) -> None:
        """Wars go first, so an ally who is leaving still answers the call this once."""
        standing = ((each.call.seat, each.other) for each in self._declarations if each.stands)
        for aggressor, victim in dict.fromkeys(standing):
            self._start_war(desk, aggressor, victim)
            if self._settings.allies_join_wars:
                for ally in self._affairs.allies_of(victim):
                    self._start_war(desk, ally, aggressor)
        for each in self._cancellations:
            seat, other = each.call.seat, each.other
            if each.stands and self._affairs.relation(seat, other) == "alliance":
                self._affairs.set_relation(seat, other, "peace")
                text = f"Seat {seat} ends its alliance with seat {other}."
                desk.record_alliance(text, "alliance_cancelled", seat, other)
        self._declarations, self._cancellations = [], []

    def _restrict(
        self, call: OrderCall, other: Seat, allowed: tuple[Relation, ...], deed: str, declares: bool
    ) -> None:
        if other in (NEUTRAL, call.seat):
            return
        relation = self._affairs.relation(call.seat, other)
        if relation not in allowed:
            # The message names nobody, since the fog may hide whose territory it is.
            call.skip(f"You cannot {deed} {_WITH[relation]}.")
            if declares and not self._obstacle(call.seat, other):
                self._declarations.append(_Intent(call, other, call.skipped_by))

    def _card_declares(self, seat: Seat, victim: Seat) -> bool:
        if not self._game.is_ai(seat):
            return self._settings.cards_declare_war
        is_on_ai = victim != NEUTRAL and self._game.is_ai(victim)
        return self._settings.cards_declare_between_ais or not is_on_ai

    def _obstacle(self, seat: Seat, other: Seat) -> str:
        """Why the seat cannot declare war on the other, or nothing if it can."""
        game, settings, relation = self._game, self._settings, self._affairs.relation(seat, other)
        if relation == "war":
            return f"You are already at war with seat {other}."
        if relation == "alliance":
            return f"You are allied with seat {other}. Cancel that, and declare war a round later."
        if (last_round := self._affairs.last_round_of_truce(seat, other)) >= game.round:
            return f"Your truce with seat {other} lasts through round {last_round}."
        ai_may = (
            settings.ais_declare_on_ais if game.is_ai(other) else settings.ais_declare_on_humans
        )
        return "" if ai_may or not game.is_ai(seat) else "An AI cannot declare that war."

    def _start_war(self, desk: Desk, seat: Seat, other: Seat) -> None:
        playing = self._game.playing
        if seat != other and {seat, other} <= {*playing} and not self._obstacle(seat, other):
            self._affairs.set_relation(seat, other, "war")
            end_trade(self._affairs, seat, other)
            text = f"Seat {seat} declares war on seat {other}."
            desk.chronicle.record(text, type="war", seats=[seat, other])
