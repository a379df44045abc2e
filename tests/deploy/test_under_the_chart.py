"""NATS and the four services, under the chart's commands, variables and files.

A service that needs a subject which files/permissions.conf lacks fails here, with its name.
"""

import asyncio
import json
import shutil
import signal
import ssl
import subprocess
from contextlib import aclosing

import pytest

from tests.deploy.containers import LOOPBACK, Machine, site_on
from tests.deploy.kubelet import NATS_HOSTS, SERVICES, Kubelet
from tests.deploy.tools import NAMESPACE, rendered
from tests.pushes.receiver import receiving
from tests.services.lua_mods import COUNTER, messages_in, play_turn, uploaded
from tests.services.route_stage import Stage
from tests.services.site import deploy_all, eventually, reaches_turn
from tests.services.test_live import TRICK_SHOTS, cockpit, live_match, surrender
from tests.services.test_roles import IN_A_LOBBY, OWN_NAMES, bodies
from warlog_engine.told import TurnResolved
from warlog_engine.told_notifications import type_of
from warlog_engine.verify import verify
from warlog_streams.layout import BLOBS, GAMES, wanted_streams

NATS = "warlog-nats-0"
VALUES = {
    "partitions": 2,
    "webhookNetworks": ["127.0.0.1/32"],
    "nats": {"storageGi": 1, "tls": {"clientSecretName": "warlog-nats-tls"}},
    "orders": {"drainSeconds": 0},
    "notifier": {
        "drainSeconds": 0,
        "env": {"WARLOG_WEBHOOK_RETRY_S": "0.1", "WARLOG_REMIND_BEFORE_S": "2"},
    },
    "admin": {"pod": True},
    "backup": {"claimName": "backups", "schedule": "0 3 * * *"},
}


@pytest.fixture(scope="module", params=[1, pytest.param(3, marks=pytest.mark.long)])
def servers(request):
    return request.param


@pytest.fixture(scope="module")
def cluster(servers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chart")
    objects = rendered(folder, {**VALUES, "nats": {**VALUES["nats"], "replicas": servers}})
    with site_on(Machine(folder, NATS_HOSTS)) as site:
        site.kubelet = kubelet = Kubelet(site.stack, objects)
        kubelet.start_nats()
        assert f"with 2 partitions and {servers} replica" in kubelet.run_init()
        kubelet.start_services()
        yield site


@pytest.fixture
async def site(cluster):
    """What a test provokes on purpose, it does from a client that has no service's name."""
    async with cluster.closing:
        yield cluster
    assert violations(cluster) == []


def violations(site):
    lines = site.logs().splitlines()
    return sorted({line for line in lines if "Violation" in line and "warlog-" in line})


@pytest.fixture
async def receiver():
    async with receiving() as receiver:
        yield receiver


async def read_until(feed, is_wanted):
    async with asyncio.timeout(60):
        while not is_wanted(await anext(feed)):
            pass


async def test_the_servers_pass_their_probes_under_the_names_that_the_services_call(site, servers):
    for number in range(servers):
        site.kubelet.await_probes("StatefulSet/warlog-nats", f"warlog-nats-{number}")

    reader, writer = await asyncio.open_connection(LOOPBACK, site.stack.port(NATS, 4222))
    assert b'"tls_required":true' in await reader.readline()
    trusting = ssl.create_default_context(cafile=site.stack.tls / "ca.crt")
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT
    await writer.start_tls(trusting, server_hostname=f"{NATS}.warlog-nats.{NAMESPACE}.svc")
    writer.close()

    async with site.stack.nats_client(NATS, "admin") as admin:
        streams = await admin.jetstream().streams_info()
    assert {each.config.name: each.config.num_replicas for each in streams} == dict.fromkeys(
        wanted_streams(), servers
    )
    settings = (
        await site.http().get(f"http://{LOOPBACK}:{site.stack.port(NATS, 8222)}/jsz")
    ).json()
    assert settings["config"]["sync_always"]


async def test_a_store_goes_neither_into_a_cluster_nor_out_of_one(site, servers):
    config = site.stack.path(NATS, "/etc/nats/nats.conf")
    routes = [f"{LOOPBACK}:{site.stack.port(NATS, 6222)}"] if servers == 1 else []
    command = ["sh", config.with_name("start-nats.sh"), config, "no-passwords", *routes]

    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)

    assert done.returncode == 1
    assert "would lose its games" in done.stderr


