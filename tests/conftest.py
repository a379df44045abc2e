import gc
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.shared_data import SHARED
from tests.sharing_out import ByFileOrFolder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.set_threshold(50_000)


_SLOW_FOLDERS = ("console", "clients", "deploy", "services", "monitoring", "cli", "pushes")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that are marked long")


def pytest_configure(config):
    """Hypothesis also draws the constants of whichever modules are imported, whatever the seed."""
    if not config.getoption("--long"):
        config.add_cleanup((patch := pytest.MonkeyPatch()).undo)
        patch.setattr(providers, "_get_local_constants", providers.Constants)


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrFolder(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        cases, kept, left_out = Counter(), [], []
        for item in items:
            mark = item.get_closest_marker("long")
            test = item.path, item.originalname
            cases[test] += 1
            is_left_out = mark and cases[test] > mark.kwargs.get("after", 0)
            (left_out if is_left_out else kept).append(item)
        config.hook.pytest_deselected(items=left_out)
        items[:] = kept
    # The slow files go first, so that no parallel worker is left alone with one at the end.
    items.sort(key=lambda item: item.path.parent.name not in _SLOW_FOLDERS)


def pytest_collection_finish():
    """Or each full collection would go through every module and test again."""
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the third-party test data is not beside the repository, in ../shared")
    return SHARED
