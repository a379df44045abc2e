"""Writing one input's outcome behind the fence, then what follows from it."""

import os
from collections.abc import Sequence

import structlog

from warlog_engine import clock
from warlog_engine.catalog import UnavailableError
from warlog_engine.fold import fold, read_input, seal, terms_in_force
from warlog_engine.game import Game
from warlog_engine.keys import SealedKeys
from warlog_events.chain import Signer, Trailer
from warlog_streams.follow_ups import post_job
from warlog_streams.game_log import StoredInput, StoredOutcome
from warlog_streams.metrics import count_outcome
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.work import note

log = structlog.get_logger(__name__)


class Writer:
    def __init__(
        self, store: Store, signer: Signer, sealing_secret: bytes, old_secrets: Sequence[bytes] = ()
    ) -> None:
        self._store = store
        self._signer = signer
        self._sealing_secret = sealing_secret
        self._old_secrets = old_secrets

    async def write(self, replica: Replica, stored_input: StoredInput) -> Replica:
        """Raises `FenceError` if the replica is behind the log, and has then written nothing."""
        game_id, game = replica.game_id, replica.game
        asked = read_input(stored_input.data)
        request = asked.request if asked else None
        note(turn=game.turn.number if game else 0, request=request.id if request else None)
        terms = terms_in_force(game, asked)
        book = await self._store.rulebook(terms) if terms else None
        keys = SealedKeys(self._sealing_secret, game_id, os.urandom, self._old_secrets)
        folded = fold(game_id, game, replica.count + 1, asked, book, keys)
        outcome = folded.outcome
        sealed = seal(game_id, game, replica.link, stored_input.data, outcome, keys, self._signer)
        place = await self._store.log.append_outcome(
            game_id, sealed, stored_input.place, after=replica.place
        )
        count_outcome(outcome, now_ms() - outcome.at_ms)
        for error in folded.errors:
            where = {"game": game_id, "turn": outcome.turn, "record": outcome.number}
            log.error("input failed", exc_info=error, **where)
        replica = replica.after(StoredOutcome(place, stored_input.place, sealed, outcome))
        self._store.remember(replica)
        return replica

    async def follow_up(self, earlier: Replica | None, replica: Replica) -> None:
        """Set the timer and post the job that the game needs, unless `earlier` already had them."""
        if (game := replica.game) is None:
            return
        before = earlier.game if earlier and (replica.stumbled or not earlier.stumbled) else None
        alarm_ms = clock.alarm_ms(game)
        if alarm_ms is not None and (before is None or _alarm(before) != _alarm(game)):
            await self._store.timers.set(game.id, alarm_ms, replica.place)
        if (jobs := clock.jobs(game)) and (before is None or jobs - clock.jobs(before)):
            await post_job(self._store.connection, game.id)

    async def trailer(self, game_id: str, place: int) -> Trailer:
        game = await self._store.existing(game_id)
        last = await self._store.log.outcome_at(game_id, place)
        if last is None:
            raise UnavailableError(f"{game_id} has no outcome at sequence {place}")
        finished = game.finished and place >= game.openings[-1]
        return self._signer.trailer(game_id, last.outcome.number, last.sealed.link, finished)


def _alarm(game: Game) -> tuple[int, int | None]:
    return game.turn.number, clock.alarm_ms(game)