async def test_a_modded_game_is_played_over_http_and_a_socket_and_exported(site):
    game, (red, blue) = await site.started_game(mods=await uploaded(site, counter=COUNTER))
    await reaches_turn(red, game, 1)

    async with aclosing(blue.updates(game, carry_commands=True)) as updates:
        await anext(updates)
        await blue.commit(game, 1, await deploy_all(blue, game))
        await red.commit(game, 1, await deploy_all(red, game))
        await read_until(updates, lambda update: isinstance(update, TurnResolved))
    await reaches_turn(red, game, 2)
    await surrender(red, game)

    report = await red.turn(game, 1)
    assert sum(event["type"] == "deployed" for event in report.events) == 2
    assert messages_in(report)[0].startswith("dawn")
    assert verify(await red.export(game), deep=True).transcripts_rerun > 0


async def test_a_deadline_is_announced_and_plays_a_draft(site):
    red = site.client()
    settings = {"auto_boot_seconds": 5, "missed_deadline": "miss_turn"}

    async with aclosing(red.notifications()) as inbox:
        await anext(inbox)
        game, _ = await site.started_game(players=[red, site.client()], settings=settings)
        await red.save_draft(game, 1, await deploy_all(red, game))
        await read_until(inbox, lambda news: type_of(news.notification) == "deadline_near")
    await reaches_turn(red, game, 2)
    await surrender(red, game)

    assert sum(event["type"] == "deployed" for event in (await red.turn(game, 1)).events) == 1


async def test_chat_reaches_feeds_inboxes_and_a_webhook_that_fails_at_first(site, receiver):
    red = site.client()
    hook = await red.webhooks.create(receiver.url(), types=["chat_received"])
    game, (_, blue) = await site.started_game(players=[red, site.client()])
    receiver.statuses = [500]

    async with (
        aclosing(red.notifications()) as inbox,
        aclosing(red.chat(game).updates("start")) as chat,
    ):
        await anext(inbox)
        said = await blue.chat(game).post("Good luck.")
        await read_until(chat, lambda update: "Good luck." in repr(update))
        await read_until(inbox, lambda news: said.id in repr(news))
    failed, retried = await receiver.take(2)

    async def is_forgiven():
        return await red.webhooks.failures(hook.id) == []

    assert failed.body == retried.body
    await eventually(is_forgiven)
    await blue.erase_chat()
    assert "Good luck." not in repr(await red.chat(game).page())
    await play_turn(game, (red, blue), 1)


async def test_a_live_match_with_mods_is_driven_to_its_end(site):
    game, (red, blue) = await live_match(site, mods=TRICK_SHOTS)

    async with cockpit(red, game) as own:
        await own.until_tick(1)
        frame = await own.steer(speed=1000)
        await surrender(blue, game)
        await eventually(lambda: own.frames[-1].status == "finished")

    assert frame.state["me"]["speed"] == 1000


async def test_every_route_of_the_gateway_has_the_permissions_that_it_needs(site, receiver):
    site.receiver_url = receiver.url()
    stage = Stage(site)
    await stage.set_up()
    lobby = await stage.new_lobby()
    export = await stage.callers["auditor"].export(game := await stage.new_game())
    https = [site.http(stage.callers[name]) for name in ("player", "host", "judge", "operator")]
    paths = (await site.http().get("/openapi.json")).json()["paths"]
    routes = [(method, path, each) for path in paths for method, each in paths[path].items()]

    for method, path, route in sorted(routes, key=lambda each: "gpd".index(each[0][0])):
        name = route["operationId"]
        # The one route that starts a process, and it reads nothing that others do not.
        if name == "replay_log":
            continue
        names = stage.names | {"game": lobby if name in IN_A_LOBBY else game}
        address = path.removeprefix("/v1").format(**names | OWN_NAMES.get(name, {}))
        body = bodies(stage, export).get(name)
        for http in https:
            sent = {"content" if isinstance(body, bytes) else "json": body}
            answer = await http.request(method, address, **sent)
            assert answer.status_code < 500, (name, answer.text, violations(site))
            if answer.is_success:
                break
    assert "<html" in (await site.http().get(site.url())).text


