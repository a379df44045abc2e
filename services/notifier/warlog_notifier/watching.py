"""Who may follow a game and its chat."""

from warlog_events.refusal import RefusalError
from warlog_streams.audiences import check_audience
from warlog_streams.ids import checked_game_id
from warlog_streams.lineage import check_no_stake
from warlog_streams.replica import Replica
from warlog_streams.store import Store, game_of
from warlog_streams.tokens import Caller


async def watched_game(store: Store, game_id: str, caller: Caller | None) -> Replica:
    replica = await store.current(checked_game_id(game_id))
    await check_may_follow(store, replica, caller)
    return replica


async def check_may_follow(store: Store, replica: Replica, caller: Caller | None) -> None:
    check_audience(game_of(replica), caller)
    if caller is not None:
        await check_no_stake(store, game_of(replica), caller.account)


def signed_in(caller: Caller | None) -> Caller:
    if caller is None:
        raise RefusalError("missing_token", "This feed needs a token, or a ticket made from one.")
    return caller
