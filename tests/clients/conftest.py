import os
import shutil
import subprocess

import pytest

from tests.cli.running import WARLOG
from tests.clients.node import CLIENT, ROOT, major_version
from tests.services.site import PATIENT, running_site


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    """The services, which start while the client is being built."""
    if shutil.which("npm") is None or major_version() < 20:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs Node 20+ and npm")
    installed = CLIENT.relative_to(ROOT) / "node_modules" / ".package-lock.json"
    subprocess.run(["make", "--silent", installed], cwd=ROOT, check=True)
    environment = {**os.environ, "WARLOG": WARLOG}
    with (
        subprocess.Popen(["npm", "run", "--silent", "build"], cwd=CLIENT, env=environment) as build,
        running_site(tmp_path_factory.mktemp("clients"), **PATIENT) as site,
    ):
        assert build.wait() == 0
        yield site


@pytest.fixture
async def site(running):
    """A test that stops a process starts it again."""
    async with running.closing:
        yield running
