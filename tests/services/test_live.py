"""Live play, through real services."""

import asyncio
import json
from contextlib import aclosing, asynccontextmanager, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from tests.cli.running import warlog
from tests.plugins.arena_mods import Crashing
from tests.services.site import eventually, refusal
from warlog_client import play
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_events.outcomes import Advanced
from warlog_games.arena.mods.trick_shots import TrickShots
from warlog_streams.running import in_background

TRICK_SHOTS = [{"name": "trick-shots"}]


async def live_match(site, time_limit_s=None, **terms):
    settings = {"live": True, "mode": "open", "slots": 20, "ricochet": True}
    settings["time_limit_s"] = time_limit_s
    return await site.started_game("arena", settings=settings, **terms)


class Cockpit:
    def __init__(self, socket):
        self.socket, self.frames = socket, []

    async def read(self):
        async with aclosing(self.socket.frames()) as frames:
            async for frame in frames:
                self.frames.append(frame)

    async def steer(self, **control):
        """The first frame that shows the control."""
        number = await self.socket.send(control)
        return await eventually(
            lambda: next((each for each in self.frames if each.control_number >= number), None)
        )

    async def until_tick(self, tick):
        await eventually(lambda: self.frames[-1].state["tick"] >= tick)

    def events(self, kind):
        return [event for frame in self.frames for event in frame.events if event["type"] == kind]


@asynccontextmanager
async def cockpit(client, game):
    opened = Cockpit(client.live(game))
    async with in_background(opened.read()):
        await eventually(lambda: opened.frames)
        yield opened


@asynccontextmanager
async def bare_socket(site, client, game):
    url = f"{site.url('notifier').replace('http', 'ws')}/v1/feeds/games/{game}/live"
    async with connect(url, max_queue=None) as socket:
        await socket.send(json.dumps({"token": client.token}))
        yield socket


async def surrender(client, game):
    """The turn may close between the look and the action."""
    while (view := await client.view(game)).status != "finished":
        await asyncio.gather(
            client.act(game, view.turn, {"type": "surrender"}), return_exceptions=True
        )


def batches(outcomes):
    return [fact for each in outcomes for fact in each.facts if isinstance(fact, Advanced)]


async def test_a_control_shows_in_a_frame_and_only_its_sender_gets_the_temporary_id(site):
    game, (red, blue) = await live_match(site, mods=TRICK_SHOTS)

    async with cockpit(red, game) as own, cockpit(site.client(), game) as spectator:
        await own.until_tick(1)
        frame = await own.steer(speed=1000, fire=77)
        await spectator.until_tick(frame.state["tick"])
        await surrender(blue, game)
        await eventually(lambda: own.frames[-1].status == "finished")

    assert frame.state["me"]["speed"] == 1000
    [fired] = own.events("shot_fired")
    assert (fired["temporary_id"], fired["shot"]) == (77, 1)
    running = [each for each in spectator.frames if each.status == "playing"]
    assert not any({"me", "radar", "sight", "tanks"} & each.state.keys() for each in running)
    assert not any("temporary_id" in event for each in running for event in each.events)
    assert len(own.events("player_part")) == len(own.events("game_end")) == 1
    assert verify(await red.export(game), deep=True).transcripts_rerun > 0


async def test_bots_play_a_match_to_its_end_and_its_log_replays(site, tmp_path):
    host = site.client()
    settings = {"time_limit_s": 3.5}
    terms = {"seats": 3, "preset": "live", "settings": settings, "mods": TRICK_SHOTS}
    game = (await host.create_game("arena", **terms, bots=[2, 3])).game
    await host.join(game)
    await host.start(game)

    await play(host, game)

    log = await host.export(game)
    played = batches(verify(log, deep=True).outcomes)
    assert sum(batch.ticks for batch in played) >= 70
    assert {each.seat for batch in played for each in batch.controls} == {1, 2, 3}
    (tmp_path / "match.jsonl").write_bytes(log)
    assert "game_end" in warlog("replay", tmp_path / "match.jsonl", "--turn", 2, "--json").stdout


async def test_a_match_stands_still_without_a_player_and_goes_on_when_one_returns(site):
    game, (red, _) = await live_match(site)
    async with cockpit(red, game) as first:
        await first.steer(turn=500)

    async with cockpit(site.client(), game) as spectator:
        async with site.store() as store:

            async def is_quiet():
                before = (await store.current(game)).count
                await asyncio.sleep(1)
                return (await store.current(game)).count == before

            await eventually(is_quiet)
        async with cockpit(red, game) as second:
            frame = await second.steer(speed=250)

    assert second.frames[0].control_number == 1
    assert second.frames[0].state["tick"] in {each.state["tick"] for each in spectator.frames}
    assert (frame.state["me"]["speed"], frame.state["me"]["turn"]) == (250, 500)


