import pytest

from tests.pushes.receiver import receiving
from tests.services.site import PATIENT, running_site


@pytest.fixture(scope="package")
def push_site(tmp_path_factory):
    with running_site(
        tmp_path_factory.mktemp("pushes"),
        WARLOG_WEBHOOK_NETWORKS="127.0.0.1/32",
        WARLOG_WEBHOOK_RETRY_S="0.1,0.2",
        WARLOG_REMIND_BEFORE_S="598.5",
        WARLOG_SLOW_READER_S="0.5",
        **PATIENT,
    ) as site:
        yield site


@pytest.fixture
async def site(push_site):
    async with push_site.closing:
        yield push_site


@pytest.fixture
async def receiver():
    async with receiving() as receiver:
        yield receiver
