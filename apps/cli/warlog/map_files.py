"""Reading a map, a world, a sheet or a guide with the game type that it is meant for."""

from typing import Any, NamedTuple

from msgspec import DecodeError
from msgspec.structs import replace

from warlog.terminal import CommandError
from warlog_engine import GameType, MapReading, RefusalError
from warlog_engine.catalog import AnyGameType, Catalog, read_map
from warlog_events.record import decode

_UNKNOWN_FORMAT = "unknown_format"


class MapFiles(NamedTuple):
    data: bytes
    companion: bytes | None
    options: dict[str, Any]


def typed_options(text: str | None) -> dict[str, Any]:
    try:
        return decode((text or "{}").encode(errors="replace"), dict[str, Any])
    except DecodeError as error:
        raise CommandError(f"--options takes a JSON object: {error}", status=2) from None


def read_by_any(
    data: bytes, companion: bytes | None, options: dict[str, Any]
) -> tuple[AnyGameType, MapReading[Any]]:
    """The verdict of a game type that recognises the file, else of one that can only try it."""
    installed = list(Catalog().newest_game_types().values())
    untold = [each for each in installed if type(each).recognises is GameType.recognises]
    candidates = [each for each in installed if each.recognises(data)] or untold or installed
    refusals = []
    for game_type in candidates:
        try:
            return game_type, read_map(game_type, data, companion, options)
        except RefusalError as error:
            refusals.append(error)
    refusal = min(refusals, key=_is_of_unknown_format)
    others = ", ".join(each.name for each in installed if each not in candidates)
    if others and _is_of_unknown_format(refusal):
        first, *more = refusal.faults
        hint = f"If it is a file of another game type ({others}), --game shows what is wrong."
        faults = [replace(first, message=f"{first.message.rstrip('.')}. {hint}"), *more]
        raise RefusalError(refusal.code, refusal.detail, faults)
    raise refusal


def _is_of_unknown_format(refusal: RefusalError) -> bool:
    return any(fault.rule == _UNKNOWN_FORMAT for fault in refusal.faults)
