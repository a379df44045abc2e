"""Patching the fence out of a resolver, to show that the checker notices."""

from typing import Any

from nats.aio.client import Client

_FENCE_HEADER = "Nats-Expected-Last-Subject-Sequence"


def take_the_fence_out() -> None:
    """For the rest of this process's life, its writes to the log lose their condition."""
    publish = Client.publish

    async def unfenced(
        client: Client,
        subject: str,
        payload: bytes = b"",
        reply: str = "",
        headers: dict[str, Any] | None = None,
    ) -> None:
        if headers and subject.startswith("games."):
            headers = {name: value for name, value in headers.items() if name != _FENCE_HEADER}
        await publish(client, subject, payload, reply, headers)

    Client.publish = unfenced  # type: ignore[method-assign,assignment]
