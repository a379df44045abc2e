"""Settings that every service reads from `WARLOG_*` variables."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Annotated, Literal, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

SHORTEST_SECRET = 32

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
    partitions: int = Field(default=16, ge=1, le=1024)
    """Only read when the log is first made."""
    stream_replicas: int = Field(default=1, ge=1, le=5)
    cached_games: int = Field(default=5000, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    local_mode: bool = False
    """Guest tokens for whoever asks, chosen seeds, and a clock that tests can advance."""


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
