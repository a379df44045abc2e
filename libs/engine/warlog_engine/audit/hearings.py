"""Verifying a log with a clerk in the room: the same fold, with open dice and hooks."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from warlog_engine.audit.minutes import Item, Minutes
from warlog_engine.catalog import AnyGameType
from warlog_engine.dice import OpenDice
from warlog_engine.game import Game
from warlog_engine.game_type import Step, Table
from warlog_engine.rulebook import AnyRules, Rulebook
from warlog_engine.tasks import dice_label
from warlog_engine.transcripts import PinnedHooks
from warlog_engine.verify import Verified, verify
from warlog_events import outcomes as facts
from warlog_events.outcomes import TaskKind
from warlog_events.record import Seat, digest, encode

_KIND_OF_METHOD: Mapping[str, TaskKind] = {
    "start": "start",
    "fork": "start",
    "resolve": "resolve",
    "advance": "advance",
    "act": "act",
    "time_out": "time_out",
    "rule": "rule",
    "join": "join",
    "resume": "resume",
}


@dataclass(frozen=True)
class HeardStep:
    game: Game
    """As the step found it."""
    kind: TaskKind
    labels: list[str]
    dice_key: bytes
    rules: AnyRules
    items: list[Item]
    events: Sequence[Any]
    state: str | None
    """The hash of what it left. None for live ticks, whose state is not stored."""

    @property
    def turn(self) -> int:
        return self.game.turn.number


def hear(data: bytes, turns: Container[int]) -> tuple[Verified, list[HeardStep]]:
    """Raises `LogError`. A step that ran and was not recorded is left out."""
    steps: dict[bytes, HeardStep] = {}
    verified = verify(data, rulebook=partial(_OpenBook, turns, steps))
    recorded = {
        digest(fact.change.state)
        for outcome in verified.outcomes
        for fact in outcome.facts
        if isinstance(fact, facts.Acted | facts.Ruled | facts.Resolved)
    }
    return verified, [
        each for each in steps.values() if each.state is None or each.state in recorded
    ]


class _OpenBook(Rulebook):
    def __init__(
        self,
        turns: Container[int],
        steps: dict[bytes, HeardStep],
        game_type: AnyGameType,
        stored_map: bytes,
    ) -> None:
        super().__init__(game_type, stored_map)
        self._turns = turns
        self._steps = steps

    def rules(self, game: Game) -> AnyRules:
        rules = super().rules(game)
        if game.turn.number not in self._turns:
            return rules
        return cast(AnyRules, _OpenRules(rules, game, self._steps))


class _OpenRules:
    """Stands in for the rules. Every step takes its table last."""

    def __init__(self, rules: AnyRules, game: Game, steps: dict[bytes, HeardStep]) -> None:
        self._rules = rules
        self._game = game
        self._steps = steps

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._rules, name)
        return (
            partial(self._run, _KIND_OF_METHOD[name], found) if name in _KIND_OF_METHOD else found
        )

    def _run(self, kind: TaskKind, method: Callable[..., Any], *arguments: Any) -> Any:
        *given, table = arguments
        assert isinstance(table, Table)
        minutes = Minutes(_lists(kind, given), _first_item(kind, given))
        dice = OpenDice(table.dice, minutes.rolled)
        if isinstance(table.hooks, PinnedHooks):
            table.hooks.overhear = minutes.overhear
        result = method(*given, replace(table, dice=dice, clerk=minutes))
        if result is not None:
            is_step = isinstance(result, Step)
            events = result.events if is_step else result
            # A step that is tried again has the same dice, and its last try is the one that counts.
            self._steps[dice.key] = HeardStep(
                self._game,
                kind,
                self._labels(kind, given),
                dice.key,
                self._rules,
                list(minutes.close(events)),
                events,
                digest(encode(result.state)) if is_step else None,
            )
        return result

    def _labels(self, kind: TaskKind, given: Sequence[Any]) -> list[str]:
        if kind == "advance":
            return ["ticks", f"tick {self._game.ticking.tick}"]
        if kind == "rule":
            return [f"rule {given[1].id}"]
        return [dice_label(self._game, kind, (given[1],) if kind in ("act", "join") else ())]


def _lists(kind: TaskKind, given: Sequence[Any]) -> Mapping[Seat, Sequence[Any]]:
    if kind == "resolve":
        return {seat: commitment.orders for seat, commitment in given[1].items()}
    return dict(given[1]) if kind == "advance" else {}


def _first_item(kind: TaskKind, given: Sequence[Any]) -> Item:
    match kind:
        case "act":
            return Item(given[1], given[2])
        case "rule":
            return Item(None, given[1].decision)
        case "join":
            return Item(given[1])
        case _:
            return Item()
