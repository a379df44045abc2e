import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.workers import jobs
from warlog_engine import RefusalError
from warlog_engine.catalog import UnavailableError
from warlog_events.inputs import ModFailure
from warlog_mods.worker import JobError, ModKilledError, Worker


@pytest.fixture(scope="module")
def worker():
    with Worker(limit_s=1, job_limit_s=60, memory_mib=1024) as worker:
        yield worker


def test_jobs_share_one_process_which_ends_with_the_worker():
    with Worker() as worker:
        pid = worker.run(jobs.pid)

        assert worker.run(jobs.pid) == pid != psutil.Process().pid

    assert not psutil.pid_exists(pid)


def test_a_job_can_ask_its_parent_and_the_mod_is_not_charged_for_the_wait(worker):
    def slowly_double(number):
        time.sleep(0.6)
        return 2 * number

    assert worker.run(jobs.ask_twice, 3, on_call=slowly_double) == 12


def test_errors_come_back_as_they_were_raised(worker):
    with pytest.raises(RefusalError, match="Not this") as refused:
        worker.run(jobs.refuse)
    with pytest.raises(UnavailableError, match="not installed"):
        worker.run(jobs.lack_something)
    with pytest.raises(JobError, match="ZeroDivisionError"):
        worker.run(jobs.divide_by_zero)

    assert (refused.value.code, refused.value.faults[0].line) == ("no", 3)


def test_a_mod_that_overruns_is_killed_and_named_with_its_place(worker):
    with pytest.raises(ModKilledError) as killed:
        worker.run(jobs.linger)

    error = "it took more than 1 s, and was stopped"
    place = ("Server_AdvanceTurn_Order", "Patterns.lua", 7)
    assert killed.value.failure == ModFailure("slow", error, *place, killed=True)
    assert killed.value.timed_out
    assert worker.run(jobs.pid)


def test_a_mods_time_adds_up_over_a_job_unless_the_job_resets_it(worker):
    assert worker.run(jobs.dawdle, 12, 0.1, True) == 12
    with pytest.raises(ModKilledError, match="dawdler"):
        worker.run(jobs.dawdle, 12, 0.1, False)


def test_a_job_that_overruns_is_blamed_on_its_slowest_mod():
    with Worker(limit_s=1, job_limit_s=2) as worker:
        worker.run(jobs.pid)
        with pytest.raises(ModKilledError, match="heavy: the step took more than 2 s"):
            worker.run(jobs.slow_the_rules_down)


def test_a_crash_in_a_mod_names_it_without_being_sure(worker):
    with pytest.raises(ModKilledError, match="fragile: its process ended") as killed:
        worker.run(jobs.die, signal.SIGSEGV, True)

    assert not killed.value.timed_out


@pytest.mark.parametrize(("number", "in_mod"), [(signal.SIGTERM, True), (signal.SIGKILL, False)])
def test_a_shutdown_or_a_death_outside_any_mod_is_nobodys_fault(worker, number, in_mod):
    with pytest.raises(UnavailableError, match="a worker was lost"):
        worker.run(jobs.die, number, in_mod)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_worker_cannot_take_all_the_memory(worker):
    assert worker.run(jobs.allocate, 2**20) == 2**20
    assert worker.run(jobs.allocate, 2**31) is None


def test_a_worker_is_not_told_the_services_variables(monkeypatch):
    monkeypatch.setenv("WARLOG_NATS_URL", "nats://user:password@127.0.0.1")
    monkeypatch.setenv("warlog_token_secret", "also read by the services")

    with Worker() as worker:
        assert [name for name in worker.run(jobs.variables) if "warlog" in name.lower()] == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it lives until its time is up")
def test_a_busy_worker_dies_with_its_parent():
    program = (
        "from tests.workers import jobs; from warlog_mods.worker import Worker;"
        "Worker(600).run(jobs.announce_and_hang, on_call=lambda pid: print(pid, flush=True))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", program], cwd=root, stdout=-1) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.2)
        parent.kill()

    with suppress(psutil.NoSuchProcess):
        for _ in range(1200):
            if child.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.05)
        assert child.status() == psutil.STATUS_ZOMBIE