async def test_a_control_that_cannot_be_taken_is_refused_and_the_socket_stays_open(site):
    game, (red, _) = await live_match(site)

    async with cockpit(red, game) as own, cockpit(site.client(), game) as spectator:
        await own.socket.send({"speed": 1001})
        await spectator.socket.send({"speed": 1})
        await eventually(lambda: own.socket.refused and spectator.socket.refused)
        frame = await own.steer(speed=5)

    assert [(each.number, each.code) for each in own.socket.refused] == [(1, "invalid_control")]
    assert spectator.socket.refused[0].code == "not_seated"
    assert frame.state["me"]["speed"] == 5
    planned, (blue, _) = await site.started_game("arena")
    async with cockpit(blue, planned) as own:
        await own.socket.send({"speed": 5})
        assert (await eventually(lambda: own.socket.refused))[0].code == "not_live"


async def test_a_mod_that_takes_its_worker_down_is_left_out_for_good(site):
    game, (red, _) = await live_match(site, 3.2, mods=[{"name": "crashing"}, *TRICK_SHOTS])

    frames = [frame async for frame in red.live(game).frames()]

    assert (frames[-1].turn, frames[-1].failed_mods) == (2, ["crashing"])
    verified = verify(await red.export(game), Catalog(mods=[Crashing, TrickShots]), deep=True)
    [failure] = [failure for batch in batches(verified.outcomes) for failure in batch.failures]
    assert (failure.killed, failure.hook) == (True, "tick")


async def test_the_socket_closes_when_the_game_is_cancelled(site):
    host = site.client()
    game = (await host.create_game("arena", preset="live")).game
    statuses = []

    async for frame in host.live(game).frames():
        statuses.append(frame.status)
        if frame.status == "lobby":
            await host.cancel(game)

    assert statuses == ["lobby", "cancelled"]


async def test_a_live_turn_takes_no_plan(site):
    game, (red, _) = await live_match(site)

    assert (await refusal(red.commit(game, 1, [{"speed": 5}]))).code == "live_turn"


@pytest.mark.parametrize(
    ("messages", "code", "closed_with"),
    [
        (["forward"], "invalid_request", 4400),
        ([json.dumps({"number": 1, "control": "x" * 300})], "body_too_large", 4413),
        ([json.dumps({"number": 1, "control": {}})] * 2000, "quota_exceeded", 4429),
    ],
)
async def test_a_socket_that_breaks_the_limits_is_closed(site, messages, code, closed_with):
    game, (red, _) = await live_match(site)

    async with bare_socket(site, red, game) as socket:
        await asyncio.gather(*map(socket.send, messages), return_exceptions=True)
        with suppress(ConnectionClosedError):
            while True:
                last = json.loads(await socket.recv())

    assert (last["code"], socket.close_code) == (code, closed_with)


def driver_of(site, game):
    def began(name):
        lines = (site.stack.folder / "logs" / f"{name}.log").read_text().splitlines()
        return any('"driving"' in line and game in line for line in lines)

    return next(filter(began, ("mods", "mods-2")))


async def test_a_match_goes_on_after_its_driver_its_resolver_and_its_notifier_are_killed(own_site):
    site = own_site
    site.stack.add("mods", "mods-2")
    game, (red, blue) = await live_match(site, mods=TRICK_SHOTS)

    async with cockpit(red, game) as own:
        await own.steer(fire=1)
        site.stack.add("resolver", "resolver-2")
        site.process(driver_of(site, game)).kill()
        await own.steer(fire=2)
        # Whichever of the two has the match, it is killed while it does.
        site.process("resolver").kill()
        await own.steer(fire=3)
        site.process("resolver-2").kill()
        site.restart("resolver")
        await own.steer(fire=4)
        site.process("notifier").kill()
        site.process("notifier").start()
        await own.steer(fire=5)
        await surrender(blue, game)

    verified = verify(await red.export(game), deep=True)
    sent = [json.loads(bytes(e.controls)) for b in batches(verified.outcomes) for e in b.controls]
    assert sent == [[{"fire": number}] for number in range(1, 6)]
    ticks = [frame.state["tick"] for frame in own.frames]
    assert ticks == sorted(ticks)
