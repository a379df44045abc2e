"""Settings of the two services that take commands."""

from pydantic import Field

from warlog_streams.settings import WebhookSettings


class CommandSettings(WebhookSettings):
    answer_wait_s: float = Field(default=5.0, ge=0, le=60)
    """How long a command waits for its verdict before it is answered with 202."""
    requests_per_turn: int = Field(default=500, ge=1)
    """What one account may add to one game's log in one turn."""
    requests_per_minute: int = Field(default=1200, ge=0)
    """Of one account, at one replica. For this limit and the next, 0 is none."""
    anonymous_requests_per_minute: int = Field(default=600, ge=0)

    def limit(self, name: str) -> int | None:
        """Local mode has only those limits that were set."""
        is_lifted = self.local_mode and name not in self.model_fields_set
        return None if is_lifted else getattr(self, name) or None
