"""One account's connection to a server."""

import secrets
from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import Any, Literal, Self

from warlog_client.access import AccessCalls
from warlog_client.chat import Chat
from warlog_client.files import FileCalls
from warlog_client.judging import JudgeCalls
from warlog_client.live import LiveSocket
from warlog_client.lobby import LobbyCalls
from warlog_client.mod_sessions import ModSessionCalls
from warlog_client.paths import game_path, given, joined, query_string
from warlog_client.webhooks import Webhooks
from warlog_engine.told import (
    Answer,
    GameSummary,
    GameView,
    GuestToken,
    OrderCheck,
    Standings,
    TurnReport,
    Update,
)
from warlog_engine.told_audit import Replay
from warlog_engine.told_feeds import FeedTicket, Subscribed
from warlog_engine.told_notifications import Notified
from warlog_events.record import decode


class Client(AccessCalls, FileCalls, JudgeCalls, LobbyCalls, ModSessionCalls):
    """Retries through restarts and outages for `patience_s`, each command under one key.

    Commands wait for their verdict and raise `ProblemError` if refused. An answer is `pending`
    only if patience ran out first: the command is then stored, and `answer` asks again.
    """

    @classmethod
    async def guest(cls, url: str, *, feed_url: str | None = None, patience_s: float = 60) -> Self:
        """A new account on a server in local mode."""
        client = cls(url, feed_url=feed_url, patience_s=patience_s)
        try:
            client.token = decode(await client._send("POST", "/tokens"), GuestToken).token
        except BaseException:
            await client.close()
            raise
        return client

    async def create_game(self, game_type: str, *, key: str | None = None, **terms: Any) -> Answer:
        """`terms` are the fields of `POST /v1/games`: seats, map, settings, mods and so on."""
        return await self._command("POST", "/games", {"game_type": game_type, **terms}, key)

    async def join(
        self,
        game: str,
        seat: int | None = None,
        *,
        team: str | None = None,
        entropy: str | None = None,
    ) -> Answer:
        entropy = secrets.token_hex(16) if entropy is None else entropy
        body = given(seat=seat, team=team, entropy=entropy)
        return await self._command("POST", game_path(game, "join"), body)

    async def start(self, game: str) -> Answer:
        return await self._command("POST", game_path(game, "start"))

    async def commit(
        self,
        game: str,
        turn: int,
        orders: Sequence[Any],
        *,
        seat: int | None = None,
        reason: str | None = None,
        key: str | None = None,
    ) -> Answer:
        """With `seat` and `reason` a judge stands in for a seat, here and in the next three."""
        return await self._seat_command(
            "commit", game, turn, key, orders=orders, seat=seat, reason=reason
        )

    async def commit_note(
        self,
        game: str,
        turn: int,
        text: str,
        *,
        seat: int | None = None,
        reason: str | None = None,
        key: str | None = None,
    ) -> Answer:
        return await self._seat_command(
            "commit_note", game, turn, key, text=text, seat=seat, reason=reason
        )

    async def withdraw(
        self,
        game: str,
        turn: int,
        *,
        seat: int | None = None,
        reason: str | None = None,
        key: str | None = None,
    ) -> Answer:
        return await self._seat_command("withdraw", game, turn, key, seat=seat, reason=reason)

    async def act(
        self,
        game: str,
        turn: int,
        action: Any,
        *,
        seat: int | None = None,
        reason: str | None = None,
        key: str | None = None,
    ) -> Answer:
        return await self._seat_command(
            "act", game, turn, key, action=action, seat=seat, reason=reason
        )

    async def check_orders(
        self,
        game: str,
        orders: Sequence[Any] | str,
        *,
        turn: int | None = None,
        seat: int | None = None,
        reason: str | None = None,
    ) -> OrderCheck:
        """A dry run of a list of orders, or of a note's text."""
        body = {"text" if isinstance(orders, str) else "orders": orders}
        body |= given(turn=turn, seat=seat, reason=reason)
        return decode(await self._send("POST", game_path(game, "order-checks"), body), OrderCheck)

    async def document(
        self,
        game: str,
        name: str,
        file_format: str | None = None,
        *,
        turn: int | None = None,
        round_number: int | None = None,
    ) -> bytes:
        query = query_string(format=file_format, turn=turn, round=round_number)
        return await self._send("GET", game_path(game, "documents", name) + query)

    async def game(self, game: str) -> GameSummary:
        return await self._get(game_path(game), GameSummary)

    async def map(self, game: str) -> Any:
        return await self._get(game_path(game, "map"), object)

    async def view(self, game: str, *, seat: int | None = None) -> GameView:
        return await self._get(game_path(game, "view") + query_string(seat=seat), GameView)

    async def options(self, game: str, *, seat: int | None = None) -> Any:
        return await self._get(game_path(game, "options") + query_string(seat=seat), object)

    async def odds(self, game: str, question: Mapping[str, Any]) -> Any:
        return decode(await self._send("POST", game_path(game, "odds"), question), object)

    async def turn(self, game: str, turn: int) -> TurnReport:
        return await self._get(game_path(game, "turns", turn), TurnReport)

    async def standings(self, game: str) -> Standings:
        return await self._get(game_path(game, "standings"), Standings)

    async def export(self, game: str) -> bytes:
        return await self._send("GET", game_path(game, "export"))

    async def fork(
        self, game: str, turn: int | None = None, *, key: str | None = None, **terms: Any
    ) -> Answer:
        """A new game that plays `turn` again. `terms` are mods, settings, bots and so on."""
        return await self._command("POST", game_path(game, "forks"), given(turn=turn, **terms), key)

    async def replay(
        self,
        log: bytes,
        viewer: int | Literal["spectator"] | None = None,
        *,
        from_turn: int = 0,
        limit: int | None = None,
    ) -> Replay:
        """Have an export verified, and its turns shown under a seat's fog or under none."""
        query = query_string(from_turn=from_turn, limit=limit, **{"as": viewer})
        return decode(await self._send("POST", f"/replays{query}", log), Replay)

    async def public_keys(self) -> list[str]:
        return [each["key"] for each in await self._get("/keys", list[dict[str, str]])]

    def updates(
        self, game: str, cursor: str | None = None, *, carry_commands: bool = False
    ) -> AsyncGenerator[Update]:
        """Each update once, after `cursor` or from the open turn's start, until the game ends.

        With `carry_commands`, this game's `commit`, `commit_note`, `withdraw` and `act` travel over
        the same socket while it is open, which is quicker.
        """
        return self._follow(game_path(game), cursor, Update, game if carry_commands else None)

    def notifications(self, cursor: str | None = None) -> AsyncGenerator[Subscribed | Notified]:
        """News from all of the account's games. Without a cursor, `Subscribed` comes first."""
        return self._follow("/me", cursor, Subscribed | Notified)

    def chat(self, game: str) -> Chat:
        return Chat(game_path(game), self._send, self._follow)

    async def erase_chat(self, account: str | None = None) -> None:
        """All that this account has written in any game; for an operator, all that another has."""
        await self._send("DELETE", joined("accounts", account or self.account, "chat"))

    @property
    def webhooks(self) -> Webhooks:
        return Webhooks(self._send)

    async def feed_ticket(self) -> FeedTicket:
        """For a browser to open an event stream with."""
        return decode(await self._send("POST", "/feed-tickets"), FeedTicket)

    def live(self, game: str) -> LiveSocket:
        """Frames and controls of a game that is played tick by tick."""
        url = f"{self._feed_url}/v1/feeds{game_path(game, 'live')}"
        return LiveSocket(url, self.token, self._patience_s)
