from pydantic import DirectoryPath, Field

from warlog_streams.command_settings import CommandSettings
from warlog_streams.monitor_settings import IntakeSettings, MonitorSettings
from warlog_streams.settings import Port


class GatewaySettings(CommandSettings, IntakeSettings, MonitorSettings):
    port: Port = 8080
    console_dir: DirectoryPath | None = None
    """The web console's files, to serve at `/`."""
    links_make_accounts: bool = True
    """Lets somebody with no token use an invitation link, and gives them a guest account."""
    replay_limit_s: float = Field(default=45.0, gt=0, le=3600)
    """How long an uploaded log may take to verify and replay."""
    games_per_day: int = Field(default=100, ge=0, le=2000)
    """For this limit and the next three, 0 is none."""
    maps_per_day: int = Field(default=50, ge=0, le=2000)
    mods_per_day: int = Field(default=100, ge=0, le=2000)
    upload_mib_per_day: int = Field(default=256, ge=0)
