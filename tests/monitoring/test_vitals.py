"""Liveness, the context of work, and the settings, without a NATS server."""

import asyncio
import subprocess
import sys

import pytest

from tests.services.site import clean_environment
from warlog_streams.errors import StartError
from warlog_streams.exposition import exposition
from warlog_streams.instruments import Histogram
from warlog_streams.running import repeat
from warlog_streams.tracing import tracing
from warlog_streams.vitals import Vitals
from warlog_streams.work import Work, log_context, note, with_trace


async def test_a_chore_that_ends_makes_a_service_unhealthy_but_one_that_retries_does_not():
    async def fail():
        raise OSError("no NATS")

    vitals = Vitals(drain_s=0)
    async with vitals.chores(repeat("patient", 0.01, fail)):
        await asyncio.sleep(0.03)
        assert vitals.why_unhealthy() is None
        async with vitals.chores(fail()):
            await asyncio.sleep(0)
            assert "has ended: OSError('no NATS')" in vitals.why_unhealthy()
        assert vitals.why_unhealthy() is None
        assert await vitals.why_unready() == "starting"


async def test_a_task_that_outlives_its_work_does_not_log_under_that_game():
    async def later():
        await asyncio.sleep(0)
        return log_context()

    with Work("request", begins_trace=True, game="1-a"):
        note(turn=3, request=None)
        with Work("fold", turn=4):
            assert log_context() == {"game": "1-a", "turn": 4}
        assert log_context() == {"game": "1-a", "turn": 3}
        assert with_trace({}) == {}
        task = asyncio.create_task(later())

    assert await task == {}


def test_an_error_is_logged_under_the_work_that_raised_it():
    try:
        with Work("fold", game="1-a", turn=4):
            raise TimeoutError
    except TimeoutError:
        while_handling = log_context()

    assert (while_handling, log_context()) == ({"game": "1-a", "turn": 4}, {})


def test_a_histogram_counts_a_value_on_a_bound_in_that_bucket_and_all_above():
    histogram = Histogram("wait_seconds", "Waits.")
    for took_s in (0.005, 0.006, 100):
        histogram.observe(took_s)

    lines = exposition([histogram]).decode().splitlines()

    for bound, count in (("0.0025", 0), ("0.005", 1), ("0.01", 2), ("60.0", 2), ("+Inf", 3)):
        assert f'warlog_wait_seconds_bucket{{le="{bound}"}} {count}.0' in lines
    assert "warlog_wait_seconds_sum 100.011" in lines


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", "localhost:4318"),
        ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "http://[oops"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"),
        ("OTEL_TRACES_EXPORTER", "zipkin"),
    ],
)
def test_a_variable_for_traces_that_cannot_be_followed_is_named(monkeypatch, name, value):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:4318")
    monkeypatch.setenv(name, value)

    with pytest.raises(StartError, match=f"^{name}: "), tracing("orders"):
        pass


@pytest.mark.parametrize("off", [("OTEL_SDK_DISABLED", "True"), ("OTEL_TRACES_EXPORTER", "none")])
def test_traces_can_be_turned_off_with_their_address_left_set(monkeypatch, off):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:4318")
    monkeypatch.setenv(*off)

    with tracing("orders"), Work("request", begins_trace=True) as work:
        assert work.span is None


def test_what_is_turned_off_is_not_imported():
    script = (
        "import sys, warlog_resolver.service, warlog_streams.tracing as t\n"
        "with t.tracing('resolver'): print(*sys.modules)"
    )
    environment = {k: v for k, v in clean_environment().items() if not k.startswith("OTEL_")}

    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)

    assert "warlog_streams.vitals" in loaded.split()
    assert {"opentelemetry", "prometheus_client", "uvicorn"}.isdisjoint(loaded.split())
