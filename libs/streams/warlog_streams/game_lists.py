"""The lists of games and the results of rated ones: projections, which may be deleted at will.

A game has one listing, and an entry on each list that it stands on. Entries change only when a
game comes or goes, not with its turns, and a reader checks each against the listing.
"""

import asyncio
from collections.abc import AsyncIterator, Callable

from nats.js.errors import NotFoundError

from warlog_engine.listings import Listing
from warlog_engine.results import GameResult
from warlog_engine.told_lobby import GamePage, OwnList, PublicList
from warlog_events.record import Record
from warlog_streams.buckets import Bucket, token_of
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.initialising import ensure_bucket
from warlog_streams.layout import GAME_LISTS, PROJECTIONS

MOST_LOOKED_AT = 500
"""For one page. A filter that few games pass gives a short page, and a cursor to go on from."""

_LAYOUT = "v1"


class _Stored(Record):
    place: int
    listing: Listing


class GameLists:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # Apart from the entries, whose places are cursors and so must not count hidden inputs.
        self._listings = Bucket(connection, PROJECTIONS, _Stored)
        self._entries = Bucket(connection, GAME_LISTS, str)
        self._results = Bucket(connection, GAME_LISTS, GameResult)

    async def ensure(self) -> None:
        await ensure_bucket(self._connection.js, GAME_LISTS, self._connection.settings)

    async def save(self, listing: Listing, place: int, afresh: bool) -> bool:
        """False if another process wrote meanwhile: save the game as it is by then, `afresh`."""
        game_id = listing.card.id
        stored, revision = await self._listings.get_with_place(_listing_key(game_id))
        had, has = _entry_keys(stored.listing) if stored else set(), _entry_keys(listing)
        if stored is not None and stored.place >= place and not afresh:
            return True
        for key in sorted(has if afresh else has - had):
            await self._entries.put(key, game_id)
        for key in had - has:
            await self._entries.remove(key)
        try:
            await self._listings.replace(_listing_key(game_id), _Stored(place, listing), revision)
        except FenceError:
            return False
        return True

    async def save_result(self, game_type: str, result: GameResult) -> None:
        await self._results.put(_result_keys(game_type, result.game), result)

    def results(self, game_type: str, after: int) -> AsyncIterator[tuple[int, GameResult]]:
        return self._results.oldest_first(_result_keys(game_type, "*"), after)

    async def public(
        self, which: PublicList, game_type: str | None, before: int | None, limit: int
    ) -> GamePage:
        keys = f"{_LAYOUT}.public.{which}.{token_of(game_type) if game_type else '*'}.*"
        entries = self._entries.newest_first(keys, before)
        return await self._page(entries, lambda listing: listing.public == which, limit)

    async def own(
        self, account: str, which: OwnList, game_type: str | None, before: int | None, limit: int
    ) -> GamePage:
        shelf = {"all": "*", "my_turn": "active"}.get(which, which)

        def belongs(listing: Listing) -> bool:
            return (
                account in listing.shelves
                and shelf in ("*", listing.shelves[account])
                and (which != "my_turn" or account in listing.waits_for)
                and game_type in (None, listing.card.game_type)
            )

        entries = self._entries.newest_of_few(f"{_LAYOUT}.own.{account}.{shelf}.*", before)
        return await self._page(entries, belongs, limit)

    async def _page(
        self,
        entries: AsyncIterator[tuple[int, str]],
        belongs: Callable[[Listing], bool],
        limit: int,
    ) -> GamePage:
        found: dict[str, Listing] = {}
        following, looked_at, place = await anext(entries, None), 0, 0
        while following and len(found) < limit and looked_at < MOST_LOOKED_AT:
            batch: list[str] = []
            while following and len(found) + len(batch) < limit:
                place, game_id = following
                batch.append(game_id)
                following = await anext(entries, None)
            looked_at += len(batch)
            for listing in await asyncio.gather(*map(self._listing, batch)):
                if listing is not None and belongs(listing):
                    found[listing.card.id] = listing
        return GamePage([each.card for each in found.values()], str(place) if following else None)

    async def _listing(self, game_id: str) -> Listing | None:
        try:
            stored = await self._listings.get(_listing_key(game_id))
        except NotFoundError:
            return None
        return stored.listing if stored else None


def _listing_key(game_id: str) -> str:
    return f"listing.{_LAYOUT}.{game_id}"


def _result_keys(game_type: str, game_id: str) -> str:
    return f"{_LAYOUT}.result.{token_of(game_type)}.{game_id}"


def _entry_keys(listing: Listing) -> set[str]:
    card = listing.card
    lists = {f"own.{account}.{shelf}" for account, shelf in listing.shelves.items()}
    if listing.public is not None:
        lists.add(f"public.{listing.public}.{token_of(card.game_type)}")
    return {f"{_LAYOUT}.{each}.{card.id}" for each in lists}
