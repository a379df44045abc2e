import asyncio
import re
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from typing import get_args

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from warlog_engine import told_notifications as told
from warlog_notifier.webhooks import posting
from warlog_notifier.webhooks.discord import discord_message
from warlog_notifier.webhooks.posting import Miss, post
from warlog_streams.targets import Targets

ABOUT = {"game": "1-a", "game_type": "conquest", "turn": 1, "at_ms": 0}


def loopback_by_any_name(looked_up):
    async def look_up(host):
        looked_up.append(host)
        return ["127.0.0.1"]

    return Targets([ip_network("127.0.0.1/32")], look_up)


async def test_the_address_that_was_checked_is_the_one_connected_to(receiver):
    looked_up, host = [], f"hooks.invalid:{receiver.port}"

    miss = await post(loopback_by_any_name(looked_up), f"http://{host}/a?b=c", {}, b"{}", 60)

    (got,) = await receiver.take(1)
    assert (miss, looked_up) == (None, ["hooks.invalid"])
    assert (got.path, got.headers["host"]) == ("/a?b=c", host)


async def test_the_certificate_must_be_that_of_the_name(receiver, tmp_path, monkeypatch):
    key, now = Ed25519PrivateKey.generate(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.invalid")]), False)
        .sign(key, None)
    )
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    (file := tmp_path / "own.pem").write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    monkeypatch.setattr(posting, "_tls_context", lambda: ssl.create_default_context(cafile=file))

    with closing(await asyncio.start_server(receiver.answer, "127.0.0.1", 0, ssl=tls)) as server:
        port = server.sockets[0].getsockname()[1]
        misses = [
            await post(loopback_by_any_name([]), f"https://{host}:{port}/", {}, b"{}", 60)
            for host in ("hooks.invalid", "other.invalid")
        ]

    assert misses == [None, Miss("unreachable")]


@pytest.mark.parametrize(
    ("status", "header", "miss"),
    [
        (307, "Location: /elsewhere", Miss("redirect", 307)),
        (429, "Retry-After: 7", Miss("bad_status", 429, 7)),
        (429, "Retry-After: 1e99", Miss("bad_status", 429, 3600)),
        (503, "Retry-After: nan", Miss("bad_status", 503)),
        (503, "Retry-After: tomorrow", Miss("bad_status", 503)),
    ],
)
async def test_any_answer_but_success_is_a_miss(receiver, status, header, miss):
    receiver.statuses, receiver.extra_header = [status], header

    assert await post(loopback_by_any_name([]), receiver.url(), {}, b"{}", 60) == miss
    assert receiver.received.qsize() == 1


async def test_a_target_that_never_answers_is_given_up(receiver):
    receiver.statuses = [None]

    assert await post(loopback_by_any_name([]), receiver.url(), {}, b"{}", 0.2) == Miss("timeout")


def texts_by_users(text):
    return [
        told.ChatReceived("id", "_a_", 1, "public", text, **ABOUT),
        told.QuestionAsked("id", text, **ABOUT),
        told.RulingMade("id", text, **ABOUT),
        told.YourTurn(1, 1, text, None, **ABOUT),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "@everyone @here <@1> <@&2> <#3> </cmd:4> <t:5:R>",
        "**a** _b_ ~~c~~ ||d|| `e` \\*f* [g](https://h.example) :smile:",
        "a\n# b\n> c\n-# d\n```e",
        "@" * 2000,
        "*😀" * 1000,
    ],
)
def test_discord_messages_ping_nobody_and_hold_no_markup_of_users(text):
    for news in texts_by_users(text):
        message = discord_message(news)

        _, words = message.content.split("\n")
        unescaped = re.sub(r"\\.", "", words)
        assert not re.search(r"[*_~|`<>\[\]#]|@(?!\u200b)|://|:\w+:", unescaped), words
        assert message.allowed_mentions.parse == []
        assert len(message.content.encode("utf-16-le")) <= 2 * 2000


def test_a_webhook_can_ask_for_each_kind_of_notification():
    tags = {kind.__struct_config__.tag for kind in get_args(told.Notification)}

    assert tags == set(get_args(told.NotificationType))
