"""That the benchmark plays real turns and counts every process. Its figures are not judged."""

import json
import random

import psutil
import pytest

from bench.compare import medians, verdicts
from tests.cli.running import warlog
from tests.services.site import running_site
from warlog.bench import studies
from warlog.bench.grid import Grid
from warlog.bench.rig import Rig
from warlog.bench.studies import Sizes

TINY = Sizes(games=2, turns=3, late_turn=22, waiting_games=5, watchers=3)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("bench")) as site:
        yield Rig(site.stack, [])


@pytest.mark.parametrize(("scale", "territories", "orders"), [(1, 131, 20), (10, 1310, 200)])
def test_the_game_has_the_shape_of_the_peers(scale, territories, orders):
    grid = Grid(scale)
    held = {each["id"]: each["slot"] for each in grid.settings()["scenario"]["territories"]}
    board = {each: (held.get(each, 0), 4) for each in grid.neighbours}

    assert len(grid.neighbours) == territories
    assert all(a in grid.neighbours[b] for a, around in grid.neighbours.items() for b in around)
    assert [len(grid.orders(board, seat, random.Random(1))) for seat in (1, 2)] == [orders] * 2


async def test_the_headline_has_the_promised_figures_and_counts_every_process(rig):
    figures = await studies.headline(rig, TINY)

    by_service = figures["cpu_ms_per_turn"]
    assert by_service.keys() == {"nats", "orders", "resolver", "mods", "notifier"}
    assert figures["turns_per_cpu_second"] == pytest.approx(1000 / sum(by_service.values()))
    assert 0 < figures["p50_ms"] <= figures["p99_ms"]
    assert figures["replay_turns_per_cpu_second"] > 0 < figures["http_turns_per_cpu_second"]


@pytest.mark.long
async def test_the_workers_of_the_mods_service_are_counted(rig):
    await studies.mods(rig, TINY)
    service = psutil.Process(rig.stack.processes["mods"].pid)

    assert rig.cpu_s()["mods"] > sum(service.cpu_times()[:2])


@pytest.mark.long
@pytest.mark.parametrize("study", ["notifications", "scale", "long_game", "waiting_games"])
async def test_a_study_compares_two_loads(rig, study):
    assert (await getattr(studies, study)(rig, TINY))["cpu_ratio"] > 0


async def test_every_watcher_is_waited_for(rig):
    assert (await studies.watchers(rig, TINY))["watchers"] == 3


@pytest.mark.long
def test_the_command_prints_only_json():
    done = warlog("bench", "--json", "--games", "2", "--turns", "3")

    assert {"turns_per_cpu_second", "p50_ms", "p99_ms"} < json.loads(done.stdout).keys()


def test_the_comparison_takes_medians_and_holds_each_to_its_bound():
    runs = [
        {"turns_per_cpu_second": rate, "p99_ms": 12, "replay_turns_per_cpu_second": 1200}
        for rate in (900, 300, 200)
    ]
    runs[-1]["mods"] = {"cpu_ratio": 4.5}

    found = verdicts(medians(runs), {"turns_per_cpu_second": 150, "p99_ms": 6})

    assert [each[1:] for each in found][:5] == [
        (2, 1.5, None),
        (2, None, 1.5),
        (4, 5, None),
        (4.5, None, 4),
        (None, None, 12),
    ]
