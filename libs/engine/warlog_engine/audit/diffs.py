"""Comparing two turns, or finding where two logs part."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec import DecodeError

from warlog_engine.audit.differences import differences
from warlog_engine.audit.history import around_each_turn, replayed_turn
from warlog_engine.feed import turn_places
from warlog_engine.forks import at_opening, position_of
from warlog_engine.game_type import REFEREE, Viewer
from warlog_engine.told_audit import LogComparison, LogFault, Parting, Relation, TurnDifferences
from warlog_engine.verify import Verified, verify
from warlog_events.export import Export, LogError, Pair, read_export
from warlog_events.outcomes import Forked
from warlog_events.record import decode
from warlog_events.refusal import RefusalError


class Turns:
    """A verified log's turns as plain values."""

    def __init__(self, verified: Verified) -> None:
        self.verified = verified
        self._moments = around_each_turn(verified)

    def __len__(self) -> int:
        return len(self._moments)

    def position(self, turn: int, viewer: Viewer) -> dict[str, Any]:
        """Where the turn left the game."""
        turn_places(self.verified.game, turn)
        after = self._moments[turn][1]
        replayed = replayed_turn(self.verified, after, viewer)
        view = replayed.report.view
        return {
            "standings": replayed.standings,
            "view": view.state,
            "mods": after.mod_data if viewer.sees_all else view.mods,
            "settings": after.settings,
        }

    def course(self, turn: int, viewer: Viewer) -> dict[str, Any]:
        """What was ordered and ruled in the turn, what happened, and where that left the game."""
        position = self.position(turn, viewer)
        before, after = self._moments[turn]
        report = replayed_turn(self.verified, after, viewer).report
        committed = before.turn.commitments
        seen = [seat for seat in sorted(committed) if viewer.sees_all or seat == viewer.seat]
        return {
            "orders": {f"seat {seat}": committed[seat].orders for seat in seen},
            "rulings": [each.decision for each in report.rulings],
            "events": report.events,
            **position,
        }


def compare_logs(first: bytes, second: bytes) -> LogComparison:
    """Records are compared even if a log does not verify. Raises `LogError` for no export."""
    exports = read_export(first), read_export(second)
    (one, first_error), (other, second_error) = _tried(first), _tried(second)
    parting, relation = None, _relation(one, other)
    if exports[0].game == exports[1].game:
        parting = _parting(*exports)
        relation = "extends" if parting and parting.part == "end" else "rewritten"
        relation = relation if parting else "identical"
    if one is None or other is None:
        return LogComparison(relation, parting, [], None, first_error, second_error)
    terms = differences(_terms(one), _terms(other))
    is_comparable = one.game.terms.game_type == other.game.terms.game_type
    turn = next(_differing_turns(one, other), None) if is_comparable else None
    return LogComparison(relation, parting, terms, turn)


def _tried(data: bytes) -> tuple[Verified | None, LogFault | None]:
    try:
        return verify(data), None
    except LogError as error:
        return None, LogFault(error.line, error.record, error.cause)


def _parting(first: Export, second: Export) -> Parting | None:
    pairs: Iterator[tuple[Pair | None, Pair | None]] = zip_longest(first.pairs, second.pairs)
    for number, (one, other) in enumerate(pairs, start=1):
        lines = (one.line if one else None), (other.line if other else None)
        if one is None or other is None:
            return Parting(number, "end", *lines, [])
        if one.input != other.input:
            found = differences(_readable(one.input), _readable(other.input))
            return Parting(number, "input", *lines, found)
        if one.sealed.outcome != other.sealed.outcome:
            outcomes = (_readable(bytes(each.sealed.outcome)) for each in (one, other))
            return Parting(number, "outcome", *lines, differences(*outcomes))
        if one.sealed != other.sealed:
            return Parting(number, "seal", *lines, differences(one.sealed, other.sealed))
    return None


def _readable(stored: bytes) -> object:
    try:
        return decode(stored, object)
    except DecodeError:
        return stored.decode(errors="replace")


def _relation(one: Verified | None, other: Verified | None) -> Relation:
    for parent, fork in ((one, other), (other, one)):
        if parent and fork and (turn := _forked_turn(parent, fork)):
            return "fork" if _starts_from(parent, fork, turn) else "false_fork"
    return "other_game"


def _forked_turn(parent: Verified, fork: Verified) -> int | None:
    origin = fork.game.terms.forked_from
    return origin.turn if origin and origin.game == parent.game.id else None


def _starts_from(parent: Verified, fork: Verified, turn: int) -> bool:
    game, terms = parent.game, fork.game.terms
    if not 1 <= turn <= game.turn.number:
        if game.finished or turn < 1:
            return False
        detail = f"The fork is of turn {turn}, which the other log does not reach. Export it again."
        raise RefusalError("unknown_turn", detail)
    opened = game.openings[turn]
    position = position_of(at_opening(game, turn, parent.outcomes[opened - 1]), terms.mods)
    facts = (fact for outcome in fork.outcomes for fact in outcome.facts)
    claimed = next(fact.position for fact in facts if isinstance(fact, Forked))
    is_linked = terms.forked_from is not None and terms.forked_from.link == parent.links[opened - 1]
    return is_linked and terms.map == game.terms.map and not differences(position, claimed)


def _terms(verified: Verified) -> dict[str, Any]:
    terms = verified.game.terms
    names = ("game_type", "rules_version", "map", "seats", "settings", "mods")
    return {name: getattr(terms, name) for name in names}


def _differing_turns(one: Verified, other: Verified) -> Iterator[TurnDifferences]:
    """A fork's turn 1 goes with the turn that it plays again."""
    starts = (0, 0)
    if turn := _forked_turn(one, other):
        starts = (turn, 1)
    elif turn := _forked_turn(other, one):
        starts = (1, turn)
    first, second = Turns(one), Turns(other)
    for pair in zip(range(starts[0], len(first)), range(starts[1], len(second)), strict=False):
        courses = first.course(pair[0], REFEREE), second.course(pair[1], REFEREE)
        # Those are reported once, with the terms.
        if found := differences(*({**each, "settings": None} for each in courses)):
            yield TurnDifferences(*pair, found)
