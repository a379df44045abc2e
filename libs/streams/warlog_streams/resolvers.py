"""What resolvers tell others: that they are alive, their public keys, and signed trailers."""

from collections.abc import Awaitable, Callable
from functools import partial

from nats.aio.msg import Msg

from warlog_events.chain import Trailer
from warlog_events.record import Record, decode, encode
from warlog_streams.connection import REQUEST_TIMEOUT_S, Connection
from warlog_streams.ids import checked_game_id
from warlog_streams.insisting import through_elections
from warlog_streams.layout import PUBLIC_KEYS, RESOLVERS

_TRAILER_SUBJECT = "resolvers.trailer"


class _TrailerWanted(Record):
    game: str
    place: int


async def announce(connection: Connection, resolver_id: str) -> None:
    await connection.js.publish(f"$KV.{RESOLVERS}.{resolver_id}", b"up")


async def take_leave(connection: Connection, resolver_id: str) -> None:
    await connection.js.purge_stream(f"KV_{RESOLVERS}", subject=f"$KV.{RESOLVERS}.{resolver_id}")


async def living_resolvers(connection: Connection) -> list[str]:
    """The server expires the heartbeats, so no two clocks are compared."""
    return await _keys(connection, RESOLVERS)


async def publish_key(connection: Connection, public_key: str) -> None:
    subject = f"$KV.{PUBLIC_KEYS}.{public_key}"
    await through_elections(partial(connection.js.publish, subject, b"ed25519"))


async def public_keys(connection: Connection) -> list[str]:
    return await _keys(connection, PUBLIC_KEYS)


async def request_trailer(connection: Connection, game_id: str, place: int) -> Trailer:
    """Only resolvers hold the signing key, so a gateway asks one to vouch for an export."""
    request = encode(_TrailerWanted(game_id, place))
    reply = await connection.client.request(_TRAILER_SUBJECT, request, timeout=REQUEST_TIMEOUT_S)
    return decode(reply.data, Trailer)


async def serve_trailers(
    connection: Connection, sign: Callable[[str, int], Awaitable[Trailer]]
) -> None:
    async def on_request(message: Msg) -> None:
        wanted = decode(message.data, _TrailerWanted)
        await message.respond(encode(await sign(checked_game_id(wanted.game), wanted.place)))

    await connection.client.subscribe(_TRAILER_SUBJECT, queue="resolvers", cb=on_request)


async def _keys(connection: Connection, bucket: str) -> list[str]:
    info = await connection.js.stream_info(f"KV_{bucket}", subjects_filter=f"$KV.{bucket}.*")
    return sorted(subject.rpartition(".")[2] for subject in info.state.subjects or {})
