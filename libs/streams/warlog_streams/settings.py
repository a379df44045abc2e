"""Settings that every service reads from `WARLOG_*` variables."""

import os
import re
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

SHORTEST_SECRET = 32
MOST_PARTITIONS = 1024
MOST_REPLICAS = 5

_LONGEST_FILE_BYTES = 64 * 1024

T = TypeVar("T")
Secret = Annotated[SecretStr, Field(min_length=SHORTEST_SECRET)]
Port = Annotated[int, Field(ge=1, le=65535)]


def _parts(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaSeparated = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_parts)]


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WARLOG_", hide_input_in_errors=True)

    nats_url: str = "nats://127.0.0.1:4222"
    """Several, with commas between them, for a cluster."""
    nats_user: str | None = None
    nats_password: SecretStr | None = None
    nats_ca_file: Path | None = None
    nats_cert_file: Path | None = None
    nats_key_file: Path | None = None
    self_init: bool = False
    """Do at start what `warlog admin init` does. Local mode implies it."""
    partitions: int | None = Field(default=None, ge=1, le=MOST_PARTITIONS)
    """Only for initialising. `Connection.partitions` is the number in force."""
    stream_replicas: int | None = Field(default=None, ge=1, le=MOST_REPLICAS)
    """Only for initialising."""
    cached_games: int = Field(default=5000, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    local_mode: bool = False
    """Guest tokens for whoever asks, chosen seeds, and a clock that tests can advance."""

    @property
    def initialises(self) -> bool:
        return self.self_init or self.local_mode

    @model_validator(mode="before")
    @classmethod
    def _read_files(cls, given: dict[str, Any]) -> dict[str, Any]:
        for field in cls.model_fields:
            if (text := from_file(f"WARLOG_{field.upper()}")) is not None:
                given = {field: text, **given}
        return given

    @model_validator(mode="after")
    def _has_whole_credentials(self) -> Self:
        if bool(self.nats_user) != bool(self.nats_password):
            raise ValueError("WARLOG_NATS_USER and WARLOG_NATS_PASSWORD go together")
        if self.nats_user and "@" in self.nats_url:
            raise ValueError("with WARLOG_NATS_USER, WARLOG_NATS_URL must hold no credentials")
        if self.nats_key_file and not self.nats_cert_file:
            raise ValueError("WARLOG_NATS_KEY_FILE needs WARLOG_NATS_CERT_FILE")
        return self


def from_file(variable: str) -> str | None:
    """`WARLOG_X_FILE` names a file that holds `WARLOG_X`, as containers are given secrets."""
    if not (path := os.environ.get(f"{variable}_FILE")):
        return None
    if variable in os.environ:
        raise ValueError(f"set {variable} or {variable}_FILE, not both")
    return _text_of(path, f"{variable}_FILE")


def _text_of(path: str, variable: str) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(_LONGEST_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{variable}: {path}: {error.strerror}") from None
    if len(content) > _LONGEST_FILE_BYTES:
        raise ValueError(f"{variable}: {path} is longer than {_LONGEST_FILE_BYTES} bytes")
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode("utf-8-sig").strip()
    raise ValueError(f"{variable}: {path} is not text in UTF-8")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked_provider_url(url: str) -> str:
    """Whoever can change the keys on their way can sign in as anybody."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if not host or parts.scheme not in (("https", "http") if is_loopback(host) else ("https",)):
        raise ValueError("an identity provider's address must start with https://")
    return url


def _checked_origin(origin: str) -> str:
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://(\*\.)?[^/*A-Z]+", origin):
        raise ValueError("an origin is like https://example.org, in lower case and with no path")
    return origin


class WebSettings(ServiceSettings):
    """Of the two services that callers reach."""

    host: str = "127.0.0.1"
    token_secret: Secret
    oidc_issuer: Annotated[str, AfterValidator(checked_provider_url)] | None = None
    oidc_audience: Annotated[str, Field(min_length=1)] | None = None
    oidc_roles_claim: str = "roles"
    oidc_role_prefix: str = "warlog:"
    """A provider's own `operator` may mean something else altogether."""
    account_secret: Secret | None = None
    """Turns the provider's subjects into opaque accounts."""
    default_roles: CommaSeparated[Literal["spectator", "player", "host", "judge"]] = (
        "player",
        "host",
        "judge",
    )
    cors_origins: CommaSeparated[Annotated[str, AfterValidator(_checked_origin)]] = ()

    @model_validator(mode="after")
    def _is_safe(self) -> Self:
        if self.local_mode and not is_loopback(self.host):
            raise ValueError("WARLOG_LOCAL_MODE needs a loopback address in WARLOG_HOST")
        if self.oidc_issuer and not (self.oidc_audience and self.account_secret):
            needed = "WARLOG_OIDC_AUDIENCE and WARLOG_ACCOUNT_SECRET"
            raise ValueError(f"WARLOG_OIDC_ISSUER needs {needed}")
        return self


class WebhookSettings(WebSettings):
    webhook_networks: CommaSeparated[IPv4Network | IPv6Network] = ()
    """The private networks that webhooks may point into."""
