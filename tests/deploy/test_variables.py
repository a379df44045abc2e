import os

import pytest
from pydantic import ValidationError

from warlog_resolver.settings import ResolverSettings
from warlog_streams.settings import ServiceSettings

SECRET = "s" * 32


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("WARLOG_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def signing_file(tmp_path, monkeypatch):
    monkeypatch.setenv("WARLOG_SEALING_SECRET", SECRET)
    monkeypatch.setenv("WARLOG_SIGNING_SECRET_FILE", str(tmp_path / "secret"))
    return tmp_path / "secret"


@pytest.mark.parametrize("saved", [SECRET, f"{SECRET}\n", f"\ufeff{SECRET} \r\n\r\n"])
def test_a_secrets_file_means_the_same_however_an_editor_saved_it(signing_file, saved):
    signing_file.write_bytes(saved.encode())

    assert ResolverSettings().signing_secret.get_secret_value() == SECRET


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (None, "No such file"),
        (SECRET.encode("utf-16"), "not text in UTF-8"),
        (SECRET.encode("utf-16-le"), "not text in UTF-8"),
        (b"s" * 70_000, "longer than"),
        (b"\n", "at least 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_secrets_file_that_is_wrong_is_refused_without_showing_it(signing_file, saved, cause):
    if saved is not None:
        signing_file.write_bytes(saved)

    with pytest.raises(ValidationError, match=cause) as refusal:
        ResolverSettings()
    assert "ssss" not in str(refusal.value)


def test_a_variable_and_its_file_are_not_both_taken(signing_file, monkeypatch):
    signing_file.write_text(SECRET)
    monkeypatch.setenv("WARLOG_SIGNING_SECRET", SECRET)

    with pytest.raises(ValidationError, match="not both"):
        ResolverSettings()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"nats_user": "mods"}, "go together"),
        ({"nats_user": "a", "nats_password": "b", "nats_url": "nats://c@d"}, "no credentials"),
        ({"nats_key_file": "key"}, "needs WARLOG_NATS_CERT_FILE"),
    ],
)
def test_half_of_the_credentials_are_refused(given, cause):
    with pytest.raises(ValidationError, match=cause):
        ServiceSettings(**given)
