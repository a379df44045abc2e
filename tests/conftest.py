import pytest
from hypothesis import HealthCheck, settings

from tests.shared_data import SHARED

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the third-party test data is not beside the repository, in ../shared")
    return SHARED
