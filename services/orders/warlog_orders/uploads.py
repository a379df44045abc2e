"""Reading a mod's files from a request: a zip, a form, or JSON."""

import asyncio
import base64
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from litestar import Request
from litestar.datastructures import UploadFile
from litestar.exceptions import ClientException
from msgspec import DecodeError

from warlog_engine.archives import MAX_FILES, checked_files, unzip
from warlog_engine.sent_json import BYTE_ORDER_MARK
from warlog_events.record import decode
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import ModFiles

_ZIP_MARK = b"PK\x03\x04"
_LONGEST_NAME = 64


class Upload(NamedTuple):
    files: dict[str, bytes]
    name: str | None


async def upload_in(request: Request[Any, Any, Any]) -> Upload:
    if request.content_type[0] == "multipart/form-data":
        return await asyncio.to_thread(_from_parts, await _parts_of(request))
    return await asyncio.to_thread(_from_body, await request.body())


async def _parts_of(request: Request[Any, Any, Any]) -> list[tuple[str, bytes]]:
    detail = f"The form must hold one zip, or up to {MAX_FILES} files with their paths as names."
    try:
        parts = [part for _, part in (await request.form()).multi_items()]
    except (ValueError, LookupError, ClientException) as error:
        if isinstance(error, ClientException) and error.status_code == 413:
            raise
        raise RefusalError("invalid_mod", detail) from None
    if not parts or not all(isinstance(part, UploadFile) for part in parts):
        raise RefusalError("invalid_mod", detail)
    return [(part.filename, await part.read()) for part in parts]


def _from_parts(parts: list[tuple[str, bytes]]) -> Upload:
    name, content = parts[0]
    if len(parts) == 1 and (name.lower().endswith(".zip") or content.startswith(_ZIP_MARK)):
        return _named(unzip(content), PurePosixPath(name).stem)
    return _named(checked_files(parts))


def _from_body(body: bytes) -> Upload:
    """By its first byte, since curl calls whatever it sends a form."""
    text = body.removeprefix(BYTE_ORDER_MARK).lstrip()
    if not text.startswith(b"{"):
        return _named(unzip(body))
    try:
        files = decode(text, ModFiles).files
    except DecodeError as error:
        detail = f"JSON must have `files`, with each file's base64 under its path: {error}."
        raise RefusalError("invalid_mod", detail) from None
    return _named(checked_files((path, _decoded(path, text)) for path, text in files.items()))


def _decoded(path: str, text: str) -> bytes:
    try:
        # The `base64` command wraps its lines.
        return base64.b64decode(text.replace("\r", "").replace("\n", ""), validate=True)
    except ValueError:
        raise RefusalError("invalid_mod", f"The content of {path[:255]!r} is not base64.") from None


def _named(files: dict[str, bytes], zip_name: str = "") -> Upload:
    folders = {path.partition("/")[0] if "/" in path else "" for path in files} - {"__MACOSX"}
    name = (folders.pop() if len(folders) == 1 else "") or zip_name
    return Upload(files, name[:_LONGEST_NAME] or None)
