"""Settings that every service reads from `WARLOG_*` variables."""

from typing import Annotated, Literal

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

SHORTEST_SECRET = 32

Secret = Annotated[SecretStr, Field(min_length=SHORTEST_SECRET)]
Port = Annotated[int, Field(ge=1, le=65535)]


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WARLOG_", hide_input_in_errors=True)

    nats_url: str = "nats://127.0.0.1:4222"
    """Several, with commas between them, for a cluster."""
    partitions: int = Field(default=16, ge=1, le=1024)
    """Only read when the log is first made."""
    stream_replicas: int = Field(default=1, ge=1, le=5)
    cached_games: int = Field(default=5000, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
