"""The handovers from one signing key to the next, which every export carries."""

from collections.abc import Iterable

from warlog_events.chain import Signer
from warlog_events.handovers import Handover, hand_over
from warlog_events.record import decode, encode
from warlog_streams.connection import Connection
from warlog_streams.layout import PUBLIC_KEYS
from warlog_streams.resolvers import publish_key


async def publish_keys(connection: Connection, signer: Signer, earlier: Iterable[Signer]) -> None:
    """Before the key signs anything, so that no export lacks the handover to it."""
    await publish_key(connection, signer.public_key)
    for old in earlier:
        if old.public_key != signer.public_key:
            subject = f"$KV.{PUBLIC_KEYS}.{old.public_key}.{signer.public_key}"
            await connection.js.publish(subject, encode(hand_over(old, signer)))


async def handovers(connection: Connection) -> list[Handover]:
    found, after = {}, 0
    while stored := await connection.next(f"KV_{PUBLIC_KEYS}", f"$KV.{PUBLIC_KEYS}.*.*", after):
        found[stored.subject], after = stored.data, stored.place
    return [decode(data, Handover) for _, data in sorted(found.items()) if data]
