"""What an operator sees of services that are well: traces, logs and metrics."""

import re
import secrets
from contextlib import aclosing

import pytest

from tests.monitoring.collector import KEY, collector
from tests.monitoring.queries import ROOT, alert_rules, dashboard_queries
from tests.monitoring.watched import watched_site
from tests.services.site import ALL_GAME_TYPES, bid, eventually, reaches_turn
from warlog.local.stack import SERVICES
from warlog_client import TurnResolved
from warlog_engine.verify import verify

METRIC = re.compile(r"\b(?:warlog|process)_[a-z_]+")


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    with collector() as (address, spans):
        variables = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": address,
            "OTEL_EXPORTER_OTLP_HEADERS": f"key={KEY}",
            "OTEL_BSP_SCHEDULE_DELAY": "100",
            "WARLOG_LOG_LEVEL": "debug",
            "WARLOG_STORAGE_LIMIT_MIB": "100",
        }
        with watched_site(tmp_path_factory.mktemp("traced"), **variables) as site:
            site.spans = spans
            yield site


@pytest.fixture
async def site(traced):
    async with traced.closing:
        await traced.until_ready()
        yield traced


async def watched_bid(site, amount, traceparent=None):
    """A bid that goes through a mod and resolves a turn, which a socket is told."""
    game, (judge, red) = await site.started_game("council", mods=[{"name": "clumsy"}])
    await reaches_turn(red, game, 1)
    headers = {"traceparent": traceparent} if traceparent else {}
    async with aclosing(judge.updates(game, "start")) as updates:
        await anext(updates)
        path, body = f"/games/{game}/turns/1/orders", {"orders": bid(amount)}
        answer = await site.http(red).put(path, json=body, headers=headers)
        assert answer.status_code == 200
        async for update in updates:
            if isinstance(update, TurnResolved) and update.turn == 1:
                break
    return game, answer.json()["request"]


def new_trace(flags="01"):
    trace = secrets.token_hex(16)
    return trace, f"00-{trace}-{'c0ffee' * 2}beef-{flags}"


async def test_one_trace_follows_an_order_through_all_four_services(site):
    trace, traceparent = new_trace()
    game, request = await watched_bid(site, 3, traceparent)

    def longest_line():
        spans = {span.id: span for span in site.spans if span.trace == trace}
        lines = []
        for span in spans.values():
            line = [span]
            while line[0].parent in spans:
                line.insert(0, spans[line[0].parent])
            lines.append([span for span in line if span.name != "follow up"])
        return next((line for line in lines if len(line) >= 5), None)

    line = await eventually(longest_line)

    assert [(span.service, span.name) for span in line[:5]] == [
        ("warlog-orders", "PUT /v1/games/{game}/turns/{turn}/orders"),
        ("warlog-resolver", "fold"),
        ("warlog-mods", "job"),
        ("warlog-resolver", "fold"),
        ("warlog-notifier", "push"),
    ]
    assert line[0].parent == traceparent.split("-")[2]
    for span in line[:5]:
        assert (span.attributes["warlog.game"], span.attributes["warlog.turn"]) == (game, 1)
    assert [span.attributes["warlog.request"] for span in line[:2]] == [request] * 2
    export = await site.client(roles=["auditor"]).export(game)
    assert verify(export, ALL_GAME_TYPES).outcomes
    assert trace.encode() not in export
    assert {KEY in str(worker.environ()) for worker in site.workers()} == {False}


async def test_a_trace_that_is_not_sampled_goes_no_further_and_a_broken_one_starts_anew(site):
    _, unsampled = new_trace(flags="00")
    _, passed_over = await watched_bid(site, 3, unsampled)
    _, restarted = await watched_bid(site, 3, "00-not a trace")

    def spans_of(request):
        return [span for span in site.spans if span.attributes.get("warlog.request") == request]

    await eventually(lambda: len(spans_of(restarted)) == 2)
    assert len({span.trace for span in spans_of(restarted)}) == 1
    assert spans_of(passed_over) == []


async def test_log_lines_name_the_game_turn_request_and_trace_and_no_secret(site):
    trace, traceparent = new_trace()
    game, request = await watched_bid(site, 7, traceparent)

    def lines(service, **wanted):
        wanted |= {"service": service, "game": game, "turn": 1, "trace_id": trace}
        return [line for line in site.log_lines(service) if wanted.items() <= line.items()]

    await eventually(lambda: lines("orders", request=request))
    await eventually(lambda: lines("resolver", request=request))
    await eventually(lambda: lines("notifier"))
    assert lines("mods", event="mod failed", mod="clumsy")
    assert "the secret bid" not in site.logs() + repr(site.spans)


async def test_metrics_count_what_happened(site):
    counted = [
        ("orders", "warlog_refusals_total", {"code": "unknown_game"}),
        ("orders", "warlog_http_requests_total", {"status": "404"}),
        ("mods", "warlog_mod_failures_total", {"kind": "raised"}),
    ]
    before = [await site.metric(name, metric, **labels) or 0 for name, metric, labels in counted]
    turns = await site.metric("resolver", "warlog_turns_resolved_total") or 0

    await watched_bid(site, 7)
    await site.http(site.client()).get(f"/games/1-{'a' * 24}")

    for (name, metric, labels), was in zip(counted, before, strict=True):
        assert await site.metric(name, metric, **labels) == was + 1, metric
    assert await site.metric("resolver", "warlog_turns_resolved_total") >= turns + 2
    used = await site.metric("orders", "warlog_storage_used_bytes")
    assert used > 0
    assert await site.metric("orders", "warlog_storage_left_bytes") == pytest.approx(
        100 * 2**20 - used, abs=2**18
    )


async def test_no_label_comes_from_a_caller_or_a_game(site):
    game, _ = await watched_bid(site, 3)
    http = site.http(site.client())
    for method, path in (("GET", "/zebra"), ("GET", "/game-types/zebra"), ("PROPFIND", "/keys")):
        await http.request(method, path)
    await http.get(f"{site.url('notifier')}/v1/feeds/zebra")

    for name in SERVICES:
        served = (await site.ask(name, "/metrics")).text
        assert not [word for word in (game, "zebra", "PROPFIND", "clumsy") if word in served]
    assert (await http.get(f"{site.url()}/metrics")).status_code == 404


async def test_every_metric_of_the_alerts_dashboard_and_manual_is_served(site):
    await watched_bid(site, 3)
    samples = [sample for name in SERVICES for sample in await site.samples(name)]
    served = {sample.name for sample in samples}
    series = {(each.name, *label) for each in samples for label in each.labels.items()}

    for query in (*(rule["expr"] for rule in alert_rules()), *dashboard_queries()):
        assert METRIC.findall(query)
        assert set(METRIC.findall(query)) <= served, query
        for name, selector in re.findall(r"(\w+)\{(.*?)\}", query):
            for label, value in re.findall(r'(\w+)!?="(\w+)"', selector):
                assert (name, label, value) in series, query
    ours = {re.sub("_(bucket|sum|count)$", "", name) for name in served if "warlog" in name}
    manual = (ROOT / "docs/monitoring.md").read_text()
    assert set(re.findall(r"`(warlog_[a-z_]+)", manual)) == ours