async def test_each_service_serves_its_metrics(site):
    for service in SERVICES:
        url = f"http://{LOOPBACK}:{site.stack.port(service, 9090)}/metrics"
        text = (await site.http().get(url)).text
        assert "warlog_" in text
        if service == "orders":
            assert 'warlog_backlog_messages{queue="inputs"}' in text
            assert 'warlog_backlog_messages{queue="jobs"}' in text


def forbidden_to(service):
    """Subjects to publish to, and subjects to listen to."""
    acts = ("UPDATE", "DELETE", "PURGE", "MSG.DELETE", "RESTORE", "SNAPSHOT", "CREATE")
    sent = [f"$JS.API.STREAM.{act}.{stream}" for act in acts for stream in (GAMES, BLOBS)]
    sent += ["$JS.API.STREAM.CREATE.MORE", "$JS.API.STREAM.DELETE.KV_projections"]
    sent += ["$JS.API.CONSUMER.DELETE.GAMES.r0", "live.0.game"]
    if service != "resolver":
        sent += ["games.0.game.out", "$KV.public_keys.key", "$KV.projections.epoch"]
        sent += ["$JS.API.CONSUMER.MSG.NEXT.GAMES.r0"]
    if service != "orders":
        sent += ["$KV.api_keys.account", "resolvers.trailer", "chat.0.game"]
    if service in ("resolver", "mods"):
        sent += [
            f"$JS.API.STREAM.MSG.GET.{each}" for each in ("CHAT", "KV_webhooks", "KV_api_keys")
        ]
    others = [each for each in (*SERVICES, "admin") if each != service]
    return sent, [">", "_INBOX.>", "$KV.>", *(f"_INBOX.{other}.>" for other in others)]


@pytest.mark.parametrize("service", SERVICES)
async def test_nats_refuses_a_service_what_is_not_its_job(site, service):
    sent, heard = forbidden_to(service)
    refusals = []

    async def on_error(error):
        refusals.append(str(error))

    async with site.stack.nats_client(NATS, service, on_error) as client:
        for subject in sent:
            await client.publish(subject)
        for subject in heard:
            await client.subscribe(subject)
        await client.jetstream().stream_info(GAMES)
        await eventually(lambda: len(refusals) >= len(sent + heard), limit_s=10)

    assert all("permissions violation" in each for each in refusals)
    assert {each.split('"')[1] for each in refusals} == {each.lower() for each in sent + heard}


async def test_the_admin_pod_and_the_backup_job_do_their_work(site):
    def in_admin_pod(*arguments):
        name, _, *rest = site.kubelet.container("Deployment/warlog-admin", "admin")
        return site.stack.finish(name, ["warlog", *arguments], *rest)

    token = in_admin_pod("token", "ann", "--role", "operator").strip()
    assert json.loads(in_admin_pod("admin", "status", "--json"))["problems"] == []
    assert json.loads(in_admin_pod("admin", "reseal", "--json"))["unanswered"] == []
    assert json.loads(in_admin_pod("admin", "rebuild", "--json"))["finished"]
    name, command, *rest = site.kubelet.container("CronJob/warlog-backup", "backup")
    site.stack.finish(name, [*command, "--settle", "0"], *rest)

    answer = await site.http().get("/identity", headers={"Authorization": f"Bearer {token}"})
    assert answer.json()["account"] == "ann"
    (backup,) = site.stack.path("backup", "/backups").iterdir()
    shutil.copy(backup, site.stack.path("admin", "/backups"))
    assert "complete until" in in_admin_pod(
        "admin", "restore", "--check", f"/backups/{backup.name}"
    )


async def test_the_services_take_their_leave_within_their_permissions(site):
    for service in SERVICES:
        site.process(service).send(signal.SIGTERM)

    assert [site.process(service)._child.wait(25) for service in SERVICES] == [0, 0, 0, 0]
