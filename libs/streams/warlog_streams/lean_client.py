"""A NATS client whose requests cost half as much: every write to the log is one."""

import asyncio
from itertools import count
from typing import Any

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

_NO_RESPONDERS = "503"


class LeanClient(Client):
    """Numbers its replies, where nats-py makes random tokens, and waits without `wait_for`."""

    def __init__(self) -> None:
        super().__init__()
        self._replies_to = ""
        self._numbers = count()
        self._awaited: dict[str, asyncio.Future[Msg | None]] = {}

    async def connect(self, *arguments: Any, **options: Any) -> None:
        await super().connect(*arguments, **options)
        self._replies_to = self.new_inbox()
        await self.subscribe(f"{self._replies_to}.*", cb=self._on_reply)

    async def request(
        self,
        subject: str,
        payload: bytes = b"",
        timeout: float = 0.5,  # noqa: ASYNC109
        old_style: bool = False,
        headers: dict[str, Any] | None = None,
    ) -> Msg:
        loop = asyncio.get_running_loop()
        reply_to = f"{self._replies_to}.{next(self._numbers)}"
        awaited = self._awaited[reply_to] = loop.create_future()
        timer = loop.call_later(timeout, self._settle, reply_to, None)
        try:
            await self.publish(subject, payload, reply_to, headers)
            reply: Msg | None = await awaited
        finally:
            timer.cancel()
            del self._awaited[reply_to]
        if reply is None:
            raise nats.errors.TimeoutError
        if reply.headers and reply.headers.get("Status") == _NO_RESPONDERS:
            raise nats.errors.NoRespondersError
        return reply

    @staticmethod
    def _parse_header_lines(raw: bytes) -> dict[str, str]:
        """nats-py looks at each letter of each name, and an outcome comes with seven headers."""
        lines = (line.partition(":") for line in raw.decode(errors="replace").split("\r\n"))
        return {name.strip(): value.strip() for name, colon, value in lines if colon}

    async def _on_reply(self, reply: Msg) -> None:
        self._settle(reply.subject, reply)

    def _settle(self, reply_to: str, reply: Msg | None) -> None:
        if (awaited := self._awaited.get(reply_to)) is not None and not awaited.done():
            awaited.set_result(reply)
