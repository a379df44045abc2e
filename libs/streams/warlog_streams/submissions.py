"""Appending a caller's command to the log, and finding its verdict."""

import asyncio
from contextlib import suppress

from warlog_engine.admission import admit, key_reused
from warlog_engine.clock import downtime_ms
from warlog_engine.fold import read_input
from warlog_engine.game import Game, Seen
from warlog_engine.requests import request_of, verdict_in
from warlog_engine.told import Answer
from warlog_events.chain import Receipt, receipt_of
from warlog_events.inputs import AccountCommand, Create, Input, Request
from warlog_events.outcomes import Accepted, Failed, Refused, Verdict
from warlog_events.record import FORMAT_VERSION, decode
from warlog_events.refusal import RefusalError
from warlog_streams.command_settings import CommandSettings
from warlog_streams.errors import PASSING
from warlog_streams.game_log import StoredOutcome
from warlog_streams.intake import Intake
from warlog_streams.problems import LoggedRefusalError
from warlog_streams.quota import Quota
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms
from warlog_streams.store import Store, unknown_game
from warlog_streams.tail import OpenTail, Tail
from warlog_streams.uptime import Needed, Uptime, beat
from warlog_streams.work import note

_POLL_S = 0.5
_TURNS_SEARCHED = 20


class Submissions:
    def __init__(
        self, store: Store, settings: CommandSettings, intake: Intake, open_tail: OpenTail
    ) -> None:
        self._intake = intake
        self._store = store
        self._open_tail = open_tail
        self._settings = settings
        self._uptime = Uptime()
        self._quota = Quota(settings.requests_per_turn)

    async def beat(self, service: Needed = "gateways") -> None:
        self._uptime = await beat(self._store.connection, service)

    async def submit(
        self, replica: Replica, account: str, key: str, command: AccountCommand
    ) -> Answer:
        """Raises `RefusalError`, without an append if the caller has no business with the game."""
        game_id, game = replica.game_id, replica.game
        request = request_of(account, key, command)
        note(game=game_id, turn=game.turn.number if game else 0, request=request.id)
        if game is not None and (seen := game.requests.get(request.id)):
            if seen.digest != request.digest:
                raise key_reused()
            return await self._answer_again(game_id, request.id, seen)
        self._intake.check()
        self._check_admission(replica, request, command)
        at_ms = now_ms()
        outage_ms = downtime_ms(game, self._uptime.with_beat(at_ms).outages) if game else 0
        asked = Input(FORMAT_VERSION, at_ms, command, request, outage_ms)
        async with self._open_tail(replica, _POLL_S) as tail:
            once_as = f"{request.id}:{request.digest[:32]}"
            if await self._store.log.append_input(game_id, asked, once_as) <= replica.input_place:
                detail = "This request was answered more than a turn ago."
                raise RefusalError("stale_request", detail)
            return await self._await_verdict(game_id, tail, request)

    async def look_up(self, game_id: str, account: str, request_id: str) -> Answer:
        replica = await self._store.current(game_id)
        seen = replica.game.requests.get(request_id) if replica.game else None
        if seen is not None and seen.account == account:
            return await self._answer_again(game_id, request_id, seen)
        async for stored in self._store.log.inputs(game_id, after=replica.input_place):
            asked = read_input(stored.data)
            waiting = asked.request if asked else None
            if waiting and (waiting.id, waiting.account) == (request_id, account):
                return Answer("pending", game_id, request_id)
        if replica.game and (answer := await self._search(replica.game, account, request_id)):
            return answer
        detail = f"You made no such request in the last {_TURNS_SEARCHED} turns."
        raise RefusalError("unknown_request", detail)

    async def _search(self, game: Game, account: str, request_id: str) -> Answer | None:
        """After an outage, quick turns can pass between two polls, and the game has forgotten."""
        request, receipt, verdict = None, None, None
        since = game.openings[-_TURNS_SEARCHED:][0]
        async for stored in self._store.log.outcomes(game.id, after=since - 1):
            taken = stored.outcome.request
            # Once the game has forgotten a key, it can name another command.
            is_new = receipt is None or stored.outcome.turn > receipt.turn + 1
            if is_new and taken and (taken.id, taken.account) == (request_id, account):
                request, verdict = taken, None
                receipt = receipt_of(game.id, stored.outcome, stored.sealed)
            if request and not verdict:
                verdict = verdict_in(stored.outcome, request)
        return _answer(game.id, request_id, verdict, receipt) if request else None

    def _check_admission(self, replica: Replica, request: Request, command: AccountCommand) -> None:
        if (game := replica.game) is not None:
            admit(game, request.account, command)
            self._quota.spend(game, request, now_ms())
        elif not isinstance(command, Create):
            raise unknown_game(replica.game_id)

    async def _await_verdict(self, game_id: str, tail: Tail, request: Request) -> Answer:
        receipt = None
        # The input is on disk, so whatever goes wrong from here on, the answer is "pending".
        with suppress(*PASSING):
            async with asyncio.timeout(self._settings.answer_wait_s):
                async for stored in tail:
                    self._store.advance(game_id, stored)
                    first = stored.outcome.request
                    if receipt is None and first is not None and first.id == request.id:
                        if first.digest != request.digest:
                            raise key_reused()
                        receipt = receipt_of(game_id, stored.outcome, stored.sealed)
                    if verdict := verdict_in(stored.outcome, request):
                        return _answer(game_id, request.id, verdict, receipt)
        return Answer("pending", game_id, request.id, receipt=receipt)

    async def _answer_again(self, game_id: str, request_id: str, seen: Seen) -> Answer:
        first = last = await self._outcome_at(game_id, seen.receipt_place)
        if seen.verdict_place is not None and seen.verdict_place != seen.receipt_place:
            last = await self._outcome_at(game_id, seen.verdict_place)
        verdict = verdict_in(last.outcome, Request(request_id, seen.account, seen.digest))
        return _answer(
            game_id, request_id, verdict, receipt_of(game_id, first.outcome, first.sealed)
        )

    async def _outcome_at(self, game_id: str, place: int) -> StoredOutcome:
        stored = await self._store.log.outcome_at(game_id, place)
        assert stored is not None, "the log never loses a record"
        return stored


def _answer(
    game_id: str, request_id: str, verdict: Verdict | None, receipt: Receipt | None
) -> Answer:
    match verdict:
        case Accepted(seat, stored_reply, failed_mods, ruling):
            reply = decode(stored_reply, object)
            return Answer(
                "accepted", game_id, request_id, seat, reply, failed_mods, receipt, ruling
            )
        case Refused(code, detail, faults):
            refusal = LoggedRefusalError(code, detail, faults)
        case Failed():
            detail = "The rules failed on this request. Nothing changed, and the operator was told."
            refusal = LoggedRefusalError("rules_failed", detail)
        case _:
            return Answer("pending", game_id, request_id, receipt=receipt)
    refusal.receipt = receipt
    raise refusal
