"""The client's methods for judges, and for hosts who steer a running game."""

from collections.abc import Mapping
from typing import Any

from warlog_client.connection import Connection
from warlog_client.paths import game_path, query_string
from warlog_engine.told import (
    Answer,
    Docket,
)


class JudgeCalls(Connection):
    async def rule(
        self,
        game: str,
        turn: int,
        decision: Any,
        reason: str,
        *,
        question: str | None = None,
        overturns: str | None = None,
        key: str | None = None,
    ) -> Answer:
        """The answer's `ruling` is the id of the new ruling."""
        body = {
            "decision": decision,
            "reason": reason,
            "question": question,
            "overturns": overturns,
        }
        return await self._post(game, turn, "rulings", key, **body)

    async def vote(
        self,
        game: str,
        turn: int,
        question: str,
        decision: Any,
        reason: str,
        *,
        key: str | None = None,
    ) -> Answer:
        body = {"question": question, "decision": decision, "reason": reason}
        return await self._post(game, turn, "votes", key, **body)

    async def change_settings(
        self,
        game: str,
        turn: int,
        changes: Mapping[str, Any],
        reason: str,
        *,
        from_turn: int | None = None,
        key: str | None = None,
    ) -> Answer:
        body = {"changes": dict(changes), "reason": reason, "from_turn": from_turn}
        return await self._post(game, turn, "setting-changes", key, **body)

    async def pause(self, game: str, turn: int, reason: str, *, key: str | None = None) -> Answer:
        return await self._post(game, turn, "pause", key, reason=reason)

    async def resume(
        self,
        game: str,
        turn: int,
        *,
        skip_failed: bool = False,
        reason: str | None = None,
        key: str | None = None,
    ) -> Answer:
        return await self._post(game, turn, "resume", key, skip_failed=skip_failed, reason=reason)

    async def appoint(
        self, game: str, account: str, office: str | None, reason: str = ""
    ) -> Answer:
        """With no office, the account is dismissed."""
        body = {"account": account, "office": office, "reason": reason}
        return await self._command("POST", game_path(game, "appointments"), body)

    async def offer_seat(self, game: str, seat: int, to: str | None, reason: str = "") -> Answer:
        """The account takes the seat with `join`. With no account, the offer ends."""
        body = {"seat": seat, "to": to, "reason": reason}
        return await self._command("POST", game_path(game, "seat-offers"), body)

    async def docket(self, game: str, from_turn: int = 0) -> Docket:
        return await self._get(
            game_path(game, "docket") + query_string(from_turn=from_turn), Docket
        )
