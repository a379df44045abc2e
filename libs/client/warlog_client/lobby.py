"""The client's methods for the lobby: finding games and players, and what an account keeps."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode

from warlog_client.connection import Connection
from warlog_client.paths import game_path, given, joined, query_string, type_path
from warlog_engine.told import Answer
from warlog_engine.told_lobby import (
    AcceptedLink,
    CatalogueEntry,
    CatalogueKind,
    CataloguePage,
    DraftPolicy,
    GamePage,
    InvitationLink,
    IssuedLink,
    Leaderboard,
    LinkPreview,
    OwnList,
    Profile,
    PublicList,
    Rating,
    SavedDraft,
    SavedPreset,
)
from warlog_events.record import decode

T = TypeVar("T")


class LobbyCalls(Connection):
    async def games(
        self,
        which: PublicList = "open",
        *,
        game_type: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> GamePage:
        asked = query_string(list=which, game_type=game_type, cursor=cursor, limit=limit)
        return await self._get(f"/games{asked}", GamePage)

    async def my_games(
        self,
        which: OwnList = "all",
        *,
        game_type: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> GamePage:
        asked = query_string(list=which, game_type=game_type, cursor=cursor, limit=limit)
        return await self._get(f"/me/games{asked}", GamePage)

    async def invite(
        self,
        game: str,
        account: str,
        *,
        seat: int | None = None,
        team: str | None = None,
        key: str | None = None,
    ) -> Answer:
        body = given(account=account, seat=seat, team=team)
        return await self._command("POST", game_path(game, "invitations"), body, key)

    async def withdraw_invitation(
        self, game: str, account: str, *, key: str | None = None
    ) -> Answer:
        return await self._command("DELETE", game_path(game, "invitations", account), key=key)

    async def decline(self, game: str, *, key: str | None = None) -> Answer:
        return await self._command("POST", game_path(game, "decline"), key=key)

    async def leave(self, game: str, *, key: str | None = None) -> Answer:
        return await self._command("POST", game_path(game, "leave"), key=key)

    async def kick(self, game: str, account: str, *, key: str | None = None) -> Answer:
        return await self._command("POST", game_path(game, "kick"), {"account": account}, key)

    async def change_seat(
        self, game: str, seat: int | None = None, *, team: str | None = None, key: str | None = None
    ) -> Answer:
        body = given(seat=seat, team=team)
        return await self._command("POST", game_path(game, "seat-changes"), body, key)

    async def add_bot(
        self, game: str, seat: int | None = None, *, team: str | None = None, key: str | None = None
    ) -> Answer:
        return await self._command(
            "POST", game_path(game, "bots"), given(seat=seat, team=team), key
        )

    async def remove_bot(self, game: str, seat: int, *, key: str | None = None) -> Answer:
        return await self._command("DELETE", game_path(game, "bots", seat), key=key)

    async def cancel(self, game: str, *, key: str | None = None) -> Answer:
        return await self._command("POST", game_path(game, "cancel"), key=key)

    async def issue_link(
        self, game: str, *, uses: int = 1, life_seconds: int | None = None, key: str | None = None
    ) -> IssuedLink:
        body = given(uses=uses, life_seconds=life_seconds)
        return await self._post_once(game_path(game, "invitation-links"), body, IssuedLink, key)

    async def links(self, game: str) -> list[InvitationLink]:
        return await self._get(game_path(game, "invitation-links"), list[InvitationLink])

    async def revoke_link(self, game: str, link: str, *, key: str | None = None) -> Answer:
        """`link` is the link's id, not its code."""
        return await self._command("DELETE", game_path(game, "invitation-links", link), key=key)

    async def preview_link(self, code: str) -> LinkPreview:
        found = await self._send("POST", "/invitation-links/preview", {"code": code})
        return decode(found, LinkPreview)

    async def accept_link(
        self, code: str, seat: int | None = None, *, team: str | None = None
    ) -> AcceptedLink:
        """A client without a token becomes the new account. Keep its `token`: there is no other."""
        body = given(code=code, seat=seat, team=team, entropy=secrets.token_hex(16))
        accepted = await self._post_once("/invitation-links/accept", body, AcceptedLink)
        self.token = accepted.token or self.token
        return accepted

    async def save_draft(
        self,
        game: str,
        turn: int,
        orders: Sequence[Any] | str,
        *,
        at_deadline: DraftPolicy = "play",
    ) -> SavedDraft:
        """A list of orders, or a note's text."""
        body = {"text" if isinstance(orders, str) else "orders": orders, "at_deadline": at_deadline}
        return await self._put(game_path(game, "turns", turn, "draft"), body, SavedDraft)

    async def draft(self, game: str, turn: int) -> SavedDraft:
        return await self._get(game_path(game, "turns", turn, "draft"), SavedDraft)

    async def delete_draft(self, game: str, turn: int) -> None:
        await self._send("DELETE", game_path(game, "turns", turn, "draft"))

    async def set_profile(self, name: str, about: str = "", colour: str | None = None) -> Profile:
        return await self._put("/me/profile", given(name=name, about=about, colour=colour), Profile)

    async def profile(self, account: str) -> Profile:
        return await self._get(joined("profiles", account), Profile)

    async def profiles(self, accounts: Iterable[str]) -> list[Profile]:
        named = urlencode([("account", each) for each in accounts])
        return await self._get(f"/profiles?{named}", list[Profile]) if named else []

    async def erase_profile(self, account: str) -> None:
        """With the account's presets, drafts and catalogue entries."""
        await self._send("DELETE", joined("profiles", account))

    async def ratings(self, account: str) -> list[Rating]:
        return await self._get(joined("profiles", account, "ratings"), list[Rating])

    async def leaderboard(
        self, game_type: str, *, cursor: str | None = None, limit: int | None = None
    ) -> Leaderboard:
        path = type_path(game_type, "leaderboard") + query_string(cursor=cursor, limit=limit)
        return await self._get(path, Leaderboard)

    async def presets(self) -> list[SavedPreset]:
        """To play one: `create_game(**preset.game)`."""
        return await self._get("/me/presets", list[SavedPreset])

    async def save_preset(self, name: str, game_type: str, **terms: Any) -> SavedPreset:
        body = {"game_type": game_type, **terms}
        return await self._put(joined("me", "presets", name), body, SavedPreset)

    async def delete_preset(self, name: str) -> None:
        await self._send("DELETE", joined("me", "presets", name))

    async def catalogue(
        self,
        game_type: str,
        kind: CatalogueKind,
        *,
        publisher: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> CataloguePage:
        asked = query_string(publisher=publisher, cursor=cursor, limit=limit)
        return await self._get(type_path(game_type, "catalogue", kind) + asked, CataloguePage)

    async def publish(
        self, game_type: str, kind: CatalogueKind, content: str, title: str, description: str = ""
    ) -> CatalogueEntry:
        """`content` is the hash of an uploaded map or mod."""
        path = type_path(game_type, "catalogue", kind, content)
        return await self._put(path, {"title": title, "description": description}, CatalogueEntry)

    async def unpublish(self, game_type: str, kind: CatalogueKind, content: str) -> None:
        await self._send("DELETE", type_path(game_type, "catalogue", kind, content))

    async def preview_map(self, game_type: str, name: str) -> Any:
        return await self._get(type_path(game_type, "maps", name), object)

    async def _put(self, path: str, body: object, kind: type[T]) -> T:
        return decode(await self._send("PUT", path, body), kind)
