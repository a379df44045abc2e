from pydantic import Field, PositiveFloat

from warlog_streams.command_settings import CommandSettings
from warlog_streams.monitor_settings import IntakeSettings, MonitorSettings
from warlog_streams.settings import CommaSeparated, Port

_Durations = CommaSeparated[PositiveFloat]


class NotifierSettings(CommandSettings, IntakeSettings, MonitorSettings):
    port: Port = 8081
    slow_reader_s: float = Field(default=10, gt=0)
    """How long a push may wait for room in a reader's connection."""
    feeds_per_account: int = Field(default=100, ge=0)
    """Open at once, at one notifier. For this limit and the next, 0 is none."""
    anonymous_feeds_per_address: int = Field(default=200, ge=0)
    remind_before_s: _Durations = (24 * 3600, 3600)
    webhook_timeout_s: float = Field(default=15, gt=0, le=120)
    webhook_retry_s: _Durations = (5, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 14 * 3600)
    """The pauses between the tries of one delivery."""
