"""Who plays with whom."""

from warlog_engine import Seat
from warlog_games.conquest.events import NOBODY, Audience
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL, Owner, Side


class Sides:
    def __init__(self, settings: Settings) -> None:
        self.side: list[Side] = list(range(settings.seats + 1))
        """By owner."""
        self.audience: list[Audience] = [NOBODY] + [1 << seat for seat in self.side[1:]]
        """By owner: those who share its sight."""
        self.team: dict[Seat, int] = {}
        for number, members in enumerate(settings.teams, start=1):
            for seat in members:
                self.side[seat] = min(members)
                self.audience[seat] = sum(1 << member for member in members)
                self.team[seat] = number

    def together(self, one: Owner, other: Owner) -> bool:
        return one != NEUTRAL and self.side[one] == self.side[other]
