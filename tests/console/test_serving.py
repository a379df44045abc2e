import httpx
import pytest


@pytest.fixture
def http(address):
    with httpx.Client(base_url=address, verify=False) as client:
        yield client


def test_the_page_may_load_nothing_from_another_host_and_parse_no_markup(http):
    policy = http.get("/").headers["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "require-trusted-types-for 'script'" in policy


@pytest.mark.parametrize("path", ["/console/missing.js", "/console/%2e%2e/__init__.py"])
def test_only_the_consoles_own_files_are_served(http, path):
    response = http.get(path)

    assert (response.status_code, response.json()["code"]) == (404, "unknown_route")
