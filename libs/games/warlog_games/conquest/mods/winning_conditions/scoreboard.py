"""How far each seat has come, followed order by order through a round."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from warlog_engine import Seat
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.modding import NEUTRAL, GameReader, OrderCall, Outcome
from warlog_games.conquest.mods.board import attack_in
from warlog_games.conquest.mods.holdings import Holdings
from warlog_games.conquest.mods.winning_conditions.settings import Measure
from warlog_games.conquest.orders import Blockade, Bomb, EmergencyBlockade, Gift
from warlog_games.conquest.state import Owner


class _Saved(msgspec.Struct):
    counts: dict[Owner, dict[Measure, int]] = {}
    unseen_kills: dict[Seat, int] = {}
    turns_held: dict[TerritoryId, tuple[Seat, int]] = {}


class _Before(NamedTuple):
    """The territory that an order aims at, as the order found it."""

    call: OrderCall
    land: TerritoryId
    owner: Owner
    armies: int
    is_seen: bool


class Scoreboard:
    def __init__(self, game: GameReader, to_hold: Iterable[int], saved: dict[str, Any]) -> None:
        stored = msgspec.convert(saved, _Saved, str_keys=True)
        self._counts: defaultdict[Owner, Counter[Measure]] = defaultdict(Counter)
        self._counts.update({seat: Counter(counts) for seat, counts in stored.counts.items()})
        self._unseen_kills = Counter(stored.unseen_kills)
        self._turns_held = stored.turns_held
        self._to_hold = set(to_hold)
        self._game = game
        self._holdings = Holdings(game)
        self._last: _Before | None = None
        self._forget_lost(list(self._turns_held))

    def saved(self) -> dict[str, Any]:
        counts = {seat: dict(counts) for seat, counts in self._counts.items() if seat != NEUTRAL}
        stored = _Saved(counts, dict(self._unseen_kills), self._turns_held)
        saved: dict[str, Any] = msgspec.to_builtins(stored, str_keys=True)
        return saved

    def score(self, seat: Seat, measure: Measure) -> int:
        match measure:
            case "territories_owned":
                return self._holdings.territories[seat]
            case "bonuses_owned":
                return self._holdings.bonuses[seat]
            case "armies_owned":
                return self._holdings.armies[seat]
        return self._counts[seat][measure]

    def known_score(self, seat: Seat, measure: Measure) -> int:
        """Without the kills of bombs dropped in the fog, which would tell what stood there."""
        return self.score(seat, measure) - self._unseen_kills[seat] * (measure == "armies_killed")

    def turns_held(self, seat: Seat, land: TerritoryId) -> int | None:
        holder, turns = self._turns_held.get(land, (NEUTRAL, 0))
        return turns if holder == seat else None

    def count_turn_held(self, land: TerritoryId) -> None:
        owner = self._game.owner(land)
        self._turns_held[land] = owner, (self.turns_held(owner, land) or 0) + 1

    def watch(self, call: OrderCall) -> None:
        """Other mods may yet skip or change the order, so `catch_up` counts it once it has run."""
        game, order = self._game, call.order
        if attack := attack_in(call):
            land = attack.target
        elif isinstance(order, Bomb | Gift | Blockade | EmergencyBlockade):
            land = order.territory
        else:
            return
        is_seen = not isinstance(order, Bomb) or game.sees_armies(call.seat, land)
        self._last = _Before(call, land, game.owner(land), game.armies(land), is_seen)

    def catch_up(self) -> list[Owner]:
        """Returns those whose scores may have changed, with the one who gave the order first."""
        before, self._last = self._last, None
        concerned: list[Owner] = [before.call.seat, before.owner] if before else []
        bonuses = {owner: self._holdings.bonuses[owner] for owner in concerned}
        former_owners = self._holdings.refresh()
        self._forget_lost(former_owners)
        if before and not before.call.is_skipped:
            gained = {owner: self._holdings.bonuses[owner] - had for owner, had in bonuses.items()}
            self._count(before, gained)
        concerned += [*former_owners.values(), *map(self._game.owner, former_owners)]
        return list(dict.fromkeys(concerned))

    def _forget_lost(self, lands: Iterable[TerritoryId]) -> None:
        for land in lands:
            if self.turns_held(self._game.owner(land), land) is None:
                self._turns_held.pop(land, None)

    def _count(self, before: _Before, bonuses_gained: dict[Owner, int]) -> None:
        call, seat = before.call, before.call.seat
        has_changed_hands = self._game.owner(before.land) != before.owner
        if has_changed_hands:
            self._counts[before.owner]["territories_lost"] += 1
            self._counts[before.owner]["bonuses_lost"] -= bonuses_gained[before.owner]
        if call.result:
            self._count_battle(before, call.result, bonuses_gained[seat])
        elif isinstance(call.order, Bomb):
            killed = before.armies - self._game.armies(before.land)
            self._count_deaths(seat, before.owner, killed)
            self._unseen_kills[seat] += 0 if before.is_seen else killed
        elif has_changed_hands:
            killer = NEUTRAL if isinstance(call.order, Gift) else seat
            self._count_deaths(killer, seat, before.armies)

    def _count_battle(self, before: _Before, result: Outcome, bonuses_gained: int) -> None:
        game, attacker, defender = self._game, before.call.seat, before.owner
        counts = self._counts[attacker]
        self._count_deaths(attacker, defender, result.defenders_killed.armies)
        self._count_deaths(defender, attacker, result.attackers_killed.armies)
        if result.captured:
            counts["territories_captured"] += 1
            counts["bonuses_captured"] += bonuses_gained
            if before.land in self._to_hold:
                self._turns_held[before.land] = attacker, 0
        if defender != NEUTRAL and game.status(defender) != "playing":
            counts["ais_eliminated" if game.is_ai(defender) else "humans_eliminated"] += 1
            counts["players_eliminated"] += 1

    def _count_deaths(self, killer: Owner, victim: Owner, armies: int) -> None:
        self._counts[killer]["armies_killed"] += armies
        self._counts[victim]["armies_lost"] += armies
