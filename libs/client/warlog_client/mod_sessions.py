"""The client's methods for uploaded mods' forms and menus."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_client.connection import Connection
from warlog_client.paths import joined
from warlog_engine.screens import Gesture, Screen
from warlog_engine.told import (
    ModSession,
)


class ModSessionCalls(Connection):
    async def open_mod_form(
        self, game_type: str, package: str, settings: Mapping[str, Any] | None = None
    ) -> ModSession:
        """A session for an uploaded mod's settings, before there is a game."""
        form = {"game_type": game_type, "package": package, "settings": dict(settings or {})}
        return await self._post_once("/mod-sessions", {"type": "form", **form}, ModSession)

    async def open_mod_session(self, game: str, mod: str) -> ModSession:
        body = {"type": "game", "game": game, "mod": mod}
        return await self._post_once("/mod-sessions", body, ModSession)

    async def mod_session(self, session: str) -> ModSession:
        return await self._get(joined("mod-sessions", session), ModSession)

    async def gesture(
        self,
        session: str,
        gesture: Gesture | Mapping[str, Any],
        draft: Sequence[Any] | None = None,
        *,
        key: str | None = None,
    ) -> Screen:
        """While the screen has messages `waiting`, send a `refresh` now and then."""
        path = joined("mod-sessions", session, "events")
        return await self._post_once(path, {"gesture": gesture, "draft": draft}, Screen, key)
