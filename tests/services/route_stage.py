"""A caller for each role, and real things for a route's path and body to name."""

import socket
from contextlib import contextmanager

from tests.services.lua_mods import PNG, TOLL
from tests.services.site import PATIENT, bid, running_site

COUNCIL = "judged-council"
ROLES = {
    "spectator": ["spectator"],
    "stranger": [],
    "player": ["player"],
    "host": ["host"],
    "judge": ["judge"],
    "auditor": ["spectator", "auditor"],
    "operator": ["spectator", "operator"],
}


@contextmanager
def site_without_deliveries(folder):
    """With no notifier nothing is ever posted to a webhook, whatever address it names."""
    with (
        running_site(folder, WARLOG_WEBHOOK_NETWORKS="127.0.0.1/32", **PATIENT) as site,
        socket.create_server(("127.0.0.1", 0)) as receiver,
    ):
        site.process("notifier").kill()
        site.receiver_url = f"http://127.0.0.1:{receiver.getsockname()[1]}/"
        yield site


class Stage:
    def __init__(self, site):
        self.site = site
        self.callers = {name: site.client(roles=roles) for name, roles in ROLES.items()}
        self.player, self.host = self.callers["player"], self.callers["host"]
        self.rival = site.client()
        self.names = {"name": "conquest", "turn": 1, "kind": "mods", "map_name": "pentagram"}

    async def set_up(self):
        """The mod and its session are the host's; the webhook and the key, the player's."""
        mod = await self.host.upload_mod("conquest", {**TOLL, "icon.png": PNG})
        hook = await self.site.http(self.player).post(
            "/webhooks", json={"url": self.site.receiver_url}
        )
        self.names |= {
            "account": self.player.account,
            "package": mod.package,
            "content": mod.package,
            "path": "icon.png",
            "session": (await self.host.open_mod_form("conquest", mod.package)).id,
            "webhook": hook.json()["id"],
            "key_id": (await self.player.create_api_key("bot")).id,
        }
        await self.player.set_profile("Red")

    async def new_lobby(self):
        judges = {self.callers["judge"].account: "judge"}
        game = (await self.host.create_game(COUNCIL, seats=4, judges=judges)).game
        await self.rival.join(game)
        joined = await self.player.join(game)
        link = await self.host.issue_link(game, uses=4)
        self.names |= {"game": game, "request_id": joined.request, "seat": 4}
        self.names |= {"link": link.id, "code": link.code}
        return game

    async def games_of_each_type(self):
        """A lobby, the council that `names` is about, and a running game of each real type."""
        games = [await self.new_lobby(), await self.new_game()]
        for game_type in ("conquest", "nations", "campaign", "arena"):
            is_judged = game_type in ("nations", "campaign")
            judges = {self.callers["judge"].account: "judge"} if is_judged else {}
            games.append((await self.host.create_game(game_type, seats=2, judges=judges)).game)
            for command in (self.rival.join, self.player.join, self.host.start):
                await command(games[-1])
        return games

    async def new_game(self):
        """The judge has a question, and the player has committed, drafted and spoken."""
        game = await self.new_lobby()
        await self.host.start(game)
        await self.rival.act(game, 1, {"type": "petition", "points": 5, "by_vote": True})
        committed = await self.player.commit(game, 1, bid(1))
        http = self.site.http(self.player)
        await http.put(f"/games/{game}/turns/1/draft", json={"orders": bid(2)})
        said = await http.post(f"/games/{game}/chat", json={"text": "Good luck."})
        self.names |= {"request_id": committed.request, "message": said.json()["id"]}
        self.names["question"] = (await self.player.docket(game)).questions[0].id
        return game
