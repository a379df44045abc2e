"""A copy of the log for the checker: the raw stream, and each game's export."""

import asyncio
from collections.abc import Collection
from pathlib import Path

import httpx
from msgspec import Raw, Struct

from warlog_client import Client, ProblemError
from warlog_events.record import decode, encode
from warlog_streams.connection import Connection, Message, connect
from warlog_streams.errors import PASSING
from warlog_streams.game_log import GameLog
from warlog_streams.ids import game_in
from warlog_streams.layout import GAMES
from warlog_streams.settings import ServiceSettings

STREAM_FILE = "stream.jsonl"
EXPORTS_FOLDER = "exports"

_INPUT_HEADER = "Warlog-Input"
_SILENCE_S = 10
_TRIES = 5


class Stored(Struct, frozen=True, omit_defaults=True):
    """One message of the stream, uncompressed."""

    place: int
    at_ms: int
    """By the clock of the server that stored it."""
    game: str
    data: Raw
    answers: int | None = None
    """For an outcome, the place of its input."""


async def copy_stream(nats_url: str, folder: Path) -> None:
    async with connect(ServiceSettings(nats_url=nats_url), "chaos") as connection:
        for tries_left in reversed(range(_TRIES)):
            try:
                await _copy_stream(connection, folder / STREAM_FILE)
                break
            except PASSING:
                if not tries_left:
                    raise


async def _copy_stream(connection: Connection, path: Path) -> None:
    log, place = GameLog(connection), 0
    last = (await connection.js.stream_info(GAMES)).state.last_seq
    reader = await connection.js.subscribe("games.>", stream=GAMES, ordered_consumer=True)
    with path.open("wb") as file:
        while place < last:
            sent = await reader.next_msg(_SILENCE_S)
            place, headers = sent.metadata.sequence.stream, sent.headers or {}
            data = (await log.input_from(Message(place, sent.data, headers))).data
            at_ms = int(sent.metadata.timestamp.timestamp() * 1000)
            answers = int(headers[_INPUT_HEADER]) if sent.subject.endswith(".out") else None
            file.write(encode(Stored(place, at_ms, game_in(sent.subject), Raw(data), answers)))
            file.write(b"\n")
    await reader.unsubscribe()


async def copy_exports(auditor: Client, games: Collection[str], folder: Path) -> None:
    """For a game that the gateway will not export, its answer is kept in place of the log."""
    (exports := folder / EXPORTS_FOLDER).mkdir()
    left = iter(games)

    async def copy() -> None:
        for game in left:
            try:
                (exports / f"{game}.jsonl").write_bytes(await auditor.export(game))
            except (ProblemError, httpx.HTTPError) as error:
                (exports / f"{game}.error").write_text(repr(error), "utf-8")

    await asyncio.gather(*(copy() for _ in range(4)))


def read_stream(folder: Path) -> list[Stored]:
    return [decode(line, Stored) for line in (folder / STREAM_FILE).read_bytes().splitlines()]
