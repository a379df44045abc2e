from pydantic import DirectoryPath, Field

from warlog_streams.settings import Port, WebhookSettings


class GatewaySettings(WebhookSettings):
    port: Port = 8080
    console_dir: DirectoryPath | None = None
    """The web console's files, to serve at `/`."""
    links_make_accounts: bool = True
    """Lets somebody with no token use an invitation link, and gives them a guest account."""
    answer_wait_s: float = Field(default=5.0, ge=0, le=60)
    """How long a command waits for its verdict before it is answered with 202."""
    replay_limit_s: float = Field(default=45.0, gt=0, le=3600)
    """How long an uploaded log may take to verify and replay."""
    requests_per_turn: int = Field(default=500, ge=1)
    """What one account may add to one game's log in one turn."""
    requests_per_minute: int = Field(default=1200, ge=0)
    """Of one account, at one gateway. For this limit and the next five, 0 is none."""
    anonymous_requests_per_minute: int = Field(default=600, ge=0)
    games_per_day: int = Field(default=100, ge=0, le=2000)
    maps_per_day: int = Field(default=50, ge=0, le=2000)
    mods_per_day: int = Field(default=100, ge=0, le=2000)
    upload_mib_per_day: int = Field(default=256, ge=0)

    def limit(self, name: str) -> int | None:
        """Local mode has only those limits that were set."""
        is_lifted = self.local_mode and name not in self.model_fields_set
        return None if is_lifted else getattr(self, name) or None
