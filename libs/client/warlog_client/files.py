"""The client's methods that send files: maps, mods, and imports into a running game."""

from collections.abc import Mapping
from typing import Any

from warlog_client.connection import Connection
from warlog_client.paths import game_path, given, type_path
from warlog_engine.told import (
    ImportPreview,
    MapSummary,
    ModList,
    ModSummary,
)
from warlog_events.record import decode, encode


class FileCalls(Connection):
    async def upload_map(
        self,
        game_type: str,
        data: bytes,
        companion: bytes | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> MapSummary:
        """`companion` is a second file that the game type joins to the first, such as a drawing."""
        files = {"map": data, **_form_parts(companion, options)}
        path = type_path(game_type, "maps")
        return decode(await self._send("POST", path, files=files), MapSummary)

    async def upload_mod(self, game_type: str, mod: bytes | Mapping[str, bytes]) -> ModSummary:
        """`mod` is a zip, or a folder's files by their paths."""
        body = mod if isinstance(mod, bytes) else {"files": dict(mod)}
        return decode(await self._send("POST", type_path(game_type, "mods"), body), ModSummary)

    async def mods(self, game_type: str) -> ModList:
        return await self._get(type_path(game_type, "mods"), ModList)

    async def mod(self, game_type: str, package: str) -> ModSummary:
        return await self._get(type_path(game_type, "mods", package), ModSummary)

    async def mod_image(self, game_type: str, package: str, path: str) -> bytes:
        parts = ("mods", package, "images", *path.split("/"))
        return await self._send("GET", type_path(game_type, *parts))

    async def preview_import(
        self,
        game: str,
        data: bytes,
        companion: bytes | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> ImportPreview:
        """To make the changes, `rule` in the preview's turn with its decision."""
        files = {"file": data, **_form_parts(companion, options)}
        path = game_path(game, "import-previews")
        return decode(await self._send("POST", path, files=files), ImportPreview)


def _form_parts(companion: bytes | None, options: Mapping[str, Any] | None) -> dict[str, bytes]:
    return given(companion=companion, options=encode(dict(options)) if options else None)
