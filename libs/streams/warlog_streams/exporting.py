"""A game's log as an export. Who may have it is for the caller to decide."""

from collections.abc import AsyncIterator

from warlog_events import export
from warlog_events.chain import Trailer
from warlog_streams.replica import Replica
from warlog_streams.resolvers import request_trailer
from warlog_streams.signing_keys import handovers
from warlog_streams.store import Store, game_of

_CHUNK_BYTES = 256 * 1024


async def export_chunks(store: Store, replica: Replica) -> AsyncIterator[bytes]:
    """Fails before the first byte. A running game's export ends with its last resolved turn."""
    game, blobs = game_of(replica), store.log.blobs
    through = replica.place if game.finished else game.openings[-1]
    trailer = await request_trailer(store.connection, game.id, through)
    stored_map = await blobs.require(game.terms.map)
    packages = [await blobs.require(package) for package in game.terms.packages]
    opening = export.opening_lines(game.id, stored_map, packages, await handovers(store.connection))
    return _chunks(store, opening, through, trailer)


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
