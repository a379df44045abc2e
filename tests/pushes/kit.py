import asyncio
import json
from contextlib import asynccontextmanager

from tests.services.site import deploy_all


async def take(feed, count):
    async with asyncio.timeout(60):
        return [await anext(feed) for _ in range(count)]


async def play_turn(game, players, turn):
    for player in players:
        await player.commit(game, turn, await deploy_all(player, game))


def feed_of(site, feed):
    site.closing.push_async_callback(feed.aclose)
    return feed


@asynccontextmanager
async def event_stream(http, path, **options):
    """The events as (name, id, data)."""

    async def events(response):
        fields = {}
        async for line in response.aiter_lines():
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif "data" in fields:
                yield fields.get("event", "message"), fields.get("id"), json.loads(fields["data"])
                fields = {}

    async with http.stream("GET", f"/feeds{path}", **options) as response:
        assert (response.status_code, response.headers["content-type"]) == (
            200,
            "text/event-stream",
        )
        yield events(response)
