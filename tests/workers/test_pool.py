import asyncio
import signal

import psutil
import pytest

from tests.services.site import eventually
from tests.workers import jobs
from warlog_engine.catalog import UnavailableError
from warlog_mods.pool import Pool
from warlog_mods.worker import ModKilledError, Worker


@pytest.fixture
async def pool():
    async with Pool(2, lambda: Worker(limit_s=600), wait_s=0.05) as pool:
        yield pool


def answers(*values):
    left = list(values)

    async def answer(_):
        return left.pop(0)

    return answer


async def test_one_account_gets_half_of_the_pool_and_a_key_returns_to_its_worker(pool):
    async with pool.slot("red", "menu") as first:
        with pytest.raises(UnavailableError, match="no worker is free"):
            async with pool.slot("red"):
                pass
        async with pool.slot("blue", "form") as second:
            assert second is not first

    for key, home in (("form", second), ("menu", first)):
        async with pool.slot("red", key) as slot:
            assert slot is home


async def test_a_mod_is_blamed_only_for_two_crashes_in_a_row(pool):
    async with pool.slot("red") as slot:
        once = answers(signal.SIGKILL, None)
        assert await slot.run(jobs.die_if_told, answer=once) == "survived"

        twice = answers(signal.SIGSEGV, signal.SIGSEGV)
        with pytest.raises(ModKilledError, match="fragile: its process ended"):
            await slot.run(jobs.die_if_told, answer=twice)


async def test_a_job_that_is_given_up_ends_its_process_and_the_slot_works_on(pool):
    announced = asyncio.Queue()
    async with pool.slot("red") as slot:
        hanging = asyncio.create_task(slot.run(jobs.announce_and_hang, answer=announced.put))
        pid = await announced.get()

        hanging.cancel()
        await eventually(lambda: not psutil.pid_exists(pid))

        assert await slot.run(jobs.pid, answer=announced.put) != pid


async def test_an_abandoned_pool_blames_no_mod_and_takes_no_more_jobs(pool):
    async def abandon(_):
        pool.abandon()

    async with pool.slot("red") as slot:
        for job in (jobs.announce_and_hang, jobs.pid):
            with pytest.raises(UnavailableError):
                await slot.run(job, answer=abandon)
