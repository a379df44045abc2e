"""Checking each feed that a client read against the updates that the log gives its account."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from chaos.checks.evidence import GameEvidence
from chaos.journal import FeedEnded, Pushed, push_digest
from warlog_engine.catalog import Catalog
from warlog_engine.feed import Cursor, Feed
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import Update
from warlog_events.export import LogError, read_export
from warlog_events.record import recast

_UPDATE: Any = Update


def pushes_are_right_and_complete(game: GameEvidence) -> Iterator[str]:
    if not game.feeds:
        return
    if (book := _rulebook(game)) is None:
        yield "the pushes cannot be checked without the game's log and map"
        return

    @cache
    def due_to(account: str) -> list[tuple[str, str]]:
        feed = Feed(book, game.history[-1][1], account, Cursor(0, 0))
        updates = (update for record, _ in game.history for update in feed.updates(record.outcome))
        return [(update.cursor, push_digest(recast(update, _UPDATE))) for update in updates]

    for number, entries in game.feeds.items():
        if fault := _fault_of(entries, due_to(entries[0].account)):
            yield f"feed {number}, of {entries[0].account}: {fault}"


def _fault_of(entries: Sequence[Pushed | FeedEnded], due: list[tuple[str, str]]) -> str | None:
    got = [(entry.cursor, entry.digest) for entry in entries if isinstance(entry, Pushed)]
    if not got:
        return "it ended with no push at all"
    # A feed that is opened with no cursor begins with the turn that is open then.
    first_turn = Cursor.parse(got[0][0]).turn
    due = [each for each in due if Cursor.parse(each[0]).turn >= first_turn]
    for (cursor, digest), (due_cursor, due_digest) in zip(got, due, strict=False):
        if cursor != due_cursor:
            return f"it got {cursor} where {due_cursor} was due"
        if digest != due_digest:
            return f"the push {cursor} is not what the log gives"
    if len(got) > len(due):
        return f"the push {got[len(due)][0]} is not in the log"
    if len(got) < len(due) and isinstance(entries[-1], FeedEnded):
        return f"it ended without {due[len(got)][0]}"
    return None


def _rulebook(game: GameEvidence) -> Rulebook | None:
    try:
        stored_map = read_export((game.exports / f"{game.id}.jsonl").read_bytes()).map
    except (FileNotFoundError, LogError):
        return None
    if not game.history:
        return None
    terms = game.history[-1][1].terms
    return Rulebook(Catalog().game_type(terms.game_type, terms.rules_version), stored_map)
