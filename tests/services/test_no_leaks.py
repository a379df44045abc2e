"""Two games that differ only in what a viewer may not see give that viewer the same bytes.

The map is a line. Seat 1 and seat 2 fight over territories 2 to 5, between walls of armies on 1
and 6. Beyond the wall, seats 2 and 3 play differently in each of the two games.
"""

import asyncio
import json
import random
import re
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect

from tests.services.site import deploy_all, eventually, reaches_turn
from warlog_client import ProblemError
from warlog_engine.verify import verify
from warlog_events.outcomes import ModsRequested, Resolved
from warlog_events.record import digest

TURNS = 4
IN_SIGHT, OUT_OF_SIGHT = range(1, 7), range(7, 15)
WALLS = (1, 6, 7, 14)
OWNERS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 2, 8: 2, 9: 2, 12: 3, 13: 3, 14: 3}
LINE = {
    "name": "Line",
    "territories": [
        {"id": n, "name": f"T{n}", "connectedTo": [m for m in (n - 1, n + 1) if 1 <= m <= 14]}
        for n in range(1, 15)
    ],
    "bonuses": [],
}


def random_settings(rng):
    board = [
        {"id": n, "slot": OWNERS.get(n), "armies": 5000 if n in WALLS else rng.randint(2, 9)}
        for n in range(1, 15)
    ]
    return {
        "scenario": {"territories": board},
        "fog": rng.choice(["normal", "heavy", "complete"]),
        "luck_percent": rng.choice([0, 16, 100]),
        "rounding": rng.choice(["straight", "weighted_random"]),
        "move_order": rng.choice(["cycle", "random"]),
        "cards": {"bomb": {"pieces": 1}, "spy": {"pieces": 1}},
        "hand_limit": 100,
    }


def random_orders(rng, options, region, armies):
    """Deploys and moves that stay within the region, and leave the walls standing."""
    own = [source for source in options["sources"] if source["territory"] in region]
    deploy = {"type": "deploy", "territory": rng.choice(own)["territory"], "armies": armies}
    moves = [
        {"type": "move", "source": source["territory"], "target": to, "armies": rng.randint(1, 12)}
        for source in own
        for to in source["targets"]
        if to in region and rng.random() < 0.7
    ]
    return [deploy], moves


class Witness:
    """Everything that one viewer is sent, less game ids, times and salted hashes."""

    def __init__(self, site, client, game):
        self.site, self.client, self.game = site, client, game
        self.http = site.http(client)
        self.told = []

    async def ask(self, method, path, body=None):
        key = {"Idempotency-Key": str(len(self.told))}
        answer = await self.http.request(
            method, f"/games/{self.game}{path}", json=body, headers=key
        )
        # These vary with the game's id. Both follow from the body, which is itself compared.
        if tag := answer.headers.get("etag"):
            assert tag == f'"{digest(answer.content)[:32]}"'
        varying = ("date", "content-length", "etag")
        headers = [each for each in answer.headers.items() if each[0] not in varying]
        self._keep(f"{method} {path} {answer.status_code} {headers} {answer.text}")
        return answer

    async def try_every_route(self, turn):
        for path in ("", "/map", "/view", "/options", "/standings", "/export"):
            await self.ask("GET", path)
        for past in range(turn + 1):
            await self.ask("GET", f"/turns/{past}")
        await self.ask("POST", "/odds", {"attackers": 5, "defenders": 3})
        await self.ask("POST", "/join")
        await self.ask("DELETE", f"/turns/{turn}/orders")
        probes = [{"type": "deploy", "territory": n, "armies": 1} for n in OUT_OF_SIGHT]
        probes += [{"type": "bomb", "territory": n} for n in OUT_OF_SIGHT]
        probes += [
            {"type": "move", "source": n, "target": n - 1, "armies": 1} for n in OUT_OF_SIGHT
        ]
        for orders in (probes, [*probes, "malformed"]):
            await self.ask("POST", "/order-checks", {"orders": orders})
            await self.ask("PUT", f"/turns/{turn}/orders", {"orders": orders})
        await self.ask("POST", f"/turns/{turn}/actions", {"action": {"type": "boot", "seat": 2}})

    async def read_feed(self, through_turn):
        url = f"ws://127.0.0.1:{self.site.stack.port('notifier')}/v1/feeds/games/{self.game}"
        async with connect(url) as socket:
            await socket.send(json.dumps({"token": self.client.token, "cursor": "start"}))
            async for message in socket:
                self._keep(message)
                update = json.loads(message)
                if (update["type"], update["turn"]) == ("turn_resolved", through_turn):
                    return

    def _keep(self, text):
        text = re.sub(r'"(link|signature)":"[0-9a-f]+"', r'"\1":"salted"', text)
        text = re.sub(r'"at_ms":\d+', '"at_ms":"a time"', text)
        self.told.append(text.replace(self.game, "the game"))


