"""What the recorder and the tests share: the secrets, the accounts, and bots that stop."""

import asyncio
import json
from pathlib import Path

from tests.services.site import eventually
from warlog_client import judge, play
from warlog_streams.running import cancel_all

RECORDINGS = Path(__file__).parent / "recordings"
SECRETS = {
    f"WARLOG_{kind}_SECRET": f"the-{kind.lower()}-secret-of-the-golden-games"
    for kind in ("TOKEN", "SIGNING", "SEALING")
}
ACCOUNTS = ("host", "seat-1", "seat-2")
"""As an `OfflineGame` names them."""


def secrets_file(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / "secrets.json").write_text(json.dumps(SECRETS))
    return path


async def play_until(site, game, turn=None):
    """Bots play and judge until that turn is open, or the game is over. Returns the last view."""
    host, *players = map(site.client, ACCOUNTS)
    for player in players:
        player.commit = _only_before(turn, player.commit)
    bots = [play(player, game, seed="golden") for player in players]
    if (await host.game(game)).offices:
        bots.append(judge(host, game, seed="golden"))
    tasks = [asyncio.ensure_future(bot) for bot in bots]

    async def has_arrived():
        for task in tasks:
            if task.done():
                task.result()
        view = await host.view(game)
        return view if view.status == "finished" or view.turn >= (turn or 1e9) else None

    try:
        return await eventually(has_arrived, limit_s=180)
    finally:
        await cancel_all(*tasks)


async def play_to_the_end(site, game):
    """Conquest has no last turn, so a seat gives up after two more."""
    loser = site.client(ACCOUNTS[-1])
    is_endless = (summary := await loser.game(game)).game_type == "conquest"
    view = await play_until(site, game, summary.turn + 2 if is_endless else None)
    if view.status != "finished":
        await loser.act(game, view.turn, {"type": "surrender"})
        await play_until(site, game)


def _only_before(last, commit):
    async def gated(game, turn, orders):
        if last is not None and turn >= last:
            await asyncio.Event().wait()
        return await commit(game, turn, orders)

    return gated
