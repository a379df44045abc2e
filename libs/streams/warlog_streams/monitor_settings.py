"""Settings for watching a service, for stopping it gently, and for refusing work."""

from pydantic import Field

from warlog_streams.settings import Port, ServiceSettings


class MonitorSettings(ServiceSettings):
    monitor_port: Port | None = None
    """For `/healthz`, `/readyz` and `/metrics`."""
    monitor_host: str = "127.0.0.1"
    drain_s: float = Field(default=0, ge=0, le=600)
    """The pause between turning unready and closing."""


class IntakeSettings(ServiceSettings):
    max_backlog: int = Field(default=10_000, ge=0)
    """Commands are refused while more inputs than this wait for a resolver. 0 is no limit."""
    storage_limit_mib: int | None = Field(default=None, ge=1)
    """What the streams may hold, over all their replicas, where the NATS account does not say."""
