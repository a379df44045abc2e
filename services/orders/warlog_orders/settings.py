import ipaddress
from typing import Self

from pydantic import Field, model_validator

from warlog_streams.settings import Port, Secret, ServiceSettings


class GatewaySettings(ServiceSettings):
    token_secret: Secret
    host: str = "127.0.0.1"
    port: Port = 8080
    local_mode: bool = False
    """Issues a guest token to whoever asks, and lets a host choose a game's seed."""
    answer_wait_s: float = Field(default=5.0, ge=0, le=60)
    """How long a command waits for its verdict before it is answered with 202."""
    requests_per_turn: int = Field(default=500, ge=1)
    """What one account may add to one game's log in one turn."""

    @model_validator(mode="after")
    def _local_mode_stays_local(self) -> Self:
        if self.local_mode and not _is_loopback(self.host):
            raise ValueError("WARLOG_LOCAL_MODE needs a loopback address in WARLOG_HOST")
        return self


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
