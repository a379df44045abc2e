"""The id of a game that is being created."""

from warlog_streams.connection import Connection
from warlog_streams.ids import input_subject, new_game_id
from warlog_streams.layout import GAMES


async def id_for_creation(connection: Connection, account: str, idempotency_key: str) -> str:
    """A retry finds its game even if the partitions have been raised since the first try."""
    # Another gateway may have heard of a raise sooner than this one.
    *earlier, present = (await connection.reread_layout()).partition_counts
    for partitions in earlier:
        game_id = new_game_id(account, idempotency_key, partitions)
        if await connection.last(GAMES, input_subject(game_id)):
            return game_id
    return new_game_id(account, idempotency_key, present)
