"""Writing a game's log as an export, for those who may have it."""

import secrets
from collections.abc import AsyncIterator

from warlog_engine.admission import check_started
from warlog_engine.views import is_open_to_all
from warlog_events import export
from warlog_events.chain import Trailer
from warlog_events.inputs import Audit
from warlog_events.refusal import RefusalError
from warlog_streams.problems import unavailable
from warlog_streams.replica import Replica
from warlog_streams.resolvers import request_trailer
from warlog_streams.store import Store, game_of
from warlog_streams.submissions import Submissions
from warlog_streams.tokens import AUDITOR, Caller

_CHUNK_BYTES = 256 * 1024


async def export_of(
    store: Store, submissions: Submissions, game_id: str, caller: Caller
) -> AsyncIterator[bytes]:
    """Refuses before the first byte. A running game's export ends with its last resolved turn."""
    replica = await store.current(game_id)
    game = game_of(replica)
    check_started(game)
    book = await store.rulebook(game.terms)
    await grant_access(store, submissions, replica, caller)
    through = replica.place if game.finished else game.openings[-1]
    trailer = await request_trailer(store.connection, game_id, through)
    packages = [await store.log.blobs.require(package) for package in game.terms.packages]
    opening = export.opening_lines(game_id, book.stored_map, packages)
    return _chunks(store, opening, through, trailer)


async def grant_access(
    store: Store, submissions: Submissions, replica: Replica, caller: Caller
) -> bool:
    """Whether the game has secrets, in which case the access is now in its log."""
    game = game_of(replica)
    if is_open_to_all(await store.rulebook(game.terms), game):
        return False
    if AUDITOR not in caller.roles:
        detail = "This game has secrets. Until it is over, only an auditor can export or fork it."
        raise RefusalError("export_forbidden", detail)
    access = await submissions.submit(replica, caller.account, secrets.token_hex(), Audit())
    if access.status != "accepted":
        raise unavailable()
    return True


async def _chunks(
    store: Store, opening: bytes, through: int, trailer: Trailer
) -> AsyncIterator[bytes]:
    game_id = trailer.game
    chunk = bytearray(opening)
    inputs = store.log.inputs(game_id, after=0)
    async for stored in store.log.outcomes(game_id, after=0, through=through):
        stored_input = await anext(inputs)
        assert stored_input.place == stored.input_place, "every input has exactly one outcome"
        chunk += export.record_line(stored_input.data, stored.sealed)
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk) + export.trailer_line(trailer)
