"""A user's file in a request: the whole body, or a form with a second file and options."""

from dataclasses import dataclass, field
from typing import Any

from litestar import Request
from litestar.datastructures import UploadFile
from msgspec import DecodeError

from warlog_engine.catalog import AnyGameType, check_map_options
from warlog_engine.sent_json import check_depth
from warlog_events.record import decode
from warlog_events.refusal import RefusalError
from warlog_events.text import read_text

_OTHER_NAMES = {"drawing": "companion"}


@dataclass(frozen=True)
class FileForm:
    data: bytes
    companion: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)


async def file_form(request: Request[Any, Any, Any], game_type: AnyGameType, main: str) -> FileForm:
    if request.content_type[0] != "multipart/form-data":
        return FileForm(await request.body())
    detail = (
        f"The form must hold the file `{main}`, perhaps the file `companion` (or `drawing`) "
        "and `options`, and nothing else."
    )
    try:
        given = list((await request.form()).multi_items())
    except (ValueError, LookupError):
        raise RefusalError("invalid_request", detail) from None
    parts = {
        _OTHER_NAMES.get(name, name): await _content(part)
        for name, part in given
        if isinstance(part, UploadFile) or name == "options"
    }
    if len(parts) < len(given) or parts.keys() - {"companion", "options"} != {main}:
        raise RefusalError("invalid_request", detail)
    options = _options(parts.get("options") or b"{}")
    check_map_options(game_type, options)
    return FileForm(parts[main], parts.get("companion"), options)


async def _content(part: UploadFile | str | None) -> bytes:
    return await part.read() if isinstance(part, UploadFile) else (part or "").encode()


def _options(data: bytes) -> dict[str, Any]:
    try:
        options = decode(read_text(data).encode(), dict[str, Any])
    except DecodeError as error:
        raise RefusalError(
            "invalid_request", f"`options` must be a JSON object: {error}."
        ) from None
    check_depth(options)
    return options
