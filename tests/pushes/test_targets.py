"""The address check alone: nothing here looks a name up, or connects anywhere."""

from ipaddress import ip_network

import pytest

from warlog_events.refusal import RefusalError
from warlog_streams.settings import WebhookSettings
from warlog_streams.targets import Targets

PUBLIC = "93.184.215.14"
NOT_PUBLIC = [
    *("0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.2", "169.254.7.7", "172.16.0.1", "192.0.0.9"),
    *("192.168.1.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
    *("::", "::1", "fc00::1", "fe80::1", "fec0::1", "ff02::1", "2001:db8::1", "2001::1"),
    *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::1"),
]


def targets(*addresses, allowed=()):
    async def look_up(_host):
        return list(addresses)

    return Targets([ip_network(each) for each in allowed], look_up)


async def verdict(judge, url):
    try:
        return await judge.addresses_of(judge.checked_url(url))
    except RefusalError as refusal:
        return refusal.code


@pytest.mark.parametrize("address", NOT_PUBLIC)
async def test_an_address_that_is_not_public_is_refused_as_typed_and_behind_a_name(address):
    host = f"[{address}]" if ":" in address else address

    assert await verdict(targets(), f"https://{host}/") == "target_refused"
    assert await verdict(targets(PUBLIC, address), "https://hooks.example/") == "target_refused"


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "127.1", "LOCALHOST.", "a.localhost"])
async def test_other_spellings_of_loopback_are_refused(host):
    assert await verdict(targets(PUBLIC), f"https://{host}/") == "target_refused"


@pytest.mark.parametrize("address", [PUBLIC, "2606:4700::1", "64:ff9b::5db8:d70e"])
async def test_a_public_address_needs_https(address):
    for judge in (targets(address), targets(address, allowed=["10.0.0.0/8"])):
        assert await verdict(judge, "https://hooks.example/") == [address]
        assert await verdict(judge, "http://hooks.example/") == "target_refused"


async def test_the_operator_allows_just_the_networks_that_are_named(monkeypatch):
    monkeypatch.setenv("WARLOG_WEBHOOK_NETWORKS", "10.1.0.0/16, fd00::/8")
    judge = Targets(WebhookSettings(token_secret="x" * 32).webhook_networks)

    assert await verdict(judge, "http://10.1.2.3/") == ["10.1.2.3"]
    assert await verdict(judge, "http://[fd00::1]:81/") == ["fd00::1"]
    assert await verdict(judge, "http://10.2.0.1/") == "target_refused"


@pytest.mark.parametrize(
    "url",
    [
        *("", "hooks.example", "ftp://hooks.example/", "https://", "https://a:b@hooks.example/"),
        *("https://hooks.example:0/", "https://hooks.example:99999/", "https://hooks.example:-1/"),
        *("https://a b.example/", "https://a..example/", "https://hooks.example/\r\nX: 1"),
        *("https://[fe80::1%25lo]/", "https://xn--/", f"https://{'a' * 64}.example/"),
    ],
)
async def test_what_is_no_web_address_is_refused(url):
    assert await verdict(targets(PUBLIC), url) == "invalid_url"
