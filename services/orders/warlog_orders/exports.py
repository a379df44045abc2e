"""Writing a game's log as an export, for those who may have it."""

import secrets
from collections.abc import AsyncIterator

from warlog_engine.admission import check_started
from warlog_engine.views import is_open_to_all
from warlog_events.inputs import Audit
from warlog_events.refusal import RefusalError
from warlog_streams.exporting import export_chunks
from warlog_streams.problems import unavailable
from warlog_streams.replica import Replica
from warlog_streams.store import Store, game_of
from warlog_streams.submissions import Submissions
from warlog_streams.tokens import AUDITOR, Caller


async def export_of(
    store: Store, submissions: Submissions, game_id: str, caller: Caller
) -> AsyncIterator[bytes]:
    """Refuses before the first byte. A running game's export ends with its last resolved turn."""
    replica = await store.current(game_id)
    check_started(game_of(replica))
    await grant_access(store, submissions, replica, caller)
    return await export_chunks(store, replica)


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
