import os
import shutil
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cli.running import read_until, started
from tests.console.visitors import PATIENCE_MS, Visitor
from tests.services.site import PATIENT
from warlog.local.processes import free_port


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("console")
    with started("up", "--port", port, "--data", folder, warm=True, **PATIENT) as server:
        try:
            read_until(server, "Warlog is up")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()


@pytest.fixture(scope="package")
def browser():
    """Not for the whole run: while Playwright is up, no other test could start an event loop."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None and os.environ.get("CI"):
        pytest.fail("chromium is not on PATH")
    if program is None:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, address):
    """Makes users, each with a browser profile of their own, and fails on any console error."""
    visitors = []

    def arrive(name=None, **device):
        visitors.append(Visitor(browser.new_context(base_url=address, **device), address, name))
        return visitors[-1]

    yield arrive
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.leave()
    assert errors == []
