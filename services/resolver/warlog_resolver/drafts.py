"""The saved drafts that a deadline plays."""

import asyncio

import structlog
from msgspec import Raw

from warlog_engine import clock
from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_engine.seat_orders import faults_of, read_note
from warlog_engine.told_lobby import SavedDraft
from warlog_events.record import Seat, embed
from warlog_streams.belongings import Belongings, draft_keys
from warlog_streams.store import Store

log = structlog.get_logger(__name__)


async def drafts_due(store: Store, game: Game, due_ms: int) -> dict[Seat, Raw]:
    """Only those that would be accepted, since the rest must stay out of the log."""
    limit_ms = clock.next_limit_ms(game)
    if limit_ms is None or due_ms != clock.turn_deadline_ms(game):
        return {}
    if due_ms in (clock.question_deadline_ms(game), clock.mods_deadline_ms(game)):
        return {}
    seats = [due.seat for due in clock.late_at(game, limit_ms) if not due.bot]
    drafts = Belongings(store.connection).drafts
    saved = await asyncio.gather(
        *(drafts.get(draft_keys(game.accounts[s], game.id)) for s in seats)
    )
    book = await store.rulebook(game.terms)
    return {
        seat: orders
        for seat, draft in zip(seats, saved, strict=True)
        if draft is not None and (draft.turn, draft.at_deadline) == (game.turn.number, "play")
        if (orders := _legal_orders(book, game, seat, draft)) is not None
    }


def _legal_orders(book: Rulebook, game: Game, seat: Seat, draft: SavedDraft) -> Raw | None:
    try:
        if draft.text is None:
            orders = embed(draft.orders)
        elif (note := read_note(book, game, seat, draft.text)).faults:
            return None
        else:
            orders = embed(note.orders)
        return None if faults_of(book, game, seat, book.orders(orders)) else orders
    except Exception:
        # One seat's draft must not hold the deadline off for all.
        log.exception("a draft cannot be checked", game=game.id, seat=seat)
        return None
