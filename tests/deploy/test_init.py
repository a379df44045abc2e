import json
import os
import signal
from contextlib import asynccontextmanager

import pytest

from tests.cli.running import warlog
from warlog.local.nats_server import local_nats
from warlog_engine.catalog import UnavailableError
from warlog_streams.connection import connect, connect_and
from warlog_streams.errors import StartError
from warlog_streams.initialising import ensure_bucket, initialise
from warlog_streams.layout import (
    CHAT,
    EPOCH_KEY,
    GAMES,
    LAYOUT_VERSION,
    PROJECTIONS,
    RESTORING_KEY,
    TIMERS,
    config_of,
    read_layout,
    wanted_streams,
)
from warlog_streams.settings import ServiceSettings


@pytest.fixture
def url(tmp_path, monkeypatch):
    (tmp_path / "logs").mkdir()
    server, url = local_nats(tmp_path)
    server.start()
    server.wait_until_listening()
    for name in [name for name in os.environ if name.startswith("WARLOG_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WARLOG_NATS_URL", url)
    yield url
    server.send(signal.SIGTERM)
    server.wait()


@asynccontextmanager
async def jetstream():
    async with connect_and(ServiceSettings(), "admin", read_layout) as (_, js, _):
        yield js


async def start_refusal():
    with pytest.raises(StartError, match="run `warlog admin init`") as refusal:
        async with connect(ServiceSettings(), "orders"):
            pass
    return str(refusal.value)


async def alter(js, stream, **changes):
    await js.update_stream((await config_of(js, stream)).evolve(**changes))


async def test_a_service_makes_no_stream_and_names_the_command_that_does(url):
    async with jetstream() as js:
        assert "none of Warlog's streams" in await start_refusal()
        assert await js.streams_info() == []

        await initialise(js)
        await js.delete_stream(TIMERS)
        assert "lacks the streams TIMERS" in await start_refusal()

        await initialise(js)
        await alter(js, GAMES, metadata={"warlog_partitions": "16"})
        assert "older release" in await start_refusal()

        assert (await initialise(js)).updated == (GAMES,)
        async with connect(ServiceSettings(), "orders") as connection:
            assert connection.partitions == 16


async def test_nothing_starts_on_half_a_restored_log(url):
    async with jetstream() as js:
        await js.add_stream(wanted_streams()[GAMES], metadata={RESTORING_KEY: "yes"})

        for self_init in (False, True):
            with pytest.raises(StartError, match="a restore is unfinished"):
                async with connect(ServiceSettings(self_init=self_init), "resolver"):
                    pass
        assert len(await js.streams_info()) == 1


async def test_init_changes_nothing_the_second_time(url):
    async with jetstream() as js:
        first, second = await initialise(js, partitions=4), await initialise(js)

    assert (first.made, first.updated) == (tuple(wanted_streams()), ())
    assert (second.made, second.updated, second.layout) == ((), (), first.layout)


async def test_init_repairs_what_services_rely_on_and_leaves_the_operators_choices(url):
    async with jetstream() as js:
        await initialise(js)
        await js.publish("games.0.kept.in", b"kept")
        await alter(js, GAMES, max_age=3600, max_bytes=10**9, description="ours")
        await alter(js, CHAT, allow_direct=False)

        assert (await initialise(js)).updated == (CHAT, GAMES)

        log = await js.stream_info(GAMES)
        assert (await config_of(js, CHAT)).allow_direct
    assert (log.config.max_age, log.config.max_bytes, log.config.description) == (0, 10**9, "ours")
    assert log.state.messages == 1


async def test_after_a_rollback_init_leaves_what_a_newer_release_has_set(url):
    async with jetstream() as js:
        await initialise(js)
        newer = {"warlog_partitions": "16", "warlog_layout": str(LAYOUT_VERSION + 1)}
        await alter(js, GAMES, metadata=newer)
        await alter(js, CHAT, subjects=["chat.*.*", "newer.*"])

        done = await initialise(js)

        assert (done.updated, done.layout.version) == ((), LAYOUT_VERSION + 1)
        async with connect(ServiceSettings(), "orders") as connection:
            assert connection.is_up


async def test_init_refuses_before_it_changes_anything(url):
    async with jetstream() as js:
        with pytest.raises(StartError, match="3 replicas need a cluster"):
            await initialise(js, replicas=3)
        await js.add_stream(name=GAMES, subjects=["football.*"])
        with pytest.raises(StartError, match="not Warlog's"):
            await initialise(js)
        assert len(await js.streams_info()) == 1

        await js.delete_stream(GAMES)
        await initialise(js, partitions=8)
        with pytest.raises(StartError, match="cannot be lowered to 4"):
            await initialise(js, partitions=4)
        with pytest.raises(StartError, match="3 replicas need a cluster"):
            await initialise(js, replicas=3)
        assert (await initialise(js)).updated == ()


async def test_a_deleted_projection_stops_no_service_and_comes_back_with_init(url):
    async with jetstream() as js:
        await initialise(js)
        await js.delete_key_value(PROJECTIONS)

        async with connect(ServiceSettings(), "resolver") as connection:
            with pytest.raises(UnavailableError, match="run `warlog admin init`"):
                await ensure_bucket(js, PROJECTIONS, connection.settings)
            assert (await initialise(js)).made == (f"KV_{PROJECTIONS}",)
            await ensure_bucket(js, PROJECTIONS, connection.settings)


async def test_making_lost_timers_again_ends_the_epoch_so_that_resolvers_fill_them(url):
    async with jetstream() as js, connect(ServiceSettings(self_init=True), "test") as connection:
        epoch = f"$KV.{PROJECTIONS}.{EPOCH_KEY}"
        await js.publish(epoch, b"first")
        await initialise(js)
        assert (await connection.last(f"KV_{PROJECTIONS}", epoch)).data == b"first"

        await js.delete_stream(TIMERS)
        await initialise(js)
        assert (await connection.last(f"KV_{PROJECTIONS}", epoch)).data == b""


def test_the_command_reports_refuses_and_knows_wrong_usage(url):
    made = warlog("admin", "init", "--partitions", "4", "--json", WARLOG_NATS_URL=url)
    lowered = warlog("admin", "init", WARLOG_NATS_URL=url, WARLOG_PARTITIONS="2")
    misused = warlog("admin", "init", "--partitions", "0", WARLOG_NATS_URL=url)

    expected = {"partitions": 4, "replicas": 1, "made": list(wanted_streams()), "updated": []}
    assert json.loads(made.stdout) == expected
    assert (made.returncode, lowered.returncode, misused.returncode) == (0, 1, 2)
    assert lowered.stderr.startswith("warlog: the log has 4 partitions")