async def meddle_in_secret(rng, player, game, turn):
    for _ in range(rng.randrange(4)):
        with suppress(ProblemError):
            await player.commit(game, turn, [{"type": "deploy", "territory": 1, "armies": 99}])


async def play_world(site, players, spectator, terms, seen_seed, hidden_seed):
    seen, hidden = random.Random(seen_seed), random.Random(hidden_seed)
    game, _ = await site.started_game(players=players, **terms)
    witnesses = [Witness(site, client, game) for client in (players[0], spectator, players[2])]
    for turn in range(1, TURNS + 1):
        options = [await player.options(game) for player in players]
        await meddle_in_secret(hidden, players[1], game, turn)
        near = random_orders(seen, options[1], IN_SIGHT, armies=2)
        for _ in range(hidden.randint(1, 3)):
            far = random_orders(hidden, options[1], OUT_OF_SIGHT, armies=3)
            await players[1].commit(game, turn, near[0] + far[0] + near[1] + far[1])
        for witness in witnesses:
            await witness.try_every_route(turn)
        deploys, moves = random_orders(hidden, options[2], OUT_OF_SIGHT, armies=5)
        await players[2].commit(game, turn, deploys + moves)
        deploys, moves = random_orders(seen, options[0], IN_SIGHT, armies=5)
        answer = await witnesses[0].ask("PUT", f"/turns/{turn}/orders", {"orders": deploys + moves})
        await witnesses[0].ask("GET", f"/requests/{answer.json()['request']}")
        await reaches_turn(spectator, game, turn + 1)
    for witness in witnesses:
        await witness.try_every_route(TURNS + 1)
        await witness.read_feed(TURNS)
    return [witness.told for witness in witnesses]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long(after=2)
async def test_what_a_viewer_may_not_see_changes_no_byte_that_they_are_sent(site, seed):
    players, spectator = [site.client() for _ in range(3)], site.client()
    terms = {
        "map": (await spectator.upload_map("conquest", json.dumps(LINE).encode())).map,
        "settings": random_settings(random.Random(seed)),
        "mods": [{"name": "safe-start", "settings": {"turns": 1}}] * (seed % 2),
        "seed": str(seed),
    }

    one, other = await asyncio.gather(
        *(play_world(site, players, spectator, terms, seed, f"{seed} {world}") for world in "ab")
    )

    assert one[0] == other[0]
    assert one[1] == other[1]
    assert one[2] != other[2], "seat 3 sees the difference, or the test would show nothing"


async def test_no_live_seed_or_key_is_in_any_answer_push_or_log_line(site):
    game, players = await site.started_game(mods=[{"name": "safe-start"}])
    witnesses = [Witness(site, client, game) for client in (*players, site.client())]
    for turn in (1, 2):
        for witness in witnesses[:2]:
            orders = await deploy_all(witness.client, game)
            await witness.ask("PUT", f"/turns/{turn}/orders", {"orders": orders})
        await reaches_turn(players[0], game, turn + 1)
    for witness in witnesses:
        await witness.try_every_route(3)
        await witness.read_feed(2)
    told = "".join(text for witness in witnesses for text in witness.told)
    audited = (await site.client(roles=["auditor"]).export(game)).decode()
    async with site.store() as store:
        stored = repr([bytes(each.sealed.outcome) async for each in store.log.outcomes(game, 0)])

    await players[0].act(game, 3, {"type": "surrender"})

    async def revealed_seed():
        return (await players[0].game(game)).seed

    seed = await eventually(revealed_seed)
    facts = [fact for each in verify(await players[0].export(game)).outcomes for fact in each.facts]
    keys = [fact.key for fact in facts if isinstance(fact, Resolved)]
    step_keys = [fact.task.dice_key for fact in facts if isinstance(fact, ModsRequested)]
    assert len(keys) == 4
    assert [key for key in (seed, *keys, *step_keys) if key in told + site.logs()] == []
    assert [key for key in (seed, keys[3]) if key in audited + stored] == []
    secrets = (*site.stack.secrets.values(), players[0].token, site.stack.nats_url[7:39])
    assert [secret for secret in secrets if secret in site.logs()] == []
