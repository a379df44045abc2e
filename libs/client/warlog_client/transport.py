"""What the client lends to its parts: requests that are retried, and feeds that are resumed."""

from collections.abc import AsyncGenerator, Callable
from typing import Any, Protocol


class Send(Protocol):
    async def __call__(
        self, method: str, path: str, body: object = None, key: str | None = None
    ) -> bytes: ...


Follow = Callable[[str, str | None, Any], AsyncGenerator[Any]]
"""Takes a feed's path, a cursor, and the union of the types that are wanted from it."""
