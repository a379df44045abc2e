"""Tokens of a team's own provider, checked in this process on a clock that the test turns."""

import time

import jwt
import pytest
from pydantic import ValidationError

from tests.services.mock_provider import AUDIENCE, running_provider
from warlog_engine import RefusalError
from warlog_streams.provider import Provider
from warlog_streams.provider_keys import FETCH_PAUSE_S, FRESH_FOR_S, USABLE_FOR_S, ProviderKeys
from warlog_streams.settings import WebSettings

SECRETS = {"token_secret": "t" * 32, "account_secret": "a" * 32}


class Checker:
    def __init__(self, mock, **settings):
        self.now_s = 0
        chosen = {**SECRETS, "oidc_issuer": mock.issuer, "oidc_audience": AUDIENCE, **settings}
        keys = ProviderKeys(mock.issuer, lambda: self.now_s)
        self._provider = Provider(WebSettings(**chosen), keys)

    async def caller(self, token):
        header = jwt.get_unverified_header(token)
        return await self._provider.caller(token, header.get("kid"), header["alg"])

    async def verdict(self, token):
        try:
            await self.caller(token)
        except RefusalError as refusal:
            return refusal.code
        return "ok"


@pytest.fixture
def mock():
    with running_provider() as provider:
        yield provider


async def test_a_subject_becomes_one_opaque_account_whichever_key_signs(mock):
    mock.add_key("rsa", "RS256")
    mock.add_key("edwards", "EdDSA")
    checker, subject = Checker(mock), "red@example.org"

    accounts = {
        (await checker.caller(mock.token(key, sub=subject))).account for key in mock.published
    }
    other = await checker.caller(mock.token(sub="blue@example.org"))
    elsewhere = await Checker(mock, account_secret="b" * 32).caller(mock.token(sub=subject))

    assert len(accounts) == 1
    assert len(accounts | {other.account, elsewhere.account}) == 3
    assert "example" not in accounts.pop()


async def test_a_token_must_be_the_providers_meant_for_us_and_current(mock):
    mock.add_key("foreign", publish=False)
    mock.add_key("other kind", "EdDSA", publish=False)
    mock.add_key("for encryption")
    mock.published["for encryption"]["use"] = "enc"
    mock.published["broken"] = {"kid": "broken", "kty": "EC", "x": 5}
    checker = Checker(mock)
    bad = [
        *(mock.token(**{claim: None}) for claim in ("iss", "aud", "sub", "exp")),
        *(mock.token(**{claim: "another"}) for claim in ("iss", "aud", "exp")),
        mock.token(sub=""),
        mock.token(exp=time.time() - 3600),
        mock.token(nbf=time.time() + 3600),
        mock.token("for encryption"),
        *(mock.token("foreign", named) for named in ("foreign", "first", "broken")),
        mock.token("other kind", named="first"),
    ]

    assert [await checker.verdict(token) for token in bad] == ["invalid_token"] * len(bad)
    assert await checker.verdict(mock.token(aud=["another", AUDIENCE])) == "ok"


async def test_a_new_key_is_fetched_when_it_is_seen_and_a_withdrawn_one_is_dropped(mock):
    checker, old = Checker(mock), mock.token()
    await checker.caller(old)
    mock.add_key("second")
    checker.now_s += FETCH_PAUSE_S

    assert await checker.verdict(mock.token("second")) == "ok"
    del mock.published["first"]
    assert await checker.verdict(old) == "ok"
    checker.now_s += FRESH_FOR_S + 1
    assert await checker.verdict(old) == "invalid_token"
    assert mock.key_fetches == 3


async def test_unknown_keys_do_not_flood_the_provider(mock):
    checker = Checker(mock)

    verdicts = {await checker.verdict(mock.token(named=f"key {n}")) for n in range(20)}

    assert (verdicts, mock.key_fetches) == ({"invalid_token"}, 1)


async def test_known_keys_serve_through_a_day_of_outage(mock):
    checker = Checker(mock)
    await checker.caller(mock.token())
    mock.is_down = True
    checker.now_s += FRESH_FOR_S + 1

    assert await checker.verdict(mock.token()) == "ok"
    assert await checker.verdict(mock.token(named="unseen")) == "unavailable"
    checker.now_s += USABLE_FOR_S
    assert await checker.verdict(mock.token()) == "unavailable"
    mock.is_down = False
    checker.now_s += FETCH_PAUSE_S
    assert await checker.verdict(mock.token()) == "ok"


@pytest.mark.parametrize("wrong", [{"issuer": "another"}, {"jwks_uri": "keys"}, {"jwks_uri": 5}])
async def test_a_discovery_document_that_does_not_fit_is_not_followed(mock, wrong):
    mock.discovery = wrong

    assert (await Checker(mock).verdict(mock.token()), mock.key_fetches) == ("unavailable", 0)


@pytest.mark.parametrize(
    ("settings", "claims"),
    [
        ({}, {"roles": ["warlog:auditor", "operator", 5]}),
        ({"oidc_roles_claim": "scope"}, {"scope": "openid warlog:auditor"}),
        ({"oidc_roles_claim": "realm.roles"}, {"realm": {"roles": ["warlog:auditor"]}}),
        ({"oidc_roles_claim": "a.b/roles", "oidc_role_prefix": ""}, {"a.b/roles": ["auditor"]}),
    ],
)
async def test_roles_are_read_from_the_chosen_claim(mock, settings, claims):
    assert (await Checker(mock, **settings).caller(mock.token(**claims))).roles == {"auditor"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"oidc_issuer": "http://id.invalid", "oidc_audience": "a"}, "https://"),
        ({"oidc_issuer": "https://id.invalid"}, "WARLOG_OIDC_AUDIENCE"),
        ({"cors_origins": "https://site.invalid/"}, "no path"),
        ({"default_roles": "player,operator"}, "default_roles"),
    ],
)
def test_unsafe_settings_are_refused(settings, words):
    with pytest.raises(ValidationError, match=words):
        WebSettings(**SECRETS, **settings)
