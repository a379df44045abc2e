"""Play one seat with orders of your own against the built-in bot.

Start a server with `warlog up`, then run: python examples/play_a_bot.py
"""

import asyncio
import sys

from warlog_client import Client, TurnResolved, play


def dig_in(options: dict) -> list[dict]:
    """A poor plan, but a legal one: every new army goes to the first territory."""
    territory = options["sources"][0]["territory"]
    return [{"type": "deploy", "territory": territory, "armies": options["armies"]}]


async def main(url: str) -> None:
    async with await Client.guest(url) as me, await Client.guest(url) as rival:
        game = (await me.create_game("conquest", seats=2)).game
        await me.join(game)
        await rival.join(game)
        await me.start(game)
        rival_plays = asyncio.create_task(play(rival, game))

        async for update in me.updates(game):
            if isinstance(update, TurnResolved) and update.view.status == "playing":
                print(f"turn {update.turn}: I saw {len(update.events)} events")
                await me.commit(game, update.view.turn, dig_in(await me.options(game)))

        await rival_plays
        for row in (await me.standings(game)).standings:
            print(f"seat {row.seat} {row.result}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"))
