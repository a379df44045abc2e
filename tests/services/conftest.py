import pytest

from tests.services.route_stage import site_without_deliveries
from tests.services.site import PATIENT, running_site


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site"), **PATIENT) as site:
        yield site


@pytest.fixture
async def site(shared_site):
    """One for the whole folder: tests may add games to it, and nothing else."""
    async with shared_site.closing:
        yield shared_site


@pytest.fixture
async def own_site(tmp_path):
    """For a test that kills processes or deletes things."""
    with running_site(tmp_path, durable=True, WARLOG_ANSWER_WAIT_S="1") as site:
        async with site.closing:
            yield site


@pytest.fixture(scope="package")
def shared_quiet_site(tmp_path_factory):
    with site_without_deliveries(tmp_path_factory.mktemp("quiet-site")) as site:
        yield site


@pytest.fixture
async def quiet_site(shared_quiet_site):
    """For tests that call every route, the clock's and the webhooks' among them."""
    async with shared_quiet_site.closing:
        yield shared_quiet_site
